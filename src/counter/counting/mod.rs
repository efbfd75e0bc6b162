//! How a piece is counted. Any of this may change, so long as no piece's count does.
//!
//! The data flows one way: a piece → keys of [`quarters`] → disjoint [`pairs`] → weighted [`sum`].

mod bits;
mod cells;
pub mod clock;
mod lister;
mod narrow;
mod pairs;
pub mod plan;
mod quarters;
mod room;
pub mod sum;
#[cfg(test)]
mod tests;
mod tiles;
pub mod vector;
mod words;
