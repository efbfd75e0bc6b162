//! Tests keys against the slope test, and makes placements for the tests of the joins.

use super::*;
use crate::counter::definition::board::{Lines, MAX_N, Parity, outward_rank};
use crate::counter::testing::{Square, share_a_diagonal, sized};

/// A quarter, as the board sees it.
#[derive(Clone, Debug)]
pub struct Spec {
    pub n: usize,
    /// From the middle outward.
    pub rows: Vec<usize>,
    pub columns: Parity,
}

impl Spec {
    /// Any quarter with `len` rows of one parity, or with all of them if there are fewer.
    pub fn any(
        random: &mut fastrand::Rng,
        n: usize,
        rows: Parity,
        columns: Parity,
        len: usize,
    ) -> Self {
        let mut rows = random.choose_multiple(Lines::all(n, rows).iter(), len);
        rows.sort_by_key(|&row| outward_rank(n, row));
        Self { n, rows, columns }
    }

    fn lines(&self) -> Lines {
        Lines(self.rows.iter().map(|row| 1 << row).sum())
    }

    pub fn quarter(&self) -> Quarter {
        Quarter::new(self.n, self.lines(), self.columns)
    }

    /// Queens in any `slots`, even ones that attack each other.
    pub fn placement(&self, slots: &[usize], columns: u16) -> Placement {
        let quarter = self.quarter();
        let queens = || slots.iter().enumerate();
        let bits = queens().map(|(row, &slot)| quarter.slot_bits(row, slot)).sum();
        Placement {
            key: queens().fold(0, |key, (row, &slot)| key | quarter.rows[row].key(slot)),
            queens: Queens(bits).with_column_set(columns),
        }
    }
}

#[test]
fn keys_meet_exactly_when_queens_of_one_colour_share_a_diagonal() {
    for n in (1..=MAX_N).rev().step_by(sized(13, 1)) {
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        let key = |(row, column): Square| {
            let parity = [Parity::Even, Parity::Odd][column % 2];
            Quarter::new(n, Lines(1 << row), parity).rows[0].key(column / 2)
        };
        let keyed: Vec<_> = squares.map(|square| (square, key(square))).collect();
        for (a, key_a) in &keyed {
            for (b, key_b) in keyed.iter().filter(|(b, _)| (a.0 + a.1 + b.0 + b.1) % 2 == 0) {
                assert_eq!(key_a & key_b != 0, share_a_diagonal(*a, *b), "N = {n}: {a:?}, {b:?}");
            }
        }
    }
}
