//! The search that learners write, with each thing that may be wrong in it.

use std::array;
use std::collections::HashMap;

/// The largest board that the model takes.
pub const MAX_N: usize = 15;

/// For each row, some of its columns, as bits.
pub type Squares = [u16; MAX_N + 1];

/// Which earlier queens a search tests one kind of line against.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Test {
    #[default]
    Always,
    Never,
    RowBefore,
    FirstRow,
}

/// How a search tells that two queens share a diagonal.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Diagonals {
    #[default]
    Right,
    /// The diagonals that run down to the right are numbered `abs(row - column)`.
    Absolute,
    /// Those diagonals are numbered `row - column + n - 1` plus this shift, and are marked in the
    /// array of the other direction.
    Shared(usize),
    /// The search looks for a slope of 1, by an integer division of the columns by the rows.
    Slope,
    /// The search looks for a slope of 1, by an integer division of the rows by the columns.
    InverseSlope,
}

/// Which rows the search fills.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rows {
    #[default]
    All,
    StopsEarly,
    StartsLate,
    /// The search starts one row late, and the first 0 of its array passes for a queen in the
    /// corner.
    StartsLateAfterCorner,
}

/// Which columns the first row tries.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum FirstRow {
    #[default]
    All,
    Left,
    LeftAndMiddle,
}

/// A learner's search, with any mistakes in it. The default has none.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Backtracking {
    /// The tests of columns, of diagonals that run down to the left, and of those that run down to
    /// the right.
    pub tests: [Test; 3],
    pub diagonals: Diagonals,
    pub rows: Rows,
    pub extra_columns: isize,
    pub first_row: FirstRow,
    /// Whether taking a queen back frees all that it attacked, even where another queen attacks too.
    pub frees_too_much: bool,
}

impl Backtracking {
    /// The count that this search gives. `None` if it would take more `steps` than are left.
    pub fn count(&self, n: usize, blocked: &Squares, steps: &mut u64) -> Option<u64> {
        let columns = |row| match (row, self.rows, self.first_row) {
            (0, Rows::StartsLateAfterCorner, _) => 1,
            (0, _, FirstRow::Left) => n / 2,
            (0, _, FirstRow::LeftAndMiddle) => n.div_ceil(2),
            _ => n.saturating_add_signed(self.extra_columns),
        };
        let first = usize::from(self.rows == Rows::StartsLate);
        let end = n - usize::from(self.rows == Rows::StopsEarly);
        let queen = |row, column| {
            let in_row = |later| {
                let attacked =
                    (0..columns(later)).filter(|&it| self.attacks(n, (row, column), (later, it)));
                attacked.map(|it| 1 << it).sum()
            };
            let attacks =
                array::from_fn(|later| if row < later && later < end { in_row(later) } else { 0 });
            Queen { column, attacks: bytemuck::must_cast::<Squares, _>(attacks) }
        };
        let queens = |row: usize| {
            let free = (0..columns(row)).filter(|column| blocked[row] >> column & 1 == 0);
            free.map(|column| queen(row, column)).collect()
        };
        let mut walk = Walk {
            rows: &(0..end).map(queens).collect::<Vec<_>>(),
            attacked: [0; 2],
            frees_too_much: self.frees_too_much,
            // With a weak test, many partial boards attack the same squares. Counting them once makes even N! quick.
            known: (self.tests != [Test::Always; 3] && !self.frees_too_much).then(HashMap::new),
            steps,
        };
        walk.count(first)
    }

    /// Whether the search finds that a queen attacks a square of a later row.
    fn attacks(&self, n: usize, queen: (usize, usize), square: (usize, usize)) -> bool {
        let rows = square.0 - queen.0;
        let columns = square.1.abs_diff(queen.1);
        let rising = |(row, column): (usize, usize)| row + column;
        let falling = |(row, column): (usize, usize)| match self.diagonals {
            Diagonals::Absolute => row.abs_diff(column),
            Diagonals::Shared(shift) => (n + shift + row - column).wrapping_sub(1),
            _ => n + row - column,
        };
        let is_on_diagonal = match self.diagonals {
            Diagonals::Shared(_) => {
                rising(queen) == falling(square) || falling(queen) == rising(square)
            }
            Diagonals::Slope => columns / rows == 1,
            Diagonals::InverseSlope => rows.checked_div(columns) == Some(1),
            _ => false,
        };
        let shares = [
            columns == 0,
            is_on_diagonal || rising(queen) == rising(square),
            falling(queen) == falling(square),
        ];
        shares.into_iter().zip(self.tests).any(|(shares, test)| match test {
            Test::Always => shares,
            Test::Never => false,
            Test::RowBefore => shares && rows == 1,
            Test::FirstRow => shares && queen.0 == 0,
        })
    }
}

/// [`Squares`] in a form that is quick even in a build with no optimising, such as that of `cargo judge`.
type Packed = [u128; 2];

struct Queen {
    column: usize,
    attacks: Packed,
}

struct Walk<'a> {
    /// The queens that each row tries.
    rows: &'a [Vec<Queen>],
    attacked: Packed,
    frees_too_much: bool,
    known: Option<HashMap<(usize, Squares), u64>>,
    steps: &'a mut u64,
}

impl Walk<'_> {
    fn count(&mut self, row: usize) -> Option<u64> {
        let Some(queens) = self.rows.get(row) else {
            return Some(1);
        };
        *self.steps = self.steps.checked_sub(if self.known.is_some() { 4 } else { 1 })?;
        let mut key = (row, bytemuck::must_cast::<_, Squares>(self.attacked));
        key.1[..row].fill(0);
        if let Some(&count) = self.known.as_ref().and_then(|known| known.get(&key)) {
            return Some(count);
        }
        let mut count = 0;
        for &Queen { column, attacks: [upper, lower] } in queens {
            // Only later rows change below, so the key still shows this one.
            if key.1[row] >> column & 1 == 0 {
                let before = self.attacked;
                self.attacked = [before[0] | upper, before[1] | lower];
                count += self.count(row + 1)?;
                let freed = [self.attacked[0] & !upper, self.attacked[1] & !lower];
                self.attacked = if self.frees_too_much { freed } else { before };
            }
        }
        if let Some(known) = &mut self.known {
            known.insert(key, count);
        }
        Some(count)
    }
}
