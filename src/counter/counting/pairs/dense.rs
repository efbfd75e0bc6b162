//! The join for a colour with few queens, where many pairs fit.
//!
//! The placements that share a lead and a set of columns have a lane to themselves, and
//! lie one below the other in a stack of layers. So all that fits in a lane belongs to one
//! cell, and binary counters made of whole vectors can count for every lane at once.
//!
//! ```text
//!   lane      0 1 2 3 4 5
//!   layer 0   k k k k k k      k: a key
//!   layer 1   k k k k k .      .: a vacant lane
//!   layer 2   k k k . . .
//! ```

use std::cmp::Reverse;

use super::layer::{Lanes, Layer, Table, fitting, tabulate, with_array};
use crate::counting::bits::transpose;
use crate::counting::cells::{Axes, Cells};
use crate::counting::quarters::{ByColumns, Listing, Queens};
use crate::counting::vector::Simd;
use crate::definition::board::ones;

/// How many layers a probe meets at once. More would push their tables out of the first cache.
const DEPTH: usize = 4;
/// How many probes are counted at once. With `DEPTH`, that makes sixteen bits in each lane.
const STEP: usize = 4;

/// A byte-wide counter in each lane: vector `i` holds bit `i` of them all.
type Counters<S> = [<S as Simd>::Vector; 8];

/// Layers whose lanes each keep to one lead and one set of columns.
struct Stack<S: Simd> {
    layers: Vec<[Layer<S>; DEPTH]>,
    /// By lane.
    first_cells: Vec<u32>,
}

/// The leads' side of a join that tests every pair.
pub struct Dense<S: Simd> {
    simd: S,
    axes: Axes,
    stacks: Vec<Stack<S>>,
    tables: Vec<Table<S, DEPTH>>,
}

impl<S: Simd> Dense<S> {
    /// Takes a listing for each lead.
    pub fn new(simd: S, listings: impl Iterator<Item = Listing>, axes: Axes) -> Self {
        let keys: Vec<_> = listings
            .map(|listing| {
                (
                    listing.quarter.columns,
                    listing.by_columns(|placement| placement.key, 0, 1),
                )
            })
            .collect();
        let mut lanes = Vec::new();
        for (lead, (columns, keys)) in keys.iter().enumerate() {
            let first_cells = (0..).map(|set| axes.place(lead, *columns, set));
            lanes.extend(keys.iter().zip(first_cells));
        }
        // Lanes of like depth leave few places vacant, and those come last.
        lanes.sort_unstable_by_key(|(keys, _)| Reverse(keys.len()));

        let stacks = lanes.chunks(S::LANES).map(|lanes| {
            let layer = |depth| {
                let keys = lanes.iter().map_while(|(keys, _)| keys.get(depth).copied());
                Layer::new(simd, keys)
            };
            let tops = (0..lanes[0].0.len()).step_by(DEPTH);
            Stack {
                layers: tops
                    .map(|top| std::array::from_fn(|below| layer(top + below)))
                    .collect(),
                first_cells: lanes.iter().map(|&(_, cell)| cell).collect(),
            }
        });
        Self {
            simd,
            axes,
            stacks: stacks.collect(),
            tables: Vec::new(),
        }
    }

    /// Sets each cell to the number of its pairs that fit.
    pub fn count_pairs(&mut self, probes: &Listing, cells: &mut Cells) {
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
            cells[cell] = cells[cell]
                .checked_add(256)
                .expect("a cell has under 2^32 pairs");
        }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&mut self, probes: &Listing, cells: &[u32]) -> u128 {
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
        sum + overflowed
            .iter()
            .map(|&cell| 256 * u128::from(cells[cell]))
            .sum::<u128>()
    }

    /// Gives `take` the count of every cell modulo 256, a stack's worth at a time: how far the
    /// cells lie past their first cells, those first cells, and the counts.
    /// Returns each cell once for every time that its counter overflowed.
    fn count(
        &mut self,
        probes: &Listing,
        mut take: impl FnMut(usize, &[u32], &[u32]),
    ) -> Vec<usize> {
        let (simd, stride) = (self.simd, self.axes.stride(probes.quarter.columns));
        let by_set = probes.by_columns(|placement| placement.queens, Queens::NOWHERE, STEP);
        let mut counters: Vec<Counters<S>> = bytemuck::zeroed_vec(probes.column_sets);
        let mut overflowed = Vec::new();
        for stack in &self.stacks {
            for layers in &stack.layers {
                tabulate(simd, layers, &probes.quarter, &mut self.tables);
                let overflow = &mut |set, lane: usize| {
                    overflowed.push(stack.first_cells[lane] as usize + set * stride)
                };
                let tables = &self.tables;
                with_array!(
                    tables,
                    add_probes(simd, tables, &by_set, &mut counters, overflow)
                );
            }
            simd.run(
                #[inline(always)]
                || {
                    for (set, counters) in counters.iter_mut().enumerate() {
                        let counts = read_and_reset(simd, counters);
                        take(
                            set * stride,
                            &stack.first_cells,
                            bytemuck::cast_slice(&counts),
                        );
                    }
                },
            );
        }
        overflowed
    }
}

/// Adds what fits each probe to the counters of its set of columns.
fn add_probes<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    by_set: &ByColumns<Queens>,
    counters: &mut [Counters<S>],
    overflow: &mut dyn FnMut(usize, usize),
) {
    simd.run(
        #[inline(always)]
        move || {
            for (set, (probes, saved)) in by_set.iter().zip(counters).enumerate() {
                let mut counters = *saved;
                for probes in probes.as_chunks().0 {
                    let carry = add_step(simd, tables, probes, &mut counters);
                    if simd.nonzero_words(carry) != 0 {
                        report_lanes(bytemuck::cast_slice(&[carry]), set, overflow);
                    }
                }
                *saved = counters;
            }
        },
    );
}

#[cold]
fn report_lanes(words: &[u32], set: usize, report: &mut dyn FnMut(usize, usize)) {
    for (word, &bits) in words.iter().enumerate() {
        ones(bits).for_each(|bit| report(set, bit * words.len() + word));
    }
}

/// Adds sixteen bits to each counter through a tree of full adders, and gives the last carry.
#[inline(always)]
fn add_step<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    [a, b, c, d]: &[Queens; STEP],
    counters: &mut Counters<S>,
) -> S::Vector {
    let fours_a = add_four(simd, fitting(simd, tables, a), counters);
    let fours_b = add_four(simd, fitting(simd, tables, b), counters);
    let eights_ab = add_two(simd, fours_a, fours_b, &mut counters[2]);
    let fours_c = add_four(simd, fitting(simd, tables, c), counters);
    let fours_d = add_four(simd, fitting(simd, tables, d), counters);
    let eights_cd = add_two(simd, fours_c, fours_d, &mut counters[2]);
    let mut carry = add_two(simd, eights_ab, eights_cd, &mut counters[3]);
    for bit in &mut counters[4..] {
        (*bit, carry) = (simd.xor(*bit, carry), simd.and(*bit, carry));
    }
    carry
}

/// Adds four bits to the two low bits of each counter, and gives the carry.
#[inline(always)]
fn add_four<S: Simd>(
    simd: S,
    [a, b, c, d]: Lanes<S, DEPTH>,
    counters: &mut Counters<S>,
) -> S::Vector {
    let twos_ab = add_two(simd, a, b, &mut counters[0]);
    let twos_cd = add_two(simd, c, d, &mut counters[0]);
    add_two(simd, twos_ab, twos_cd, &mut counters[1])
}

/// Adds two bits to one bit of each counter, and gives the carry.
#[inline(always)]
fn add_two<S: Simd>(simd: S, a: S::Vector, b: S::Vector, bit: &mut S::Vector) -> S::Vector {
    let carry;
    [*bit, carry] = simd.full_add(*bit, a, b);
    carry
}

/// Gives each lane's count as a word, in the order of the lanes.
#[inline(always)]
fn read_and_reset<S: Simd>(simd: S, counters: &mut Counters<S>) -> [Counters<S>; 4] {
    let mut bytes = std::mem::replace(counters, [simd.splat(0); 8]);
    transpose(simd, &mut bytes);
    let mut counts = [bytes; 4];
    for (byte, counts) in (0..).zip(&mut counts) {
        for count in counts {
            *count = simd.and(simd.shift_right(*count, 8 * byte), simd.splat(0xff));
        }
    }
    counts
}
