//! Tests an answer on a case. `nqueens-judge` and the test harness share this code.
//!
//! An answer goes one way: a file → its [`source`] → a built [`answer`] → a [`program`] → a [`verdict`].
//! [`judges`] and [`languages`] are the tables that each step reads.

pub mod answer;
pub mod board;
pub mod case;
pub mod choice;
pub mod cleanup;
pub mod code;
mod error;
pub mod excerpt;
mod executable;
pub mod explain;
pub mod failure;
pub mod folders;
pub mod grade;
pub mod judges;
pub mod languages;
pub mod layout;
pub mod path_clues;
pub mod process;
pub mod program;
pub mod project;
pub mod source;
pub mod suite;
pub mod tool;
pub mod toolchain;
pub mod verdict;

pub use error::Error;
