//! Kernels for AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm256_add_epi32, _mm256_adds_epu16, _mm256_and_si256,
    _mm256_castsi256_ps, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_movemask_ps,
    _mm256_permutevar8x32_epi32, _mm256_set_m128i, _mm256_set1_epi32, _mm256_shuffle_epi8,
    _mm256_sllv_epi32, _mm256_srli_epi16, _mm256_srlv_epi32, _mm256_unpackhi_epi16,
    _mm256_unpacklo_epi16, _mm256_xor_si256,
};

use bytemuck::must_cast;

use super::{MAX_WORDS, Simd};

/// In each byte, how many bits its number has.
pub(super) const BITS_OF_NIBBLES: [u32; 4] = [0x0201_0100, 0x0302_0201, 0x0302_0201, 0x0403_0302];

/// Proof that the CPU has AVX2, and the bit instructions that `run` also enables.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        // Enabling AVX2 lets the compiler use each earlier extension too.
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("avx")
            && is_x86_feature_detected!("sse4.2")
            && is_x86_feature_detected!("sse4.1")
            && is_x86_feature_detected!("ssse3")
            && is_x86_feature_detected!("sse3")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }
}

/// For each set of lanes, their numbers in order. AVX2 has no instruction to compress.
static KEPT_LANES: [__m256i; 256] = must_cast(super::kept_lanes::<8, 256>());

impl Simd for Avx2 {
    type Vector = __m256i;

    /// A shuffle of bytes stays within its block.
    const WINDOW: usize = 8;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has every feature enabled above.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        // SAFETY: every x86-64 CPU has this instruction, and it never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    fn places(self, kept: u32) -> __m256i {
        KEPT_LANES[kept as usize % 256]
    }

    #[inline(always)]
    fn order(self, offsets: &[u16; MAX_WORDS]) -> __m256i {
        super::byte_order(offsets)
    }

    #[inline(always)]
    fn splat(self, lane: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_set1_epi32(lane.cast_signed()) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_sllv_epi32(a, self.splat(bits % 32)) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn move_mask(self, a: __m256i) -> u32 {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(a)).cast_unsigned() }
    }

    #[inline(always)]
    fn compress(self, a: __m256i, kept: u32) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_permutevar8x32_epi32(a, self.places(kept)) }
    }

    #[inline(always)]
    fn count_bits(self, a: __m256i) -> __m256i {
        let counts = must_cast([BITS_OF_NIBBLES; 2]);
        let low = self.splat(0x0f0f_0f0f);
        // SAFETY: `self` proves that the CPU has AVX2.
        let high = unsafe { _mm256_shuffle_epi8(counts, self.and(_mm256_srli_epi16::<4>(a), low)) };
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { self.add(_mm256_shuffle_epi8(counts, self.and(a, low)), high) }
    }

    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)] }
    }

    #[inline(always)]
    fn add_byte_pairs(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_maddubs_epi16(a, self.splat(0x0101_0101)) }
    }

    #[inline(always)]
    fn add_saturating(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_adds_epu16(a, b) }
    }

    #[inline(always)]
    fn multiply_add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_madd_epi16(a, b) }
    }

    #[inline(always)]
    fn shuffle(self, windows: [&[u16]; 2], order: __m256i) -> __m256i {
        let block = |window: &[u16]| must_cast(*window.first_chunk::<8>().unwrap());
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            _mm256_shuffle_epi8(_mm256_set_m128i(block(windows[1]), block(windows[0])), order)
        }
    }

    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> [u32; 4]) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_set_m128i(must_cast(block(1)), must_cast(block(0))) }
    }
}
