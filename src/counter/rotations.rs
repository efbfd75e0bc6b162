//! Counts the solutions that a rotation leaves unchanged, by backtracking over half the board.

use rayon::prelude::*;

use crate::definition::board::MAX_N;
use crate::definition::board::ones;

/// How many threads [`kept_by_symmetries`] can keep busy. Below 20 it takes only milliseconds.
pub fn tasks(n: usize) -> usize {
    if n < 20 { 1 } else { n * n / 2 }
}

/// The sum, over the seven symmetries that move the board, of the solutions that each keeps.
pub fn kept_by_symmetries(n: usize) -> u64 {
    if n == 1 {
        return 7;
    }
    // On a larger board no reflection keeps a solution: a queen would attack its own image.
    let (start, row) = (Board::new(n), n / 2 - 1);
    let left_half = ones(start.free(row)).filter(|&column| column < n / 2);
    let firsts: Vec<_> = left_half.map(|column| start.with_pair(row, column)).collect();
    2 * firsts.par_iter().map(|board| board.complete_in_parallel(row)).sum::<u64>()
}

/// A partial solution that a half turn leaves unchanged.
#[derive(Clone, Copy)]
struct Board {
    n: usize,
    /// The column of each row's queen.
    queens: [u8; MAX_N],
    unused_columns: u32,
    /// By `column + row`.
    rising: u64,
    /// By `column + n - 1 - row`.
    falling: u64,
}

impl Board {
    /// An odd board has a queen in the centre. On any board, a queen on one of the two long
    /// diagonals would attack its own image.
    fn new(n: usize) -> Self {
        Self {
            n,
            queens: [(n / 2) as u8; MAX_N],
            unused_columns: ((1 << n) - 1) ^ ((n as u32 % 2) << (n / 2)),
            rising: 1 << (n - 1),
            falling: 1 << (n - 1),
        }
    }

    fn free(&self, row: usize) -> u32 {
        let attacked = (self.rising >> row) | (self.falling >> (self.n - 1 - row));
        self.unused_columns & !attacked as u32
    }

    /// Adds a queen and its image.
    fn with_pair(mut self, row: usize, column: usize) -> Self {
        let last = self.n - 1;
        for (row, column) in [(row, column), (last - row, last - column)] {
            self.queens[row] = column as u8;
            self.unused_columns ^= 1 << column;
            self.rising |= 1 << (column + row);
            self.falling |= 1 << (column + last - row);
        }
        self
    }

    /// The first row alone would make too few tasks for a large machine.
    fn complete_in_parallel(&self, rows: usize) -> u64 {
        let Some(row) = rows.checked_sub(1) else {
            return self.complete(0);
        };
        let columns: Vec<_> = ones(self.free(row)).collect();
        columns.par_iter().map(|&column| self.with_pair(row, column).complete(row)).sum()
    }

    /// Fills the first `rows` rows. Each solution counts once for each rotation that keeps it.
    fn complete(&self, rows: usize) -> u64 {
        let Some(row) = rows.checked_sub(1) else {
            let turned = |row: usize| usize::from(self.queens[usize::from(self.queens[row])]);
            let quarter_turn_keeps = (0..self.n).all(|row| turned(row) == self.n - 1 - row);
            return if quarter_turn_keeps { 3 } else { 1 };
        };
        ones(self.free(row)).map(|column| self.with_pair(row, column).complete(row)).sum()
    }
}
