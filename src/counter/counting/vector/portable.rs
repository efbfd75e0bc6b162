//! Kernels in plain Rust, which the compiler turns into SSE2 or NEON where it can.

use super::simd::{MAX_HALVES, Simd, kept_words};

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

#[inline(always)]
fn halves<const N: usize>(a: [u32; N]) -> [u16; MAX_HALVES] {
    let mut halves = [0; MAX_HALVES];
    halves[..2 * N].copy_from_slice(bytemuck::cast_slice(&a));
    halves
}

#[inline(always)]
fn from_halves<const N: usize>(half: impl Fn(usize) -> u16) -> [u32; N] {
    let mut words = [0; N];
    for (place, own) in bytemuck::cast_slice_mut::<_, u16>(&mut words).iter_mut().enumerate() {
        *own = half(place);
    }
    words
}

impl<const WORDS: usize> Simd for Portable<WORDS> {
    type Vector = [u32; WORDS];

    const IS_PORTABLE: bool = true;
    /// At the width of AVX-512, it has that back end's window too.
    const WINDOW: usize = if WORDS == 16 { 2 * Self::HALVES } else { Self::HALVES };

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
    fn top_bits(self, a: Self::Vector) -> u32 {
        (0..WORDS).fold(0, |set, place| set | (a[place] >> 31 << place))
    }

    #[inline(always)]
    fn compress(self, a: Self::Vector, kept: u32) -> Self::Vector {
        let (places, mut words) = (self.places(kept), [0; WORDS]);
        // SSE2 has no shuffle that is chosen at run time. So try each distance that a word can move.
        for distance in 0..WORDS {
            for (to, word) in words.iter_mut().enumerate() {
                let from = (to + distance) % WORDS;
                *word |= a[from] & if places[to] == from as u32 { u32::MAX } else { 0 };
            }
        }
        words
    }

    #[inline(always)]
    fn places(self, kept: u32) -> Self::Vector {
        let (mut places, mut count) = ([0; WORDS], 0);
        for first in (0..WORDS as u32).step_by(4) {
            let four = (kept >> first) % 16;
            places[count..count + 4]
                .copy_from_slice(&map(KEPT_WORDS[four as usize], |place| first + place));
            count += four.count_ones() as usize;
        }
        places
    }

    #[inline(always)]
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let (a, b) = (halves(a), halves(b));
        [
            from_halves(
                #[inline(always)]
                |half| [a, b][half % 2][half / 8 * 8 + half % 8 / 2],
            ),
            from_halves(
                #[inline(always)]
                |half| [a, b][half % 2][half / 8 * 8 + half % 8 / 2 + 4],
            ),
        ]
    }

    #[inline(always)]
    fn count_bits(self, a: Self::Vector) -> Self::Vector {
        map(a, |bits| {
            let twos = bits - (bits >> 1 & 0x5555_5555);
            let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
            (fours + (fours >> 4)) & 0x0f0f_0f0f
        })
    }

    #[inline(always)]
    fn add_byte_pairs(self, a: Self::Vector) -> Self::Vector {
        map(a, |bytes| (bytes & 0x00ff_00ff) + (bytes >> 8 & 0x00ff_00ff))
    }

    #[inline(always)]
    fn add_saturating(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (a, b) = (halves(a), halves(b));
        from_halves(
            #[inline(always)]
            |half| a[half].saturating_add(b[half]),
        )
    }

    #[inline(always)]
    fn multiply_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (mut sums, a, b) = (a, halves(a), halves(b));
        // As signed numbers, SSE2 has one instruction for this.
        let product =
            |half: usize| i32::from(a[half].cast_signed()) * i32::from(b[half].cast_signed());
        for (word, sum) in sums.iter_mut().enumerate() {
            *sum = product(2 * word).wrapping_add(product(2 * word + 1)).cast_unsigned();
        }
        sums
    }

    #[inline(always)]
    fn pick(self, windows: [&[u16]; 2], order: Self::Vector) -> Self::Vector {
        let (window, offsets) = (&windows[0][..Self::WINDOW], halves(order));
        from_halves(
            #[inline(always)]
            |half| window[usize::from(offsets[half]) % Self::WINDOW],
        )
    }
}
