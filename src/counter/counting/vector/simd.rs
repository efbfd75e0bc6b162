//! What each instruction set must be able to do.

use bytemuck::Pod;

/// How many halves the widest vector has.
pub const MAX_HALVES: usize = 32;

/// An instruction set. Holding a value of the type proves that the CPU has it.
///
/// A vector is [`WORDS`](Self::WORDS) words of 32 bits. A *half* has 16 bits, and a *block* has 128.
/// Vectors come and go through slices, with their bounds checked.
pub trait Simd: Copy + Send + Sync {
    type Vector: Pod + Send + Sync;

    const WORDS: usize = size_of::<Self::Vector>() / size_of::<u32>();
    const HALVES: usize = 2 * Self::WORDS;
    /// How many halves one shuffle can choose from.
    const WINDOW: usize = Self::HALVES;
    /// Whether the kernels are plain Rust. Counting bits and shuffling then take many instructions.
    const IS_PORTABLE: bool = false;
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
    /// The position of the one set bit of each word. Other words give any value.
    fn bit_position(self, a: Self::Vector) -> Self::Vector;
    /// Bit `i` says whether word `i` is not zero.
    fn nonzero_words(self, a: Self::Vector) -> u32;
    /// Bit `i` is the top bit of word `i`.
    fn top_bits(self, a: Self::Vector) -> u32;
    /// Moves to the front the words of `a` whose bit is set in `kept`. The words after those may hold anything.
    fn compress(self, a: Self::Vector, kept: u32) -> Self::Vector;

    /// Within each block, takes halves from `a` and `b` in turn: first from their low ends, then from their middles.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// The number of set bits of each byte.
    fn count_bits(self, a: Self::Vector) -> Self::Vector;
    /// Adds the two bytes of each half.
    fn add_byte_pairs(self, a: Self::Vector) -> Self::Vector;
    /// Adds half by half, and stops at the greatest value.
    fn add_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Multiplies half by half, and adds the two products of each word. Each half must be below 2^15.
    fn multiply_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Half `i` is `windows[i / WINDOW][offsets[i]]`, for the offsets that `order` was made from.
    fn pick(self, windows: [&[u16]; 2], order: Self::Vector) -> Self::Vector;

    /// Hints that `address` will be read soon. Any address will do.
    #[inline(always)]
    fn prefetch<T>(self, _address: *const T) {}

    /// Prepares offsets, each below [`WINDOW`](Self::WINDOW), for [`pick`](Self::pick).
    #[inline(always)]
    fn order(self, offsets: &[u16; MAX_HALVES]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&offsets[..Self::HALVES]))
    }

    /// The vector that has the words of `block(i)` in block `i`.
    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> [u32; 4]) -> Self::Vector {
        let mut blocks = [[0; 4]; MAX_HALVES / 8];
        for (place, words) in blocks[..Self::WORDS / 4].iter_mut().enumerate() {
            *words = block(place);
        }
        self.load(blocks.as_flattened())
    }

    /// The numbers of the set bits of `kept`, as `compress` would give them.
    #[inline(always)]
    fn places(self, kept: u32) -> Self::Vector {
        self.compress(self.load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]), kept)
    }

    /// How many words `compress` keeps.
    #[inline(always)]
    fn len_of(self, kept: u32) -> usize {
        // Four bits are looked up in a constant, since the CPU may have no instruction to count them.
        if Self::WORDS == 4 {
            (0x4332_3221_3221_2110_u64 >> (4 * (kept % 16))) as usize % 8
        } else {
            kept.count_ones() as usize
        }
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
pub const fn kept_words<const WORDS: usize, const SETS: usize>() -> [[u32; WORDS]; SETS] {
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

/// Turns each offset of a half into those of its two bytes, for a shuffle of bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub fn byte_order<V: Pod>(offsets: &[u16; MAX_HALVES]) -> V {
    let bytes = offsets.map(|offset| offset * 0x0202 + 0x0100);
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&bytes)[..size_of::<V>()])
}
