//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.
//! A few in a hundred reach each block, and most of those fit nothing in it.

use super::hits::{CAPACITY, Hits};
use super::index::{Block, DEPTH, Index};
use super::layer::{Table, fitting, tabulate, with_array};
use crate::counting::bits::Filter;
use crate::counting::cells::Axes;
use crate::counting::quarters::{Listing, Placement, Quarter};
use crate::counting::vector::Simd;

/// The leads' side of a join that rules most pairs out untested.
pub struct Sparse<S: Simd> {
    axes: Axes,
    index: Index<S>,
    walker: Walker<S>,
}

impl<S: Simd> Sparse<S> {
    /// Takes a listing for each lead. The probing side's cells must lie side by side.
    pub fn new(simd: S, listings: impl Iterator<Item = Listing>, axes: Axes) -> Self {
        Self {
            axes,
            index: Index::new(simd, &listings.collect::<Vec<_>>(), axes),
            walker: Walker {
                simd,
                spare_levels: Vec::new(),
                tables: Vec::new(),
                filter: Filter::default(),
                hits: Hits::new(),
            },
        }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&mut self, probes: &Listing, cells: &[u32]) -> u128 {
        assert_eq!(self.axes.inner, probes.quarter.columns);
        // In the order of their columns, the probes sweep each row of cells once.
        let sorted = probes.by_columns(|placement| placement, Placement::default(), 1);
        let places: Vec<_> = (0..sorted.items.len() as u32).collect();
        let probes = Probes {
            quarter: &probes.quarter,
            list: &sorted.items,
            places: &places,
        };
        self.walker.walk(&self.index, probes, cells)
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
    filter: Filter,
}

/// Walks an index, and keeps its buffers from one walk to the next.
struct Walker<S: Simd> {
    simd: S,
    spare_levels: Vec<Level>,
    tables: Vec<Table<S, DEPTH>>,
    filter: Filter,
    hits: Box<Hits>,
}

impl<S: Simd> Walker<S> {
    fn walk(&mut self, index: &Index<S>, probes: Probes, cells: &[u32]) -> u128 {
        let simd = self.simd;
        let branches = match index {
            _ if probes.places.is_empty() => return 0,
            Index::Block(block) => return self.probe(block, probes, cells),
            Index::Fork(branches) => branches,
        };
        let mut level = self.spare_levels.pop().unwrap_or_default();
        let Level { list, filter } = &mut level;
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
            filter.fill(
                simd,
                list,
                #[inline(always)]
                move |probe| row.free_slots(probe.key),
            );
            for branch in branches {
                let places = filter.pick(simd, branch.slots);
                sum += self.walk(
                    &branch.below,
                    Probes {
                        list,
                        places,
                        ..probes
                    },
                    cells,
                );
            }
        }
        self.spare_levels.push(level);
        sum
    }

    fn probe(&mut self, block: &Block<S>, probes: Probes, cells: &[u32]) -> u128 {
        let Self {
            simd,
            tables,
            filter,
            hits,
            ..
        } = self;
        tabulate(*simd, &block.layers, probes.quarter, tables);
        with_array!(tables, {
            let promising = fit_anything(*simd, tables, probes, filter);
            sum_over_hits(*simd, tables, block, probes, promising, hits, cells)
        })
    }
}

/// Which of `probes.places` fit any lane. To test those again is cheaper than to store each result.
fn fit_anything<'a, S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    probes: Probes,
    filter: &'a mut Filter,
) -> &'a [u32] {
    filter.fill(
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
    filter.pick(simd, u32::MAX)
}

fn sum_over_hits<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    block: &Block<S>,
    probes: Probes,
    promising: &[u32],
    hits: &mut Hits,
    cells: &[u32],
) -> u128 {
    simd.run(
        #[inline(always)]
        move || {
            let first_cells = &block.first_cells[..Block::<S>::LEN];
            let mut sum = 0;
            // A batch fills at most half the queue, and less than that is left over from the last.
            let mut batches = promising.chunks(CAPACITY / 2 / (DEPTH * S::WORDS));
            while let Some(batch) = batches.next() {
                for &promising in batch {
                    let queens = &probes.list[probes.places[promising as usize] as usize].queens;
                    let first = (queens.column_set() * Block::<S>::LEN) as u32;
                    hits.push(simd, fitting(simd, tables, queens), first);
                }
                let left_over = if batches.len() == 0 { 0 } else { CAPACITY / 16 };
                while hits.len() > left_over {
                    let cell = |&hit: &u32| {
                        let (columns, lane) = (
                            hit as usize / Block::<S>::LEN,
                            hit as usize % Block::<S>::LEN,
                        );
                        u64::from(cells[first_cells[lane] as usize + columns])
                    };
                    sum += u128::from(hits.take(simd).iter().map(cell).sum::<u64>());
                }
            }
            sum
        },
    )
}
