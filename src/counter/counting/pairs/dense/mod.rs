//! The join for a colour with few queens, where many pairs fit.
//!
//! The placements that share a lead and a set of columns have a lane to themselves, and lie one
//! below the other in a stack of layers. So all that fits in a lane belongs to one cell, and binary
//! counters made of whole vectors can count for every lane at once.
//!
//! ```text
//!   lane      0 1 2 3 4 5
//!   layer 0   k k k k k k      k: a key
//!   layer 1   k k k k k .      .: a vacant lane
//!   layer 2   k k k . . .
//! ```

mod adder;
mod dealer;
mod hand;
mod probes;
mod tree;

use std::cmp::Reverse;

use super::layer::{Layer, tabulate, with_array};
use crate::counter::counting::cells::{Axes, Cells};
use crate::counter::counting::quarters::{ByColumns, Central, Key, Listing, MAX_WIDTH};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::Parity;
use adder::Counters;
use dealer::{Odds, deal};
use probes::Buffer;
use tree::{Scratch, Tree};

/// The most rows that the probing quarter may have.
pub const MAX_DENSE_ROWS: usize = 2 * size_of::<probes::Probe>();
const _: () =
    assert!(MAX_WIDTH.div_ceil(2) <= MAX_DENSE_ROWS, "half the queens are on two quarters");

/// How many layers a block has. More would push their tables out of the L1 cache.
const DEPTH: usize = 4;
/// How many sets of columns are counted at once, so that their probes stay in the L2 cache.
const BATCH_SETS: usize = 256;

/// Layers that a probe meets at once.
struct Block<S: Simd> {
    /// Diagonals that all its keys have.
    shared: Central,
    layers: [Layer<S>; DEPTH],
}

/// Blocks whose lanes each keep to one lead and one set of columns.
struct Stack<S: Simd> {
    blocks: Tree<S>,
    /// By lane.
    first_cells: Vec<u32>,
}

/// A join that counts the pairs that fit in bulk.
pub struct Dense<S: Simd> {
    simd: S,
    axes: Axes,
    stacks: Vec<Stack<S>>,
    shares_diagonals: bool,
}

impl<S: Simd> Dense<S> {
    /// Takes a listing for each lead. Blocks share diagonals if lanes have `min_depth` keys.
    pub fn new(
        simd: S,
        listings: impl Iterator<Item = Listing>,
        axes: Axes,
        min_depth: usize,
    ) -> Self {
        let keys = |listing: Listing| {
            (listing.by_columns(|placement| placement.key, 0, 1), listing.quarter)
        };
        let (by_lead, quarters): (Vec<_>, Vec<_>) = listings.map(keys).unzip();
        let quarter = &quarters[0];
        let lanes = lanes_by_depth(&by_lead, quarter.columns, axes);
        let median_depth = lanes[lanes.len() / 2].0.len();
        let odds = (median_depth >= min_depth)
            .then(|| Odds::new(quarter, lanes.iter().map(|&(keys, _)| keys)));
        let stacks = lanes.chunks(S::LANES).map(|lanes| {
            let (keys, first_cells): (Vec<_>, _) = lanes.iter().copied().unzip();
            let blocks = match &odds {
                Some(odds) => deal(simd, quarter, odds, &keys),
                None => blocks_in_order(simd, &keys),
            };
            Stack { blocks: Tree::new(blocks), first_cells }
        });
        Self { simd, axes, stacks: stacks.collect(), shares_diagonals: odds.is_some() }
    }

    /// Sets each cell to the number of its pairs that fit, which must be under 2^32.
    pub fn count_pairs(&self, probes: &Listing, cells: &mut Cells) {
        let cells = &mut cells.values[..];
        self.count(
            probes,
            #[inline(always)]
            |Counts { first_cells, offset, bytes, shift }| {
                let (cells, counts) = (&mut cells[offset..], first_cells.iter().zip(bytes));
                if shift == 0 {
                    counts.for_each(|(&cell, &byte)| cells[cell as usize] = byte);
                } else {
                    for (&cell, &byte) in counts {
                        let sum = u64::from(cells[cell as usize]) + (u64::from(byte) << shift);
                        cells[cell as usize] = sum.try_into().expect("a cell has under 2^32 pairs");
                    }
                }
            },
        );
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, probes: &Listing, cells: &[u32]) -> u128 {
        const { assert!(S::LANES < 1 << 24, "so many products of a cell and a byte fit 64 bits") };
        let mut sum = 0;
        self.count(
            probes,
            #[inline(always)]
            |Counts { first_cells, offset, bytes, shift }| {
                let cells = &cells[offset..];
                let product = |(&cell, &byte)| u64::from(cells[cell as usize]) * u64::from(byte);
                sum += u128::from(first_cells.iter().zip(bytes).map(product).sum::<u64>()) << shift;
            },
        );
        sum
    }

    /// Gives `take` the number of pairs that fit in every cell, in parts. The first has a shift of 0.
    fn count(&self, listing: &Listing, mut take: impl FnMut(Counts)) {
        let (simd, Listing { quarter, column_sets, .. }) = (self.simd, listing);
        let probes = Buffer::new::<S>(listing, self.shares_diagonals);
        let batch = column_sets.div_ceil(column_sets.div_ceil(BATCH_SETS));
        let mut counters = Counters::new(simd, batch);
        let (mut tables, mut scratch) = (Vec::new(), Scratch::default());
        let stride = self.axes.stride(quarter.columns);

        for first in (0..*column_sets).step_by(batch) {
            let sets = first..(first + batch).min(*column_sets);
            for Stack { blocks, first_cells } in &self.stacks {
                blocks.walk(
                    simd,
                    0,
                    probes.sets(sets.clone()),
                    &mut scratch,
                    &mut |block, shared, probes| {
                        tabulate(simd, &block.layers, quarter, quarter.key_of(shared), &mut tables);
                        with_array!(tables, counters.add(tables, probes), 1 2 3 4);
                    },
                );
                counters.drain(
                    sets.len(),
                    #[inline(always)]
                    |set, shift, bytes| {
                        take(Counts { first_cells, offset: (first + set) * stride, bytes, shift })
                    },
                );
            }
        }
    }
}

/// One part of the counts of a stack's lanes, for one set of the probes' columns.
struct Counts<'a> {
    /// By lane.
    first_cells: &'a [u32],
    /// How far this set's cells lie past those.
    offset: usize,
    /// By lane.
    bytes: &'a [u32],
    /// A count is the sum of its bytes, each shifted left by this.
    shift: usize,
}

/// Each lane's keys and first cell, the deepest first. Lanes of similar depth leave few places empty.
fn lanes_by_depth(by_lead: &[ByColumns<Key>], columns: Parity, axes: Axes) -> Vec<(&[Key], u32)> {
    let mut lanes = Vec::new();
    for (lead, keys) in by_lead.iter().enumerate() {
        lanes.extend(keys.iter().zip((0..).map(|set| axes.place(lead, columns, set))));
    }
    lanes.sort_unstable_by_key(|(keys, _)| Reverse(keys.len()));
    lanes
}

/// Takes the keys of `lanes`, the deepest of which comes first, as they lie.
fn blocks_in_order<S: Simd>(simd: S, lanes: &[&[Key]]) -> Vec<Block<S>> {
    let layer = |depth| Layer::new(simd, lanes.iter().map(|keys| keys.get(depth).copied()));
    let block = |top| Block { shared: 0, layers: std::array::from_fn(|below| layer(top + below)) };
    (0..lanes[0].len()).step_by(DEPTH).map(block).collect()
}
