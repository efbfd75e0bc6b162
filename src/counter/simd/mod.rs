//! The vector kernels that the algorithm is written in, once for each instruction set.
//!
//! They are our own because they are few, and must be chosen at run time on stable Rust. `std::simd`
//! is unstable, and a crate for SIMD would add its build to that of `src/main.rs`, for about twenty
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

/// How many words the widest vector has.
pub const MAX_WORDS: usize = 32;

/// An instruction set. Holding a value of the type proves that the CPU has it.
///
/// A vector is seen as *words* of 16 bits, *lanes* of 32 bits, or *blocks* of 128.
/// Vectors come and go through slices, with their bounds checked.
pub trait Simd: Copy + Send + Sync + 'static {
    type Vector: Pod + Send + Sync;

    const LANES: usize = size_of::<Self::Vector>() / size_of::<u32>();
    const WORDS: usize = 2 * Self::LANES;
    /// How many words one shuffle can choose from.
    const WINDOW: usize = Self::WORDS;
    /// Whether the kernels are plain Rust. Counting bits and shuffling then take many instructions.
    const IS_PORTABLE: bool = false;

    /// Runs `work` with this instruction set enabled.
    ///
    /// That holds only for code that is inlined into it, so mark `work`, and whatever of ours it
    /// calls, `#[inline(always)]`. Anything else is still correct, only slow.
    ///
    /// The default serves a set that the whole program is compiled for, as NEON is on 64-bit Arm.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// `lane` in every lane.
    fn splat(self, lane: u32) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds lane by lane, and wraps.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each lane by less than 32 bits.
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Shifts each lane by less than 32 bits.
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Bit `i` is the top bit of lane `i`, as in x86's `movemask`.
    fn move_mask(self, a: Self::Vector) -> u32;
    /// Moves to the front the lanes of `a` whose bit is set in `kept`. The lanes after those may hold anything.
    fn compress(self, a: Self::Vector, kept: u32) -> Self::Vector;

    /// Within each block, takes words from `a` and `b` in turn: first from their low ends, then from their middles.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// The number of set bits of each byte.
    fn count_bits(self, a: Self::Vector) -> Self::Vector;
    /// Adds the two bytes of each word.
    fn add_byte_pairs(self, a: Self::Vector) -> Self::Vector;
    /// Adds word by word, and stops at the greatest value.
    fn add_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Multiplies word by word, and adds the two products of each lane, as x86's `madd` does.
    /// Each word must be below 2^15.
    fn multiply_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Word `i` is `windows[i / WINDOW][offsets[i]]`, for the offsets that `order` was made from.
    fn shuffle(self, windows: [&[u16]; 2], order: Self::Vector) -> Self::Vector;

    /// Hints that `address` will be read soon. Any address will do.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    /// Prepares offsets, each below [`WINDOW`](Self::WINDOW), for [`shuffle`](Self::shuffle).
    #[inline(always)]
    fn order(self, offsets: &[u16; MAX_WORDS]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&offsets[..Self::WORDS]))
    }

    /// The vector that has the lanes of `block(i)` in block `i`.
    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> [u32; 4]) -> Self::Vector {
        let mut blocks = [[0; 4]; MAX_WORDS / 8];
        for (place, lanes) in blocks[..Self::LANES / 4].iter_mut().enumerate() {
            *lanes = block(place);
        }
        self.load(blocks.as_flattened())
    }

    /// The numbers of the set bits of `kept`, as `compress` would give them.
    #[inline(always)]
    fn places(self, kept: u32) -> Self::Vector {
        self.compress(self.load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]), kept)
    }

    /// How many lanes `compress` keeps.
    #[inline(always)]
    fn len_of(self, kept: u32) -> usize {
        // Four bits are looked up in a constant, since the CPU may have no instruction to count them.
        if Self::LANES == 4 {
            (0x4332_3221_3221_2110_u64 >> (4 * (kept % 16))) as usize % 8
        } else {
            kept.count_ones() as usize
        }
    }

    /// The first lanes of `lanes`.
    #[inline(always)]
    fn load(self, lanes: &[u32]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..Self::LANES]))
    }

    /// Overwrites the first lanes of `lanes`.
    #[inline(always)]
    fn store(self, a: Self::Vector, lanes: &mut [u32]) {
        lanes[..Self::LANES].copy_from_slice(bytemuck::cast_slice(&[a]));
    }
}

/// For each of the `SETS` sets of `LANES` lanes, their numbers in order.
pub const fn kept_lanes<const LANES: usize, const SETS: usize>() -> [[u32; LANES]; SETS] {
    let (mut table, mut set) = ([[0; LANES]; SETS], 0);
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

/// Turns each offset of a word into those of its two bytes, for a shuffle of bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub fn byte_order<V: Pod>(offsets: &[u16; MAX_WORDS]) -> V {
    let bytes = offsets.map(|offset| offset * 0x0202 + 0x0100);
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&bytes)[..size_of::<V>()])
}
