//! Counts one piece: the sum, over its cells, of black placements × white placements × weight.
//!
//! A cell says which rows and columns the black queens use. The white ones use all the others, and
//! the colours share no diagonal, so within a cell any black placement goes with any white one.

use rayon::prelude::*;

use super::cells::Cells;
use super::clock::Clock;
use super::narrow::Narrowed;
use super::parts;
use super::plan::Plan;
use super::tile::{Inner, Outer, Tiling};
use super::vector::Simd;
use crate::counter::definition::board::MAX_N;
use crate::counter::definition::pieces::Piece;
use crate::counter::definition::symmetry::{ClassedLines, MAX_WEIGHT};

// The colour with fewer queens has at most half of them, and its two quarters differ by at most one.
// A quarter with k queens has at most k! placements in a cell, so a weighted cell fits in 32 bits.
const _: () = {
    let queens = MAX_N / 2;
    let most_pairs = factorial(queens / 2) * factorial(queens.div_ceil(2));
    assert!(most_pairs * MAX_WEIGHT as u64 <= u32::MAX as u64);
};

const fn factorial(k: usize) -> u64 {
    if k == 0 { 1 } else { k as u64 * factorial(k - 1) }
}

/// The weighted number of solutions in `piece`.
pub fn count_piece<S: Simd>(simd: S, piece: Piece, plan: Plan, clock: &Clock) -> u128 {
    let Some(piece) = &clock.time(|| Narrowed::new(piece)) else {
        return 0;
    };
    // Σ fewer × weight × more, over the cells of one tile that have these odd rows.
    let over_cells = |outer: &Outer<S>, inner: &Inner<S>, odd| {
        let mut cells = Cells::new(outer.axes);
        inner.fewer_even.count_pairs(&outer.fewer_odd.list(odd), &mut cells);
        cells.multiply(
            simd,
            &piece.leads,
            outer.sets,
            inner.sets,
            #[inline(always)]
            |lead, a, b| lead.weight(odd, a, b),
        );
        let batches = inner.more_odd.batches(odd, plan.probes_listed_at_once);
        batches.map(|probes| outer.more_even.sum_over_pairs(&probes, &cells)).sum()
    };

    let (tiling, mut total) = (Tiling { simd, piece, plan }, 0);
    // One at a time, since each may take as much memory as a piece should.
    for part in &clock.time(|| parts::split(simd, piece, plan)) {
        let outer = clock.time(|| tiling.outer(part));
        total += shared_sum(&piece.inner, outer.axes.inner, &|sets| {
            let inner = clock.time(|| tiling.inner(sets, outer.axes));
            shared_sum(&piece.odd_rows, 1, &|odd| clock.time(|| over_cells(&outer, &inner, odd[0])))
        });
    }
    total
}

/// Sums `term` over `sets`, `len` at a time. Idle threads take some of the terms.
fn shared_sum(
    sets: &[ClassedLines],
    len: usize,
    term: &(dyn Fn(&[ClassedLines]) -> u128 + Sync),
) -> u128 {
    sets.par_chunks(len).with_max_len(1).map(term).sum()
}
