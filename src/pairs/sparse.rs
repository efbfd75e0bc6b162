//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.
//! A few in a hundred reach each block, and most of those fit nothing in it.

use super::Layout;
use super::hits::{CAPACITY, Hits};
use super::index::{Block, DEPTH, Index};
use super::layer::{Table, fitting, tabulate, with_array};
use crate::bits::Sieve;
use crate::quarters::{Listing, Placement, Quarter};
use crate::vector::Simd;

/// The leads' side of a join that rules most pairs out untested.
pub struct Sparse<S: Simd> {
    index: Index<S>,
    walker: Walker<S>,
}

impl<S: Simd> Sparse<S> {
    /// Takes a listing for each lead. The probing side's cells must lie side by side.
    pub fn new(simd: S, listings: impl Iterator<Item = Listing>, layout: Layout) -> Self {
        assert_eq!(layout.probing, 1);
        Self {
            index: Index::new(simd, &listings.collect::<Vec<_>>(), layout),
            walker: Walker {
                simd,
                spare_levels: Vec::new(),
                tables: Vec::new(),
                sieve: Sieve::default(),
                hits: Hits::new(),
            },
        }
    }

    /// The sum, over the pairs that fit, of the weight in their cell.
    pub fn weigh(&mut self, probes: &Listing, weights: &[u32]) -> u128 {
        // In the order of their columns, the probes sweep each row of weights once.
        let sorted = probes.by_columns(|placement| placement, Placement::default(), 1);
        let places: Vec<_> = (0..sorted.items.len() as u32).collect();
        let probes = Probes {
            quarter: &probes.quarter,
            list: &sorted.items,
            places: &places,
        };
        self.walker.walk(&self.index, probes, weights)
    }
}

/// The probes that reach a node: those at `places` of `list`.
#[derive(Clone, Copy)]
struct Probes<'a> {
    quarter: &'a Quarter,
    list: &'a [Placement],
    places: &'a [u32],
}

/// The buffers that one fork needs.
#[derive(Default)]
struct Level {
    list: Vec<Placement>,
    sieve: Sieve,
}

/// Walks an index, and keeps its buffers from one walk to the next.
struct Walker<S: Simd> {
    simd: S,
    spare_levels: Vec<Level>,
    tables: Vec<Table<S, DEPTH>>,
    sieve: Sieve,
    hits: Box<Hits>,
}

impl<S: Simd> Walker<S> {
    fn walk(&mut self, index: &Index<S>, probes: Probes, weights: &[u32]) -> u128 {
        let simd = self.simd;
        let branches = match index {
            _ if probes.places.is_empty() => return 0,
            Index::Block(block) => return self.probe(block, probes, weights),
            Index::Fork(branches) => branches,
        };
        let mut level = self.spare_levels.pop().unwrap_or_default();
        let Level { list, sieve } = &mut level;
        list.clear();
        list.extend(
            probes
                .places
                .iter()
                .map(move |&place| probes.list[place as usize]),
        );

        let mut sum = 0;
        for branches in branches.chunk_by(|a, b| a.row == b.row) {
            let row = branches[0].row;
            sieve.fill(
                simd,
                list,
                #[inline(always)]
                move |probe| row.free_slots(probe.key),
            );
            for branch in branches {
                let places = sieve.pick(simd, branch.slots);
                sum += self.walk(
                    &branch.below,
                    Probes {
                        list,
                        places,
                        ..probes
                    },
                    weights,
                );
            }
        }
        self.spare_levels.push(level);
        sum
    }

    fn probe(&mut self, block: &Block<S>, probes: Probes, weights: &[u32]) -> u128 {
        let Self {
            simd,
            tables,
            sieve,
            hits,
            ..
        } = self;
        tabulate(*simd, &block.layers, probes.quarter, tables);
        with_array!(tables, {
            let lucky = fit_anything(*simd, tables, probes, sieve);
            weigh_hits(*simd, tables, block, probes, lucky, hits, weights)
        })
    }
}

/// Which of `probes.places` fit any lane. To test those again is cheaper than to store each result.
fn fit_anything<'a, S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    probes: Probes,
    sieve: &'a mut Sieve,
) -> &'a [u32] {
    sieve.fill(
        simd,
        probes.places,
        #[inline(always)]
        move |&place| {
            let mut any = simd.splat(0);
            for lanes in fitting(simd, tables, &probes.list[place as usize].queens) {
                any = simd.or(any, lanes);
            }
            simd.nonzero_words(any)
        },
    );
    sieve.pick(simd, u32::MAX)
}

fn weigh_hits<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    block: &Block<S>,
    probes: Probes,
    lucky: &[u32],
    hits: &mut Hits,
    weights: &[u32],
) -> u128 {
    simd.run(
        #[inline(always)]
        move || {
            let first_cells = &block.first_cells[..Block::<S>::LEN];
            let mut sum = 0;
            // A batch fills at most half the queue, and less than that is left over from the last.
            let mut batches = lucky.chunks(CAPACITY / 2 / (DEPTH * S::WORDS));
            while let Some(batch) = batches.next() {
                for &lucky in batch {
                    let queens = &probes.list[probes.places[lucky as usize] as usize].queens;
                    let first = (queens.columns() * Block::<S>::LEN) as u32;
                    hits.push(simd, fitting(simd, tables, queens), first);
                }
                let left_over = if batches.len() == 0 { 0 } else { CAPACITY / 16 };
                while hits.len() > left_over {
                    let weight = |&hit: &u32| {
                        let (columns, lane) = (
                            hit as usize / Block::<S>::LEN,
                            hit as usize % Block::<S>::LEN,
                        );
                        u64::from(weights[first_cells[lane] as usize + columns])
                    };
                    sum += u128::from(hits.take(simd).iter().map(weight).sum::<u64>());
                }
            }
            sum
        },
    )
}
