//! Kernels in plain Rust, which the compiler turns into SSE2 or NEON where it can.

use super::Simd;

/// Runs anywhere. The tests also use it at the width of AVX-512.
#[derive(Clone, Copy, Debug)]
pub struct Portable<const WORDS: usize = 4>;

#[inline(always)]
fn zip<const N: usize>(mut a: [u32; N], b: [u32; N], merge: impl Fn(u32, u32) -> u32) -> [u32; N] {
    for (a, b) in a.iter_mut().zip(b) {
        *a = merge(*a, b);
    }
    a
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
        a.map(|word| word << bits)
    }

    #[inline(always)]
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector {
        a.map(|word| word >> bits)
    }

    #[inline(always)]
    fn bit_position(self, a: Self::Vector) -> Self::Vector {
        a.map(u32::trailing_zeros)
    }

    #[inline(always)]
    fn nonzero_words(self, a: Self::Vector) -> u32 {
        (0..WORDS).fold(0, |set, place| set | (u32::from(a[place] != 0) << place))
    }

    #[inline(always)]
    fn compress(self, a: Self::Vector, keep: Self::Vector) -> (Self::Vector, usize) {
        let (mut kept, mut count) = (a, 0);
        for (word, keep) in a.into_iter().zip(keep) {
            kept[count] = word;
            count += usize::from(keep != 0);
        }
        (kept, count)
    }
}
