//! Counts the probes that fit each lane, in binary counters made of whole vectors.

use crate::counter::counting::bits::transpose;
use crate::counter::counting::pairs::layer::{Lanes, Table, fitting};
use crate::counter::counting::vector::Simd;

/// How many layers a probe meets at once. More would push their tables out of the L1 cache.
pub const DEPTH: usize = 4;
/// How many probes are counted at once. With four layers, that makes sixteen bits in each lane.
pub const STEP: usize = 4;

/// A placement's first four pairs of slots.
pub type Probe = [u8; 4];

/// How many bits a low counter has. Each bit slows every step, but with fewer it would overflow too often.
const LOW_BITS: usize = 6;
/// A high counter counts in units of a low counter's top bit.
const HIGH_SHIFT: usize = LOW_BITS - 1;

/// A small counter in each lane: vector `i` holds bit `i` of them all.
type Low<S> = [<S as Simd>::Vector; LOW_BITS];
/// In the same way, one byte of a counter in each lane.
type Bytes<S> = [<S as Simd>::Vector; 8];

/// A counter for each lane and each set of columns. It is the sum of a low counter, which fits in registers,
/// and a high one.
pub struct Counters<S: Simd> {
    simd: S,
    /// By set.
    low: Vec<Low<S>>,
    /// By set: as many bytes as its greatest count has needed.
    high: Vec<Vec<Bytes<S>>>,
}

impl<S: Simd> Counters<S> {
    pub fn new(simd: S, sets: usize) -> Self {
        Self { simd, low: bytemuck::zeroed_vec(sets), high: vec![Vec::new(); sets] }
    }

    /// Adds what fits each probe to the counters of its set. The sets lie between the `bounds`, in whole steps.
    pub fn add<const PAIRS: usize>(
        &mut self,
        tables: &[Table<S, DEPTH>; PAIRS],
        list: &[Probe],
        bounds: &[usize],
    ) {
        let simd = self.simd;
        let sets = bounds.windows(2).zip(&mut self.low).zip(&mut self.high);
        simd.run(
            #[inline(always)]
            move || {
                for ((bounds, saved), high) in sets {
                    let mut low = *saved;
                    for probes in list[bounds[0]..bounds[1]].as_chunks().0 {
                        let carry = add_step(simd, tables, probes, &mut low);
                        if simd.nonzero_words(carry) != 0 {
                            // Moving every lane's top bit puts off the next overflow.
                            // The carry is worth two of those bits.
                            let top = std::mem::replace(&mut low[HIGH_SHIFT], simd.splat(0));
                            add_to_high(simd, [top, carry, carry], high);
                        }
                    }
                    *saved = low;
                }
            },
        );
    }

    /// Empties the counters of the first `sets`. `take` gets each count in parts, the low counter first. Its
    /// arguments are the set, how far to shift the part left, and the part of each lane, which is a byte.
    pub fn drain(&mut self, sets: usize, mut take: impl FnMut(usize, usize, &[u32])) {
        let simd = self.simd;
        let sets = self.low[..sets].iter_mut().zip(&mut self.high).enumerate();
        simd.run(
            #[inline(always)]
            move || {
                for (set, (low, high)) in sets {
                    let mut bytes = [simd.splat(0); 8];
                    bytes[..LOW_BITS].swap_with_slice(low);
                    let high = (HIGH_SHIFT..).step_by(8).zip(high.drain(..));
                    for (shift, bytes) in std::iter::once((0, bytes)).chain(high) {
                        take(set, shift, bytemuck::cast_slice(&by_lane(simd, bytes)));
                    }
                }
            },
        );
    }
}

/// Adds sixteen bits to each counter through a tree of full adders, and gives the last carry.
#[inline(always)]
fn add_step<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    [a, b, c, d]: &[Probe; STEP],
    counters: &mut Low<S>,
) -> S::Vector {
    let fours_a = add_four(simd, fitting(simd, tables, a), counters);
    let fours_b = add_four(simd, fitting(simd, tables, b), counters);
    let eights_ab = add_two(simd, fours_a, fours_b, &mut counters[2]);
    let fours_c = add_four(simd, fitting(simd, tables, c), counters);
    let fours_d = add_four(simd, fitting(simd, tables, d), counters);
    let eights_cd = add_two(simd, fours_c, fours_d, &mut counters[2]);
    let sixteens = add_two(simd, eights_ab, eights_cd, &mut counters[3]);
    add_one(simd, sixteens, &mut counters[4..])
}

/// Adds four bits to the two low bits of each counter, and gives the carry.
#[inline(always)]
fn add_four<S: Simd>(simd: S, [a, b, c, d]: Lanes<S, DEPTH>, counters: &mut Low<S>) -> S::Vector {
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

/// Adds one bit to these bits of each counter, and gives the carry.
#[inline(always)]
fn add_one<S: Simd>(simd: S, mut carry: S::Vector, bits: &mut [S::Vector]) -> S::Vector {
    for bit in bits {
        (*bit, carry) = (simd.xor(*bit, carry), simd.and(*bit, carry));
    }
    carry
}

/// Adds some bits to each high counter. The counters grow if they must.
#[inline(always)]
fn add_to_high<S: Simd>(simd: S, bits: [S::Vector; 3], high: &mut Vec<Bytes<S>>) {
    for bit in bits {
        let carry = add_one(simd, bit, high.as_flattened_mut());
        if simd.nonzero_words(carry) != 0 {
            let mut bytes = [simd.splat(0); 8];
            bytes[0] = carry;
            high.push(bytes);
        }
    }
}

/// Gives each lane's byte as a word, in the order of the lanes.
#[inline(always)]
fn by_lane<S: Simd>(simd: S, mut bytes: Bytes<S>) -> [Bytes<S>; 4] {
    transpose(simd, &mut bytes);
    let mut counts = [bytes; 4];
    for (byte, counts) in (0..).zip(&mut counts) {
        for count in counts {
            *count = simd.and(simd.shift_right(*count, 8 * byte), simd.splat(0xff));
        }
    }
    counts
}
