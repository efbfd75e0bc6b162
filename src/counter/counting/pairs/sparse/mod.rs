//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.
//! A few in a hundred reach each block.

mod hits;
mod index;

use super::layer::{Table, fitting, tabulate, with_array};
use crate::counting::bits::Filter;
use crate::counting::cells::Axes;
use crate::counting::quarters::{Listing, Placement};
use crate::counting::vector::Simd;
use hits::{CAPACITY, Hits};
use index::{Block, DEPTH, Index};

/// How many probes are tested before their hits are queued. Their results fit the first cache.
const BATCH: usize = 64;
/// Hits are taken from the queue once it has more words than this, so that its passes are long.
const WAITING: usize = CAPACITY / 16;

/// A join that rules most pairs out untested.
pub struct Sparse<S: Simd> {
    simd: S,
    axes: Axes,
    index: Index<S>,
}

/// The probes that reach a node: those at `places` of `list`.
#[derive(Clone, Copy)]
struct Probes<'a> {
    list: &'a [Placement],
    places: &'a [u32],
}

impl<S: Simd> Sparse<S> {
    /// Takes a listing for each lead. The probes' sets of columns must be on the inner axis.
    pub fn new(simd: S, listings: &[Listing], axes: Axes) -> Self {
        let index = Index::new(simd, listings, axes);
        Self { simd, axes, index }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, listing: &Listing, cells: &[u32]) -> u128 {
        assert_eq!(self.axes.inner_columns, listing.quarter.columns);
        // In the order of their columns, the probes sweep each row of cells once.
        let list = &listing
            .by_columns(|placement| placement, Placement::default(), 1)
            .items;
        let places = &(0..list.len() as u32).collect::<Vec<_>>();
        let (mut tables, mut hits, mut sum) = (Vec::new(), Hits::new(), 0);
        self.walk(
            &self.index,
            Probes { list, places },
            &mut Vec::new(),
            &mut |block, probes| {
                tabulate(self.simd, &block.layers, &listing.quarter, &mut tables);
                let take = &mut |hits: &[u32]| sum += u128::from(block.sum_of_cells(hits, cells));
                with_array!(
                    tables,
                    find_hits(self.simd, tables, probes, &mut hits, take)
                );
            },
        );
        sum
    }

    /// Gives `test` each block below `index`, with the probes that reach it. `spare` keeps the
    /// forks' buffers.
    fn walk(
        &self,
        index: &Index<S>,
        probes: Probes,
        spare: &mut Vec<(Vec<Placement>, Filter)>,
        test: &mut impl FnMut(&Block<S>, Probes),
    ) {
        let branches = match index {
            _ if probes.places.is_empty() => return,
            Index::Block(block) => return test(block, probes),
            Index::Fork(branches) => branches,
        };
        let (mut list, mut filter) = spare.pop().unwrap_or_default();
        list.clear();
        list.extend(
            probes
                .places
                .iter()
                .map(|&place| probes.list[place as usize]),
        );
        for branches in branches.chunk_by(|a, b| a.row == b.row) {
            let row = branches[0].row;
            filter.fill(
                self.simd,
                &list,
                #[inline(always)]
                move |probe| row.free_slots(probe.key),
            );
            for branch in branches {
                let places = filter.pick(self.simd, branch.slots);
                self.walk(
                    &branch.below,
                    Probes {
                        list: &list,
                        places,
                    },
                    spare,
                    test,
                );
            }
        }
        spare.push((list, filter));
    }
}

/// Gives `take` every hit in a block, numbered as [`Block::sum_of_cells`] wants.
fn find_hits<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    probes: Probes,
    hits: &mut Hits,
    take: &mut dyn FnMut(&[u32]),
) {
    const { assert!(WAITING + BATCH * DEPTH * S::WORDS < CAPACITY) };
    simd.run(
        #[inline(always)]
        move || {
            let (mut found, mut firsts) = ([[simd.splat(0); DEPTH]; BATCH], [0; BATCH]);
            let mut batches = probes.places.chunks(BATCH);
            while let Some(batch) = batches.next() {
                // A result is overwritten by the next unless something fits, which spares a branch.
                let mut len = 0;
                for &place in batch {
                    let queens = probes.list[place as usize].queens;
                    let lanes = fitting(simd, tables, &queens.slot_pairs());
                    found[len % BATCH] = lanes;
                    firsts[len % BATCH] = (queens.column_set() * Block::<S>::LEN) as u32;
                    let mut any = simd.splat(0);
                    for lanes in lanes {
                        any = simd.or(any, lanes);
                    }
                    len += usize::from(simd.nonzero_words(any) != 0);
                }
                for (&lanes, &first) in found[..len].iter().zip(&firsts) {
                    hits.push(simd, lanes, first);
                }
                while hits.len() > if batches.len() == 0 { 0 } else { WAITING } {
                    take(hits.take(simd));
                }
            }
        },
    );
}
