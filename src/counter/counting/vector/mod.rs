//! The vector kernels that the algorithm is written in, once for each instruction set.
//!
//! They are our own because they are few, and must be chosen at run time on stable Rust. `std::simd`
//! is unstable, and a crate for SIMD would add its build to that of `src/main.rs`, for a score of
//! kernels of a line or two each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod simd;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
pub use simd::{MAX_HALVES, Simd};
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};
