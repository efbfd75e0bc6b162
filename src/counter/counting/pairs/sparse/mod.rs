//! The join for a colour with many queens, where few pairs fit.
//!
//! The probes walk down an [`Index`] together, and those that attack a branch's queen stay behind.
//! A few in a hundred reach each block.

mod hits;
mod index;

use super::layer::{Table, fitting, tabulate, with_array};
use crate::counting::bits::Filter;
use crate::counting::cells::Axes;
use crate::counting::plan::Plan;
use crate::counting::quarters::{ByColumns, Listing, MAX_WIDTH, Placement};
use crate::counting::vector::Simd;
use hits::{CAPACITY, Hits};
use index::{Block, DEPTH, Index, Node};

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

/// The probes that reach a node: those at `places` of `list`.
#[derive(Clone, Copy)]
struct Probes<'a> {
    list: &'a [Placement],
    places: &'a [u32],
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
        let places: Vec<_> = (0..at_once as u32).collect();
        let (mut tables, mut hits, mut sum) = (Vec::new(), Hits::new(), 0);
        let mut test = |block: &Block<S>, probes: Probes| {
            tabulate(self.simd, &block.layers, &listing.quarter, &mut tables);
            let take = &mut |hits: &[u32]| sum += u128::from(block.sum_of_cells(hits, cells));
            with_array!(tables, find_hits(self.simd, tables, probes, &mut hits, take));
        };
        let mut spare = Vec::new();
        for turn in all.chunks(at_once) {
            // In the order of their columns, the probes sweep each row of cells once.
            let list =
                &ByColumns::new(turn, listing.column_sets, |probe| probe, Placement::default(), 1)
                    .items;
            let probes = Probes { list, places: &places[..list.len()] };
            for Index { root, blocks } in &self.indexes {
                self.walk(root, probes, &mut spare, &mut |block, probes| {
                    test(&blocks[block], probes)
                });
            }
        }
        sum
    }

    /// Gives `test` the number of each block below `node`, with the probes that reach it. `spare` keeps the
    /// forks' buffers.
    fn walk(
        &self,
        node: &Node,
        probes: Probes,
        spare: &mut Vec<(Vec<Placement>, Filter)>,
        test: &mut impl FnMut(usize, Probes),
    ) {
        let branches = match node {
            _ if probes.places.is_empty() => return,
            Node::Block(block) => return test(*block, probes),
            Node::Fork(branches) => branches,
        };
        let (mut list, mut filter) = spare.pop().unwrap_or_default();
        list.clear();
        list.extend(probes.places.iter().map(|&place| probes.list[place as usize]));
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
                self.walk(&branch.below, Probes { list: &list, places }, spare, test);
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
    const { assert!(Block::<S>::LEN << MAX_WIDTH <= u32::MAX as usize, "a hit's number has 32 bits") };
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
