//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.
//! On a large board, under one in a hundred reaches each block.

mod by_probe;
mod by_run;
mod hits;
mod index;
mod probes;

use super::layer::{tabulate, with_array};
use crate::counter::counting::cells::Axes;
use crate::counter::counting::plan::Plan;
use crate::counter::counting::quarters::{ByColumns, Key, Listing, Placement};
use crate::counter::counting::vector::Simd;
use hits::Hits;
use index::{Block, Index, Node};
use probes::{Probes, QUEENS, WHOLE};

/// A join that rules most pairs out untested.
pub struct Sparse<S: Simd> {
    simd: S,
    axes: Axes,
    /// Few of their first queens are in more than one.
    indexes: Vec<Index<S>>,
    probes_at_once: usize,
    adds_runs: bool,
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
        Self { simd, axes, indexes, probes_at_once: plan.probes_at_once, adds_runs: plan.adds_runs }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, listing: &Listing, cells: &[u32]) -> u128 {
        assert_eq!(self.axes.inner_columns, listing.quarter.columns);
        let (simd, all) = (self.simd, &listing.placements);
        let turns = all.len().div_ceil(self.probes_at_once).max(1);
        let at_once = all.len().div_ceil(turns).max(1);
        let mut queues = std::array::from_fn(|_| Hits::new());
        let (mut tables, mut sum) = (Vec::new(), 0);
        let mut test = |block: &Block<S>, shared: Key, probes: &Probes<S>| {
            tabulate(simd, &block.layers, &listing.quarter, shared, &mut tables);
            let take = &mut |hits: &[u32], shift: usize| {
                sum += u128::from(block.sum_of_cells(hits, cells)) << shift;
            };
            match tables.as_slice().try_into() {
                Ok(tables) if self.adds_runs => {
                    by_run::find_hits(simd, tables, probes, &mut queues, take)
                }
                _ => with_array!(
                    tables,
                    by_probe::find_hits(simd, tables, probes, &mut queues[0], take)
                ),
            }
        };
        let mut spare = Vec::new();
        for turn in all.chunks(at_once) {
            // In the order of their columns, the probes sweep each row of cells once.
            let sorted =
                ByColumns::new(turn, listing.column_sets, |probe| probe, Placement::default(), 1);
            let probes = Probes::new(simd, &sorted.items);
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
