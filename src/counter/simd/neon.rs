//! Kernels for NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::{
    uint8x16_t, uint32x4_t, vaddq_u32, vaddvq_u32, vandq_u32, vcltzq_s32, vcntq_u8, vdupq_n_s32,
    vdupq_n_u32, veorq_u32, vget_low_u16, vmull_high_u16, vmull_u16, vpaddlq_u8, vpaddq_u32,
    vqaddq_u16, vqtbl1q_u8, vreinterpretq_s32_u32, vshlq_u32, vzip1q_u16, vzip2q_u16,
};

use bytemuck::must_cast;

use super::{MAX_WORDS, Simd};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        // The table below has the bytes of a lane from the lowest.
        let is_present =
            cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon");
        is_present.then_some(Self(()))
    }
}

/// For each set of lanes, the numbers of their bytes in order. NEON has no instruction to compress.
static KEPT_BYTES: [uint8x16_t; 16] = {
    let mut table = super::kept_lanes::<4, 16>();
    let mut place = 0;
    while place < 4 * 16 {
        let lane = &mut table[place / 4][place % 4];
        *lane = *lane * 0x0404_0404 + 0x0302_0100;
        place += 1;
    }
    must_cast(table)
};

impl Simd for Neon {
    type Vector = uint32x4_t;

    #[inline(always)]
    fn order(self, offsets: &[u16; MAX_WORDS]) -> uint32x4_t {
        super::byte_order(offsets)
    }

    #[inline(always)]
    fn splat(self, lane: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vdupq_n_u32(lane) }
    }

    #[inline(always)]
    fn and(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vandq_u32(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { veorq_u32(a, b) }
    }

    #[inline(always)]
    fn add(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vaddq_u32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: uint32x4_t, bits: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vshlq_u32(a, vdupq_n_s32(bits.cast_signed())) }
    }

    #[inline(always)]
    fn shift_right(self, a: uint32x4_t, bits: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vshlq_u32(a, vdupq_n_s32(-bits.cast_signed())) }
    }

    #[inline(always)]
    fn move_mask(self, a: uint32x4_t) -> u32 {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe {
            vaddvq_u32(self.and(vcltzq_s32(vreinterpretq_s32_u32(a)), self.load(&[1, 2, 4, 8])))
        }
    }

    #[inline(always)]
    fn compress(self, a: uint32x4_t, kept: u32) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { must_cast(vqtbl1q_u8(must_cast(a), KEPT_BYTES[kept as usize % 16])) }
    }

    #[inline(always)]
    fn interleave(self, a: uint32x4_t, b: uint32x4_t) -> [uint32x4_t; 2] {
        let (a, b) = (must_cast(a), must_cast(b));
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { must_cast([vzip1q_u16(a, b), vzip2q_u16(a, b)]) }
    }

    #[inline(always)]
    fn count_bits(self, a: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { must_cast(vcntq_u8(must_cast(a))) }
    }

    #[inline(always)]
    fn add_byte_pairs(self, a: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { must_cast(vpaddlq_u8(must_cast(a))) }
    }

    #[inline(always)]
    fn add_saturating(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { must_cast(vqaddq_u16(must_cast(a), must_cast(b))) }
    }

    #[inline(always)]
    fn multiply_add(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        let (a, b) = (must_cast(a), must_cast(b));
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { vpaddq_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b)) }
    }

    #[inline(always)]
    fn shuffle(self, windows: [&[u16]; 2], order: uint32x4_t) -> uint32x4_t {
        let window = must_cast(*windows[0].first_chunk::<8>().unwrap());
        // SAFETY: `self` proves that the CPU has NEON.
        unsafe { must_cast(vqtbl1q_u8(window, must_cast(order))) }
    }
}
