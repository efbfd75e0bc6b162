//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Tries the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(12952),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Calls a generic function with each back end that the CPU has as its first argument. The widest
/// portable twin comes too, so that the algorithm is tried at the width of AVX-512 on any CPU.
macro_rules! on_every_backend {
    ($check:ident($($argument:expr),*)) => {
        $check($crate::vector::Portable::<4>, $($argument),*);
        $check($crate::vector::Portable::<16>, $($argument),*);
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(simd) = $crate::vector::Avx2::detect() {
                $check(simd, $($argument),*);
            }
            if let Some(simd) = $crate::vector::Avx512::detect() {
                $check(simd, $($argument),*);
            }
        }
    };
}
pub(crate) use on_every_backend;
