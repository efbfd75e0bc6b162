//! Counts one piece: the sum, over its cells, of black placements × white placements × weight.
//!
//! A cell says which rows and columns the black queens use. The white ones use all the others, and
//! the colours share no diagonal, so within a cell any black placement goes with any white one.

use super::clock::Clock;
use super::narrow::Narrowed;
use super::plan::Plan;
use super::vector::Simd;
use super::{tiles, words};
use crate::counter::definition::board::MAX_N;
use crate::counter::definition::pieces::Piece;
use crate::counter::definition::symmetry::MAX_WEIGHT;

// The colour with fewer queens has at most half of them, and its two quarters differ by at most one.
// A quarter with k queens has at most k! placements in a cell, so a weighted cell fits in 32 bits.
const _: () = {
    let queens = MAX_N / 2;
    let most_pairs = factorial(queens / 2) * factorial(queens.div_ceil(2));
    assert!(most_pairs * MAX_WEIGHT as u64 <= u32::MAX as u64);
    assert!(
        factorial(queens.div_ceil(2)) < u16::MAX as u64,
        "one key cannot fill a cell of the word join"
    );
};

const fn factorial(k: usize) -> u64 {
    if k == 0 { 1 } else { k as u64 * factorial(k - 1) }
}

/// The weighted number of solutions in `piece`.
pub fn count_piece<S: Simd>(simd: S, piece: Piece, plan: Plan, clock: &Clock) -> u128 {
    match (clock.time(|| Narrowed::new(piece)), plan) {
        (None, _) => 0,
        (Some(piece), Plan::Tiles { join, sets }) => tiles::count(simd, &piece, join, sets, clock),
        (Some(piece), Plan::Words(trees)) => words::piece::count(simd, &piece, trees, clock),
    }
}
