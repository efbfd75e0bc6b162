//! Tests an answer as its site would. `nqueens-judge` and the tests of `examples/` share this code.
//!
//! [`grade`] takes a file through these steps:
//!
//! 1. [`detect`] says which problem it answers.
//! 2. [`source`] makes the files to build, and [`compile`] builds them.
//! 3. `attempt` goes through the cases: [`run`] runs each, and [`verdict`] compares the output.
//! 4. [`hints`] explains a failure, and [`review`] adds the edits, notes and doubts.
//!
//! [`problems`], [`languages`] and [`cases`] are the data that the steps read.

mod attempt;
pub mod cases;
pub mod compile;
pub mod detect;
pub mod error;
pub mod excerpt;
mod files;
pub mod grade;
mod growth;
pub mod hints;
pub mod languages;
pub mod problems;
pub mod review;
pub mod run;
pub mod source;
pub mod verdict;
