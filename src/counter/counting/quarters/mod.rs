//! Quarters of the board, and placements of queens on them.
//!
//! A quarter is the squares whose rows have one parity and whose columns have one parity. Two
//! quarters make up each colour. They share no row or column, only diagonals.

mod listing;
mod quarter;
#[cfg(test)]
pub mod tests;

pub use listing::{ByColumns, ColumnSets, Listing};
pub use quarter::*;
