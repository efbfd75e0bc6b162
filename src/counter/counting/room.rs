//! Rules out lines that put more queens on a colour than its diagonals can hold.

use crate::counter::definition::board::{Lines, off_centre};

/// Whether one colour may have enough diagonals for queens on these rows and columns.
///
/// Its m queens need Σr² + Σc² ≥ m(m² − 1)/3, measured from the centre, as `docs/method.md` proves.
pub const fn has_room(n: usize, rows: Lines, columns: Lines) -> bool {
    let queens = rows.len();
    3 * (spread(n, rows) + spread(n, columns)) >= 4 * (queens.pow(3) - queens)
}

/// The most queens that a colour has room for, on any board up to size `n`.
pub const fn most_queens(n: usize) -> usize {
    if n == 0 {
        return 0;
    }
    let (mut queens, on_smaller) = (n, most_queens(n - 1));
    while queens > on_smaller && !has_room(n, outermost(n, queens), outermost(n, queens)) {
        queens -= 1;
    }
    queens
}

const fn outermost(n: usize, len: usize) -> Lines {
    let (first, last) = (Lines((1 << (len / 2)) - 1), Lines((1 << len.div_ceil(2)) - 1));
    first.with(last.mirrored(n))
}

/// Four times the sum of the squared distances from the centre.
pub const fn spread(n: usize, Lines(mut lines): Lines) -> usize {
    let mut sum = 0;
    while lines != 0 {
        sum += off_centre(n, lines.trailing_zeros() as usize).pow(2);
        lines &= lines - 1;
    }
    sum
}
