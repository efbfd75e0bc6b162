//! Kernels for AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m512i, _mm512_add_epi32, _mm512_adds_epu16, _mm512_and_si512, _mm512_cmplt_epi32_mask,
    _mm512_madd_epi16, _mm512_maddubs_epi16, _mm512_mask_compress_epi32, _mm512_permutex2var_epi16,
    _mm512_popcnt_epi8, _mm512_set1_epi32, _mm512_shuffle_epi8, _mm512_sllv_epi32,
    _mm512_srli_epi16, _mm512_srlv_epi32, _mm512_unpackhi_epi16, _mm512_unpacklo_epi16,
    _mm512_xor_si512,
};

use super::Simd;
use super::avx2::{Avx2, BITS_OF_NIBBLES};

/// Proof that the CPU has AVX-512F, AVX-512BW, and all else that `run` enables.
///
/// With `COUNTS_BITS` it also has AVX-512BITALG, which Skylake and Cascade Lake lack.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const COUNTS_BITS: bool>(Avx2);

impl<const COUNTS_BITS: bool> Avx512<COUNTS_BITS> {
    pub fn detect() -> Option<Self> {
        // Enabling AVX-512F lets the compiler use AVX2, FMA and F16C too.
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && (!COUNTS_BITS || is_x86_feature_detected!("avx512bitalg"))
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c");
        Avx2::detect().filter(|_| is_present).map(Self)
    }
}

impl<const COUNTS_BITS: bool> Simd for Avx512<COUNTS_BITS> {
    type Vector = __m512i;

    /// One shuffle chooses from two vectors.
    const WINDOW: usize = 2 * Self::WORDS;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512bitalg,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_bitalg<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has every feature that the chosen function enables.
        unsafe { if COUNTS_BITS { with_bitalg(work) } else { enabled(work) } }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        self.0.prefetch(address);
    }

    #[inline(always)]
    fn splat(self, lane: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_set1_epi32(lane.cast_signed()) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_sllv_epi32(a, self.splat(bits % 32)) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn move_mask(self, a: __m512i) -> u32 {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_cmplt_epi32_mask(a, self.splat(0)).into() }
    }

    #[inline(always)]
    fn compress(self, a: __m512i, kept: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_mask_compress_epi32(a, kept as u16, a) }
    }

    #[inline(always)]
    fn count_bits(self, a: __m512i) -> __m512i {
        if COUNTS_BITS {
            // SAFETY: `self` proves that the CPU has AVX-512BITALG, since `COUNTS_BITS` is set.
            return unsafe { _mm512_popcnt_epi8(a) };
        }
        let counts = bytemuck::must_cast([BITS_OF_NIBBLES; 4]);
        let low = self.splat(0x0f0f_0f0f);
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        let high = unsafe { _mm512_shuffle_epi8(counts, self.and(_mm512_srli_epi16::<4>(a), low)) };
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { self.add(_mm512_shuffle_epi8(counts, self.and(a, low)), high) }
    }

    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)] }
    }

    #[inline(always)]
    fn add_byte_pairs(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_maddubs_epi16(a, self.splat(0x0101_0101)) }
    }

    #[inline(always)]
    fn add_saturating(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_adds_epu16(a, b) }
    }

    #[inline(always)]
    fn multiply_add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_madd_epi16(a, b) }
    }

    #[inline(always)]
    fn shuffle(self, windows: [&[u16]; 2], order: __m512i) -> __m512i {
        let [low, high] = bytemuck::must_cast(*windows[0].first_chunk::<64>().unwrap());
        // SAFETY: `self` proves that the CPU has AVX-512F and AVX-512BW.
        unsafe { _mm512_permutex2var_epi16(low, order, high) }
    }
}
