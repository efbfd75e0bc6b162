//! Lists the ways to place queens on a quarter.

use super::{Placement, Quarter, Queens, Slots};
use crate::bits::Sieve;
use crate::board::{Lines, Parity};
use crate::vector::Simd;

/// Numbers the sets of columns that a quarter's placements may use.
pub struct ColumnSets {
    parity: Parity,
    len: usize,
    /// By [`Slots`]. A set that may not be used has `u16::MAX`.
    numbers: Vec<u16>,
}

impl ColumnSets {
    /// Gives `sets` the numbers from 0 on.
    pub fn new(n: usize, parity: Parity, sets: impl ExactSizeIterator<Item = Lines>) -> Self {
        let len = sets.len();
        let mut numbers = vec![u16::MAX; 1 << Lines::all(n, parity).len()];
        for (number, set) in (0..).zip(sets) {
            numbers[set.iter().map(|column| 1 << (column / 2)).sum::<usize>()] = number;
        }
        Self {
            parity,
            len,
            numbers,
        }
    }
}

/// The placements on a quarter, by the slot of their first row, then of their second, and so on.
pub struct Listing {
    pub quarter: Quarter,
    pub placements: Vec<Placement>,
    /// Every placement's columns have a number below this.
    pub column_sets: usize,
}

impl Listing {
    /// Lists the placements on `rows` of a board of size `n` that use one of `columns`.
    pub fn new<S: Simd>(simd: S, n: usize, rows: Lines, columns: &ColumnSets) -> Self {
        let quarter = Quarter::new(n, rows, columns.parity);
        let mut placements = vec![Placement::default()];
        let mut sieve = Sieve::default();
        for row in (0..quarter.rows.len()).rev() {
            placements = add_row(simd, &quarter, row, &placements, &mut sieve);
        }

        // `retain` would branch on each placement, and mispredict.
        let mut kept = 0;
        for place in 0..placements.len() {
            let Placement { key, queens } = placements[place];
            let number = columns.numbers[queens.columns()];
            placements[kept] = Placement {
                key,
                queens: queens.with_columns(number),
            };
            kept += usize::from(number != u16::MAX);
        }
        placements.truncate(kept);
        Self {
            quarter,
            placements,
            column_sets: columns.len,
        }
    }

    /// Sorts what `part` takes from each placement by columns. Each set's run is filled up with
    /// `padding` to a multiple of `unit`.
    pub fn by_columns<T: Copy>(
        &self,
        part: impl Fn(Placement) -> T,
        padding: T,
        unit: usize,
    ) -> Runs<T> {
        let mut bounds = vec![0_usize; self.column_sets + 1];
        for placement in &self.placements {
            bounds[placement.queens.columns() + 1] += 1;
        }
        for set in 0..self.column_sets {
            bounds[set + 1] = bounds[set] + bounds[set + 1].next_multiple_of(unit);
        }
        let mut items = vec![padding; bounds[self.column_sets]];
        let mut next = bounds.clone();
        for &placement in &self.placements {
            let next = &mut next[placement.queens.columns()];
            items[*next] = part(placement);
            *next += 1;
        }
        Runs { items, bounds }
    }
}

/// Extends all of `shorter` by a row at once, where backtracking would mispredict at every step.
fn add_row<S: Simd>(
    simd: S,
    quarter: &Quarter,
    row: usize,
    shorter: &[Placement],
    sieve: &mut Sieve,
) -> Vec<Placement> {
    let (squares, slots) = (quarter.rows[row], (1 << quarter.width) - 1);
    sieve.fill(
        simd,
        shorter,
        #[inline(always)]
        move |placement| {
            squares.free_slots(placement.key) & slots & !(placement.queens.columns() as Slots)
        },
    );
    let mut longer = Vec::with_capacity(sieve.count_ones(simd));
    for slot in 0..quarter.width {
        let queen = quarter.lone_queen(row, slot);
        let fitting = sieve.pick(simd, 1 << slot).iter();
        longer.extend(fitting.map(move |&place| {
            let Placement { key, queens } = shorter[place as usize];
            Placement {
                key: key + queen.key,
                queens: Queens(queens.0 + queen.queens.0),
            }
        }));
    }
    longer
}

/// Items in the order of their columns, in one run for each set.
pub struct Runs<T> {
    pub items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T> Runs<T> {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.bounds
            .windows(2)
            .map(|run| &self.items[run[0]..run[1]])
    }
}
