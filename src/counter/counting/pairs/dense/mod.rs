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
mod probes;

use std::cmp::Reverse;

use super::layer::{Layer, tabulate, with_array};
use crate::counting::cells::{Axes, Cells};
use crate::counting::quarters::{ByColumns, Central, Key, Listing, MAX_WIDTH};
use crate::counting::vector::Simd;
use crate::definition::board::Parity;
use adder::{Counters, add_probes, read_and_reset};
use dealer::{Dealer, Odds};
use probes::{Passed, Probes};

/// The most rows that the probing quarter may have.
pub const MAX_DENSE_ROWS: usize = 2 * size_of::<probes::Probe>();
const _: () =
    assert!(MAX_WIDTH.div_ceil(2) <= MAX_DENSE_ROWS, "half the queens are on two quarters");

/// How many layers a block has. More would push their tables out of the first cache.
const DEPTH: usize = 4;
/// How many sets of columns are counted at once, so that their probes stay in the second cache.
const BATCH_SETS: usize = 256;

/// Layers that a probe meets at once.
struct Block<S: Simd> {
    /// Diagonals that all its keys have.
    shared: Central,
    layers: [Layer<S>; DEPTH],
}

/// Blocks whose lanes each keep to one lead and one set of columns.
struct Stack<S: Simd> {
    blocks: Vec<Block<S>>,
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
    pub fn new(simd: S, listings: &[Listing], axes: Axes, min_depth: usize) -> Self {
        let keys = |listing: &Listing| listing.by_columns(|placement| placement.key, 0, 1);
        let by_lead: Vec<_> = listings.iter().map(keys).collect();
        let quarter = &listings[0].quarter;
        let lanes = lanes_by_depth(&by_lead, quarter.columns, axes);
        let median_depth = lanes[lanes.len() / 2].0.len();
        let odds = (median_depth >= min_depth)
            .then(|| Odds::new(quarter, lanes.iter().map(|&(keys, _)| keys)));
        let stacks = lanes.chunks(S::LANES).map(|lanes| {
            let (keys, first_cells): (Vec<_>, _) = lanes.iter().copied().unzip();
            let blocks = match &odds {
                Some(odds) => Dealer::new(simd, quarter, odds, &keys).collect(),
                None => blocks_in_order(simd, &keys),
            };
            Stack { blocks, first_cells }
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
        let (simd, stride) = (self.simd, self.axes.stride(quarter.columns));
        let probes = Probes::new::<S>(listing, self.shares_diagonals);
        let batch = column_sets.div_ceil(column_sets.div_ceil(BATCH_SETS));
        let mut counters: Vec<Counters<S>> = bytemuck::zeroed_vec(batch);
        let (mut tables, mut passed, mut overflowed) = (Vec::new(), Passed::default(), Vec::new());

        for first in (0..*column_sets).step_by(batch) {
            let sets = first..(first + batch).min(*column_sets);
            for Stack { blocks, first_cells } in &self.stacks {
                let overflow = &mut |set, lane: usize| {
                    overflowed.push(first_cells[lane] as usize + (first + set) * stride)
                };
                for block in blocks {
                    tabulate(simd, &block.layers, quarter, &mut tables);
                    let probes = probes.avoiding(simd, block.shared, sets.clone(), &mut passed);
                    with_array!(tables, add_probes(simd, tables, probes, &mut counters, overflow), 1 2 3 4);
                }
                simd.run(
                    #[inline(always)]
                    || {
                        for (set, counters) in sets.clone().zip(&mut counters) {
                            let counts = read_and_reset(simd, counters);
                            take(set * stride, first_cells, bytemuck::cast_slice(&counts));
                        }
                    },
                );
            }
        }
        overflowed
    }
}

/// Each lane's keys and first cell, the deepest first: lanes of like depth leave few places vacant.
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
