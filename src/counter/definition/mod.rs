//! What each piece of a count stands for.
//!
//! Journals record pieces by number, so nothing here may ever change its meaning. Nothing here
//! depends on how a piece is counted.

mod board;
mod pieces;
mod rows;
mod symmetry;
#[cfg(test)]
mod tests;

pub use board::Parity::{self, Even, Odd};
pub use board::{Colour, Lines, MAX_N, off_centre, ones, outward_rank};
#[cfg(test)]
pub use pieces::Shape;
pub use pieces::{Piece, Pieces};
pub use rows::Rows;
pub use symmetry::{ClassedLines, Family, MAX_WEIGHT, value};
