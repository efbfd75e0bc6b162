//! Counts the probes that fit each lane, in binary counters made of whole vectors.

use super::DEPTH;
use super::probes::{Probe, Probes, STEP};
use crate::counting::bits::transpose;
use crate::counting::pairs::layer::{Lanes, Table, fitting};
use crate::counting::vector::Simd;
use crate::definition::board::ones;

/// A byte-wide counter in each lane: vector `i` holds bit `i` of them all.
pub type Counters<S> = [<S as Simd>::Vector; 8];

/// Adds what fits each probe to the counters of its set of columns. `overflow` takes the set and the
/// lane of a counter that wraps.
pub fn add_probes<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    Probes { list: probes, bounds, .. }: Probes,
    counters: &mut [Counters<S>],
    overflow: &mut dyn FnMut(usize, usize),
) {
    simd.run(
        #[inline(always)]
        move || {
            for (set, saved) in counters[..bounds.len() - 1].iter_mut().enumerate() {
                let mut counters = *saved;
                for probes in probes[bounds[set]..bounds[set + 1]].as_chunks().0 {
                    let carry = add_step(simd, tables, *probes, &mut counters);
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
    [a, b, c, d]: [Probe; STEP],
    counters: &mut Counters<S>,
) -> S::Vector {
    let fours_a = add_four(simd, fitting(simd, tables, &a.to_le_bytes()), counters);
    let fours_b = add_four(simd, fitting(simd, tables, &b.to_le_bytes()), counters);
    let eights_ab = add_two(simd, fours_a, fours_b, &mut counters[2]);
    let fours_c = add_four(simd, fitting(simd, tables, &c.to_le_bytes()), counters);
    let fours_d = add_four(simd, fitting(simd, tables, &d.to_le_bytes()), counters);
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
pub fn read_and_reset<S: Simd>(simd: S, counters: &mut Counters<S>) -> [Counters<S>; 4] {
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
