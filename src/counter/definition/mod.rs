//! What each piece of a count stands for.
//!
//! Journals record pieces by number, so nothing here may ever change its meaning. Nothing here
//! depends on how a piece is counted.

pub mod board;
pub mod pieces;
pub mod rows;
pub mod symmetry;
#[cfg(test)]
mod tests;
