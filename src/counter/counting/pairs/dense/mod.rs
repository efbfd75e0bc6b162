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

use super::layer::{Layer, Table, tabulate, with_array};
use crate::counting::cells::{Axes, Cells};
use crate::counting::quarters::{ByColumns, Central, Key, Listing, MAX_WIDTH, Quarter};
use crate::counting::vector::Simd;
use crate::definition::board::Parity;
use adder::{Counters, add_probes, read_and_reset};
use dealer::{Odds, deal};
use probes::{Buffer, Probes};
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

/// Counts the pairs of a stack and some probes, and keeps its buffers for the next.
struct Tally<'a, S: Simd> {
    simd: S,
    /// That of the probes.
    quarter: &'a Quarter,
    /// For each of their sets of columns.
    counters: Vec<Counters<S>>,
    tables: Vec<Table<S, DEPTH>>,
    scratch: Scratch,
}

impl<S: Simd> Tally<'_, S> {
    /// Adds to the counters. `overflow` takes the set and the lane of a counter that wraps.
    fn add(&mut self, stack: &Stack<S>, probes: Probes, overflow: &mut dyn FnMut(usize, usize)) {
        let Self { simd, quarter, counters, tables, scratch } = self;
        stack.blocks.walk(*simd, probes, scratch, &mut |block, probes| {
            tabulate(*simd, &block.layers, quarter, tables);
            with_array!(tables, add_probes(*simd, tables, probes, counters, overflow), 1 2 3 4);
        });
    }

    /// Gives `take` the count of each lane, for each set below `sets`, and resets the counters.
    fn drain(&mut self, sets: usize, mut take: impl FnMut(usize, &[u32])) {
        let (simd, counters) = (self.simd, &mut self.counters[..sets]);
        simd.run(
            #[inline(always)]
            move || {
                for (set, counters) in counters.iter_mut().enumerate() {
                    take(set, bytemuck::cast_slice(&read_and_reset(simd, counters)));
                }
            },
        );
    }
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

    /// Sets each cell to the number of its pairs that fit.
    pub fn count_pairs(&self, probes: &Listing, cells: &mut Cells) {
        let cells = &mut cells.values[..];
        let overflowed = self.count(
            probes,
            #[inline(always)]
            |offset, first_cells, counts| {
                let cells = &mut cells[offset..];
                for (&cell, &count) in first_cells.iter().zip(counts) {
                    cells[cell as usize] = count;
                }
            },
        );
        for cell in overflowed {
            cells[cell] = cells[cell].checked_add(256).expect("a cell has under 2^32 pairs");
        }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, probes: &Listing, cells: &[u32]) -> u128 {
        const { assert!(S::LANES < 1 << 24, "so many products of a cell and a byte fit 64 bits") };
        let mut sum = 0;
        let overflowed = self.count(
            probes,
            #[inline(always)]
            |offset, first_cells, counts| {
                let cells = &cells[offset..];
                let product = |(&cell, &count)| u64::from(cells[cell as usize]) * u64::from(count);
                sum += u128::from(first_cells.iter().zip(counts).map(product).sum::<u64>());
            },
        );
        sum + overflowed.iter().map(|&cell| 256 * u128::from(cells[cell])).sum::<u128>()
    }

    /// Gives `take` the count of every cell modulo 256, a stack's worth at a time: how far the
    /// cells lie past their first cells, those first cells, and the counts.
    /// Returns each cell once for every time that its counter overflowed.
    fn count(&self, listing: &Listing, mut take: impl FnMut(usize, &[u32], &[u32])) -> Vec<usize> {
        let Listing { quarter, column_sets, .. } = listing;
        let probes = Buffer::new::<S>(listing, self.shares_diagonals);
        let batch = column_sets.div_ceil(column_sets.div_ceil(BATCH_SETS));
        let counters = bytemuck::zeroed_vec(batch);
        let mut tally = Tally {
            simd: self.simd,
            quarter,
            counters,
            tables: Vec::new(),
            scratch: Scratch::default(),
        };

        let (stride, mut overflowed) = (self.axes.stride(quarter.columns), Vec::new());
        for first in (0..*column_sets).step_by(batch) {
            let sets = first..(first + batch).min(*column_sets);
            let offset = |set| (first + set) * stride;
            for stack in &self.stacks {
                let cell = |set, lane: usize| stack.first_cells[lane] as usize + offset(set);
                tally.add(stack, probes.sets(sets.clone()), &mut |set, lane| {
                    overflowed.push(cell(set, lane))
                });
                tally.drain(
                    sets.len(),
                    #[inline(always)]
                    |set, counts| take(offset(set), &stack.first_cells, counts),
                );
            }
        }
        overflowed
    }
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
