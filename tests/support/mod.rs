//! What the tests of the harness and of the judge share: small projects that are wrong on purpose.

pub mod cache;
mod scratch;

use std::path::{Path, PathBuf};

use nqueens::judge::problems::BAEKJOON;

pub use scratch::Scratch;

pub const MISBEHAVE: &str = "tests/support/misbehave.rs";

/// The program that does what each input tells it to.
pub fn misbehave() -> PathBuf {
    cache::program(Path::new(MISBEHAVE), &BAEKJOON).unwrap().executable
}
