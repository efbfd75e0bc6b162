//! Kernels in plain Rust, which the compiler turns into SSE2 or NEON where it can.

use super::{Simd, count_of_four, kept_words};

/// Runs anywhere. The tests also use it at the width of AVX-512.
#[derive(Clone, Copy, Debug)]
pub struct Portable<const WORDS: usize = 4>;

static KEPT_WORDS: [[u32; 4]; 16] = kept_words();

#[inline(always)]
fn zip<const N: usize>(mut a: [u32; N], b: [u32; N], merge: impl Fn(u32, u32) -> u32) -> [u32; N] {
    for (a, b) in a.iter_mut().zip(b) {
        *a = merge(*a, b);
    }
    a
}

/// `array::map` is not inlined in the test profile, which makes the tests far slower.
#[inline(always)]
fn map<const N: usize>(a: [u32; N], change: impl Fn(u32) -> u32) -> [u32; N] {
    zip(a, a, |word, _| change(word))
}

impl<const WORDS: usize> Simd for Portable<WORDS> {
    type Vector = [u32; WORDS];

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Self::Vector {
        [word; WORDS]
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        zip(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        zip(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        zip(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        zip(a, b, u32::wrapping_add)
    }

    #[inline(always)]
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector {
        map(a, |word| word << bits)
    }

    #[inline(always)]
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector {
        map(a, |word| word >> bits)
    }

    #[inline(always)]
    fn is_zero(self, a: Self::Vector) -> Self::Vector {
        map(a, |word| if word == 0 { u32::MAX } else { 0 })
    }

    #[inline(always)]
    fn bit_position(self, a: Self::Vector) -> Self::Vector {
        // SSE2 cannot count zeros, but it converts. Modulo 32, the exponent is the position less one.
        let exponent =
            |word: u32| (word.cast_signed() as f32).to_bits() >> (f32::MANTISSA_DIGITS - 1);
        map(a, |word| (exponent(word) + 1) % 32)
    }

    #[inline(always)]
    fn nonzero_words(self, a: Self::Vector) -> u32 {
        (0..WORDS).fold(0, |set, place| set | (u32::from(a[place] != 0) << place))
    }

    #[inline(always)]
    fn compress(self, a: Self::Vector, keep: Self::Vector) -> (Self::Vector, usize) {
        let (places, count) = self.places(keep);
        // SSE2 has no shuffle that is chosen at run time. So try each distance that a word can move.
        let mut kept = [0; WORDS];
        for distance in 0..WORDS {
            for (to, kept) in kept.iter_mut().enumerate() {
                let from = (to + distance) % WORDS;
                *kept |= a[from] & if places[to] == from as u32 { u32::MAX } else { 0 };
            }
        }
        (kept, count)
    }

    #[inline(always)]
    fn places(self, keep: Self::Vector) -> (Self::Vector, usize) {
        let (kept, mut places, mut count) = (self.nonzero_words(keep), [0; WORDS], 0);
        for first in (0..WORDS as u32).step_by(4) {
            let four = (kept >> first) as usize % 16;
            places[count..count + 4].copy_from_slice(&map(KEPT_WORDS[four], |place| first + place));
            count += count_of_four(four);
        }
        (places, count)
    }
}
