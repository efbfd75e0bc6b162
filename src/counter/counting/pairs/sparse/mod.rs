//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.

mod by_probe;
mod hits;
mod index;
mod probes;

use super::layer::{tabulate, with_array};
use crate::counter::counting::cells::Axes;
use crate::counter::counting::quarters::{Key, Listing, Placement};
use crate::counter::counting::vector::Simd;
use hits::Hits;
use index::{Index, Node};
use probes::{Probes, QUEENS, WHOLE};

/// A join that rules most pairs out untested.
pub struct Sparse<S: Simd> {
    simd: S,
    axes: Axes,
    index: Index<S>,
}

impl<S: Simd> Sparse<S> {
    /// Takes a listing for each lead. The probes' sets of columns must be on the inner axis.
    pub fn new(simd: S, listings: &[Listing], axes: Axes) -> Self {
        Self { simd, axes, index: Index::new(simd, listings, axes) }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, listing: &Listing, cells: &[u32]) -> u128 {
        assert_eq!(self.axes.inner_columns, listing.quarter.columns);
        let (simd, Index { root, blocks }) = (self.simd, &self.index);
        // In the order of their columns, the probes sweep each row of cells once.
        let probes =
            Probes::new(simd, &listing.by_columns(|probe| probe, Placement::default(), 1).items);
        let (mut queue, mut tables, mut sum) = (Hits::new(), Vec::new(), 0);
        self.walk(root, 0, &probes, &mut Vec::new(), &mut |block, shared, probes| {
            let block = &blocks[block];
            tabulate(simd, &block.layers, &listing.quarter, shared, &mut tables);
            let take = &mut |hits: &[u32]| sum += u128::from(block.sum_of_cells(hits, cells));
            with_array!(tables, by_probe::find_hits(simd, tables, probes, &mut queue, take));
        });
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
