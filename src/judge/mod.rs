//! Tests an answer as its site would. `nqueens-judge` and the tests of `examples/` share this code.
//!
//! [`grade`] takes a file through these steps:
//!
//! 1. [`detect`] says which problem it answers.
//! 2. [`source`] makes the files to build, and [`compile`] builds them.
//! 3. [`run`] runs each case, and [`verdict`] compares the output.
//! 4. [`hints`] explains a failure.
//!
//! [`problems`], [`languages`] and [`cases`] are the data that the steps read. Each module below imports only from
//! the groups that follow its own.

pub mod grade;

pub mod detect;
pub mod hints;
pub mod review;

mod attempt;

pub mod compile;
mod growth;

pub mod verdict;

pub mod run;
pub mod source;

pub mod cases;

mod files;

pub mod error;

pub mod excerpt;
pub mod problems;

pub mod languages;
