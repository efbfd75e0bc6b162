//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.
//! On a large board, under one in a hundred reaches each block.

mod hits;
mod index;
mod probes;

use super::layer::{Table, fitting, tabulate, with_array};
use crate::counting::cells::Axes;
use crate::counting::plan::Plan;
use crate::counting::quarters::{ByColumns, Key, Listing, MAX_WIDTH, Placement};
use crate::counting::vector::Simd;
use hits::{CAPACITY, Hits};
use index::{Block, DEPTH, Index, Node};
use probes::{Probes, QUEENS, WHOLE};

/// How many probes are tested before their hits are queued. Their results fit the L1 cache.
const BATCH: usize = 64;
/// Hits are taken from the queue once it has more words than this, so that its passes are long.
const WAITING: usize = CAPACITY / 16;

/// A join that rules most pairs out untested.
pub struct Sparse<S: Simd> {
    simd: S,
    axes: Axes,
    /// Few of their first queens are in more than one.
    indexes: Vec<Index<S>>,
    probes_at_once: usize,
}

impl<S: Simd> Sparse<S> {
    /// Takes a listing for each lead. The probes' sets of columns must be on the inner axis.
    pub fn new(simd: S, mut listings: Vec<Listing>, axes: Axes, plan: Plan) -> Self {
        let keys: usize = listings.iter().map(|listing| listing.placements.len()).sum();
        // The listings shrink as the indexes grow, which halves the peak of memory.
        let mut indexes = Vec::new();
        for left in (2..=keys.div_ceil(plan.keys_per_index)).rev() {
            let last = listings.iter_mut().map(|listing| listing.split_off_last_of(left));
            indexes.push(Index::new(simd, &last.collect::<Vec<_>>(), axes));
        }
        indexes.push(Index::new(simd, &listings, axes));
        Self { simd, axes, indexes, probes_at_once: plan.probes_at_once }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, listing: &Listing, cells: &[u32]) -> u128 {
        assert_eq!(self.axes.inner_columns, listing.quarter.columns);
        let all = &listing.placements;
        let turns = all.len().div_ceil(self.probes_at_once).max(1);
        let at_once = all.len().div_ceil(turns).max(1);
        let (mut tables, mut hits, mut sum) = (Vec::new(), Hits::new(), 0);
        let mut test = |block: &Block<S>, shared: Key, probes: &Probes<S>| {
            tabulate(self.simd, &block.layers, &listing.quarter, shared, &mut tables);
            let take = &mut |hits: &[u32]| sum += u128::from(block.sum_of_cells(hits, cells));
            with_array!(tables, find_hits(self.simd, tables, probes, &mut hits, take));
        };
        let mut spare = Vec::new();
        for turn in all.chunks(at_once) {
            // In the order of their columns, the probes sweep each row of cells once.
            let sorted =
                ByColumns::new(turn, listing.column_sets, |probe| probe, Placement::default(), 1);
            let probes = Probes::new(self.simd, &sorted.items);
            drop(sorted);
            for Index { root, blocks } in &self.indexes {
                self.walk(root, 0, &probes, &mut spare, &mut |block, shared, probes| {
                    test(&blocks[block], shared, probes)
                });
            }
        }
        sum
    }

    /// Gives `test` the number of each block below `node`, the diagonals that all its keys are known to have,
    /// and the probes that reach it. `spare` keeps the forks' buffers.
    fn walk(
        &self,
        node: &Node,
        shared: Key,
        probes: &Probes<S>,
        spare: &mut Vec<Probes<S>>,
        test: &mut impl FnMut(usize, Key, &Probes<S>),
    ) {
        let branches = match node {
            _ if probes.is_empty() => return,
            Node::Block(block) => return test(*block, shared, probes),
            Node::Fork(branches) => branches,
        };
        let mut passed = spare.pop().unwrap_or_default();
        for branch in branches {
            match branch.below {
                Node::Block(_) => probes.filter::<QUEENS>(self.simd, branch, &mut passed),
                Node::Fork(_) => probes.filter::<WHOLE>(self.simd, branch, &mut passed),
            }
            self.walk(&branch.below, shared | branch.shared(), &passed, spare, test);
        }
        spare.push(passed);
    }
}

/// Gives `take` every hit in a block, numbered as [`Block::sum_of_cells`] wants.
fn find_hits<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    probes: &Probes<S>,
    hits: &mut Hits,
    take: &mut dyn FnMut(&[u32]),
) {
    const { assert!(WAITING + BATCH * DEPTH * S::WORDS < CAPACITY) };
    const { assert!(Block::<S>::LEN << MAX_WIDTH <= u32::MAX as usize, "a hit's number has 32 bits") };
    simd.run(
        #[inline(always)]
        move || {
            let (mut found, mut firsts) = ([[simd.splat(0); DEPTH]; BATCH], [0; BATCH]);
            let mut batches = probes.batches(BATCH);
            while let Some(batch) = batches.next() {
                // A result is overwritten by the next unless something fits, which spares a branch.
                let mut len = 0;
                for queens in batch {
                    let lanes = fitting(simd, tables, &queens.slot_pairs());
                    found[len % BATCH] = lanes;
                    firsts[len % BATCH] = queens.column_set() as u32;
                    let mut any = simd.splat(0);
                    for lanes in lanes {
                        any = simd.or(any, lanes);
                    }
                    len += usize::from(simd.nonzero_words(any) != 0);
                }
                for (&lanes, &first) in found[..len].iter().zip(&firsts) {
                    hits.push(simd, lanes, first * Block::<S>::LEN as u32);
                }
                while hits.len() > if batches.len() == 0 { 0 } else { WAITING } {
                    take(hits.take(simd));
                }
            }
        },
    );
}
