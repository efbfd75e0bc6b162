//! Kernels for AVX-512. They need only its foundation and its conflict detection, which every CPU
//! with AVX-512 has.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Avx2, Simd};

/// Proof that the CPU has AVX-512F, AVX-512CD, and all else that `run` enables.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        // Enabling AVX-512F lets the compiler use AVX2, FMA and F16C too.
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c")
            && Avx2::detect().is_some();
        is_present.then_some(Self(()))
    }
}

impl Simd for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512cd,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has every feature enabled above.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, word: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_set1_epi32(word.cast_signed()) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_sllv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn is_zero(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_maskz_set1_epi32(_mm512_testn_epi32_mask(a, a), -1) }
    }

    #[inline(always)]
    fn nonzero_words(self, a: __m512i) -> u32 {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_test_epi32_mask(a, a).into() }
    }

    #[inline(always)]
    fn bit_position(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512CD.
        unsafe { self.xor(_mm512_lzcnt_epi32(a), self.splat(31)) }
    }

    #[inline(always)]
    fn compress(self, a: __m512i, keep: __m512i) -> (__m512i, usize) {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe {
            let kept = _mm512_test_epi32_mask(keep, keep);
            (_mm512_mask_compress_epi32(a, kept, a), kept.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn full_add(self, a: __m512i, b: __m512i, c: __m512i) -> [__m512i; 2] {
        // Truth tables over three bits.
        const ODD: i32 = 0b1001_0110;
        const CARRY_FROM_SUM: i32 = 0b1101_0100;
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe {
            // The instruction overwrites an input. Taking the carry from the sum saves a copy of `a`.
            let sum = _mm512_ternarylogic_epi32::<ODD>(a, b, c);
            [sum, _mm512_ternarylogic_epi32::<CARRY_FROM_SUM>(b, c, sum)]
        }
    }
}
