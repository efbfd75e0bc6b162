//! The vector kernels that the algorithm is written in, once for each instruction set.
//!
//! They are our own because they are few, and must be chosen at run time on stable Rust. `std::simd`
//! is unstable, and a crate for SIMD would add its build to that of `src/main.rs`, for a dozen
//! kernels of a line or two each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

use bytemuck::Pod;

#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// An instruction set. Holding a value of the type proves that the CPU has it.
///
/// A vector is [`WORDS`](Self::WORDS) words of 32 bits. No kernel touches memory: vectors come and
/// go through slices, with their bounds checked.
pub trait Simd: Copy + Send + Sync {
    type Vector: Pod + Send + Sync;

    const WORDS: usize = size_of::<Self::Vector>() / size_of::<u32>();
    /// A vector's bits. *Lane* `i` is bit `i / WORDS` of word `i % WORDS`.
    const LANES: usize = 32 * Self::WORDS;

    /// Runs `work` with this instruction set enabled.
    ///
    /// That holds only for code that is inlined into it, so mark `work`, and whatever of ours it
    /// calls, `#[inline(always)]`. Anything else is still correct, only slow.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// `word` in every word.
    fn splat(self, word: u32) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds word by word, and wraps.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each word by less than 32 bits.
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Shifts each word by less than 32 bits.
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// All ones in each word that is zero, and zero in the others.
    fn is_zero(self, a: Self::Vector) -> Self::Vector;
    /// The position of the one set bit of each word. Other words give any value.
    fn bit_position(self, a: Self::Vector) -> Self::Vector;
    /// Bit `i` says whether word `i` is not zero.
    fn nonzero_words(self, a: Self::Vector) -> u32;
    /// Moves to the front the words of `a` whose place in `keep` is not zero, and counts them.
    /// The words after those may hold anything.
    fn compress(self, a: Self::Vector, keep: Self::Vector) -> (Self::Vector, usize);

    /// The numbers of the words whose place in `keep` is not zero, as `compress` would give them.
    #[inline(always)]
    fn places(self, keep: Self::Vector) -> (Self::Vector, usize) {
        self.compress(self.load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]), keep)
    }

    /// Adds three bits in every lane, and gives the sum and the carry.
    #[inline(always)]
    fn full_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let odd = self.xor(b, c);
        [self.xor(a, odd), self.or(self.and(b, c), self.and(a, odd))]
    }

    /// The first words of `words`.
    #[inline(always)]
    fn load(self, words: &[u32]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WORDS]))
    }

    /// Overwrites the first words of `words`.
    #[inline(always)]
    fn store(self, a: Self::Vector, words: &mut [u32]) {
        words[..Self::WORDS].copy_from_slice(bytemuck::cast_slice(&[a]));
    }
}

/// For each of the `SETS` sets of `WORDS` words, their numbers in order.
const fn kept_words<const WORDS: usize, const SETS: usize>() -> [[u32; WORDS]; SETS] {
    let (mut table, mut set) = ([[0; WORDS]; SETS], 0);
    while set < SETS {
        let (mut rest, mut count) = (set, 0);
        while rest != 0 {
            table[set][count] = rest.trailing_zeros();
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        set += 1;
    }
    table
}

/// How many of its four low bits `set` has, where no scalar instruction counts them.
#[inline(always)]
fn count_of_four(set: usize) -> usize {
    (0x4332_3221_3221_2110_u64 >> (4 * (set % 16))) as usize % 16
}
