//! Counts a piece of a small board, one *tile* at a time: all the outer sets of columns with some inner ones.
//!
//! Tiles keep the table of cells in the cache, and give idle threads something to take. The quarters in even
//! rows are joined once, for all the leads. Those in odd rows are listed anew for each set of odd rows, and
//! probe the joins.

use super::cells::{Axes, Cells};
use super::clock::{Clock, shared_sum};
use super::lister::Lister;
use super::narrow::Narrowed;
use super::pairs::{Dense, Join};
use super::plan::JoinKind;
use super::vector::Simd;
use crate::counter::definition::board::Parity::{Even, Odd};

/// The weighted number of solutions in `piece`. A tile has about `tile_sets` inner sets.
///
/// The colour with more queens has the outer sets in its even rows, and is counted by `join`.
pub fn count<S: Simd>(
    simd: S,
    piece: &Narrowed,
    join: JoinKind,
    tile_sets: usize,
    clock: &Clock,
) -> u128 {
    let Narrowed { n, fewer, more, .. } = *piece;
    let (leads, [outer, inner]) =
        (piece.rows(Even), [Even, Odd].map(|rows| piece.columns(more.columns(rows))));
    // Rounded up, so that the lanes of all the leads fill whole vectors.
    let lanes = tile_sets * leads.len();
    let width = if 4 * lanes < S::LANES {
        tile_sets
    } else {
        lanes.next_multiple_of(S::LANES) / leads.len()
    };
    let axes = Axes {
        leads: leads.len(),
        outer: outer.len(),
        inner: width.min(inner.len()),
        inner_columns: more.columns(Odd),
    };

    let lister = |colour, rows, columns| Lister::new(simd, n, colour, rows, columns);
    let more_even =
        clock.time(|| Join::new(simd, join, lister(more, Even, outer).list_each(leads), axes));
    let fewer_odd = clock.time(|| lister(fewer, Odd, outer));
    shared_sum(inner, axes.inner, &|sets| {
        let lister = |colour, rows| Lister::new(simd, n, colour, rows, sets);
        let (fewer_even, more_odd) = clock.time(|| {
            (Dense::new(simd, lister(fewer, Even).list_each(leads), axes), lister(more, Odd))
        });
        let over_cells = |odd_rows| {
            let mut cells = Cells::new(axes);
            fewer_even.count_pairs(&fewer_odd.list(odd_rows), &mut cells);
            cells.multiply(
                simd,
                leads,
                outer,
                sets,
                #[inline(always)]
                |lead, a, b| lead.weight(odd_rows, a, b),
            );
            more_even.sum_over_pairs(&more_odd.list(odd_rows), &cells)
        };
        shared_sum(piece.rows(Odd), 1, &|odd_rows| clock.time(|| over_cells(odd_rows[0])))
    })
}
