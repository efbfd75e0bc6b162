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

use std::cmp::Reverse;

use super::layer::{Layer, tabulate, with_array};
use crate::counter::counting::cells::{Axes, Cells};
use crate::counter::counting::quarters::{ByColumns, Key, Listing, Placement};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::Parity;
use adder::{Counters, DEPTH, Probe, STEP};

/// The most rows that the probing quarter may have.
pub const MAX_DENSE_ROWS: usize = 2 * size_of::<Probe>();

/// How many sets of columns are counted at once, so that their probes stay in the L2 cache.
const BATCH_SETS: usize = 256;

/// Layers whose lanes each keep to one lead and one set of columns.
struct Stack<S: Simd> {
    /// A probe meets a block of layers at once.
    blocks: Vec<[Layer<S>; DEPTH]>,
    /// By lane.
    first_cells: Vec<u32>,
}

/// A join that counts the pairs that fit in bulk.
pub struct Dense<S: Simd> {
    simd: S,
    axes: Axes,
    stacks: Vec<Stack<S>>,
}

impl<S: Simd> Dense<S> {
    /// Takes a listing for each lead.
    pub fn new(simd: S, listings: impl Iterator<Item = Listing>, axes: Axes) -> Self {
        let keys = |listing: Listing| {
            (listing.by_columns(|placement| placement.key, 0, 1), listing.quarter.columns)
        };
        let (by_lead, columns): (Vec<_>, Vec<_>) = listings.map(keys).unzip();
        let stack = |lanes: &[(&[Key], u32)]| {
            let layer =
                |depth| Layer::new(simd, lanes.iter().map(|(keys, _)| keys.get(depth).copied()));
            let block = |top| std::array::from_fn(|below| layer(top + below));
            Stack {
                blocks: (0..lanes[0].0.len()).step_by(DEPTH).map(block).collect(),
                first_cells: lanes.iter().map(|&(_, cell)| cell).collect(),
            }
        };
        let stacks =
            lanes_by_depth(&by_lead, columns[0], axes).chunks(S::LANES).map(stack).collect();
        Self { simd, axes, stacks }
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
        assert!(quarter.rows.len() <= MAX_DENSE_ROWS);
        let probe = |placement: Placement| *placement.queens.slot_pairs().first_chunk().unwrap();
        // No quarter has these slots, so the padding fits nothing.
        let probes = listing.by_columns(probe, [u8::MAX; 4], STEP);
        let batch = column_sets.div_ceil(column_sets.div_ceil(BATCH_SETS));
        let mut counters = Counters::new(simd, batch);
        let mut tables = Vec::new();
        let stride = self.axes.stride(quarter.columns);

        for first in (0..*column_sets).step_by(batch) {
            let sets = first..(first + batch).min(*column_sets);
            for Stack { blocks, first_cells } in &self.stacks {
                for block in blocks {
                    tabulate(simd, block, quarter, 0, &mut tables);
                    let bounds = &probes.bounds[sets.start..=sets.end];
                    with_array!(tables, counters.add(tables, &probes.items, bounds), 1 2 3 4);
                }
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
