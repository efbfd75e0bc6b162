//! Holds listings against plain backtracking, and keys against the slope test.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::counting::vector::Simd;
use crate::testing::{Square, on_every_backend, seeded, share_a_diagonal};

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
        n: usize,
        rows: Parity,
        columns: Parity,
        len: usize,
    ) -> impl Strategy<Value = Self> + use<> {
        let all: Vec<_> = Lines::all(n, rows).iter().collect();
        let len = len.min(all.len());
        subsequence(all, len).prop_map(move |mut rows| {
            rows.sort_by_key(|&row| outward_rank(n, row));
            Self { n, rows, columns }
        })
    }

    fn lines(&self) -> Lines {
        Lines(self.rows.iter().map(|row| 1 << row).sum())
    }

    pub fn quarter(&self) -> Quarter {
        Quarter::new(self.n, self.lines(), self.columns)
    }

    pub fn squares(&self, slots: &[usize]) -> Vec<Square> {
        let columns = slots.iter().map(|slot| 2 * slot + self.columns as usize);
        self.rows.iter().copied().zip(columns).collect()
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

    fn backtrack(&self, slots: &mut Vec<usize>, found: &mut impl FnMut(&[usize])) {
        if slots.len() == self.rows.len() {
            return found(slots);
        }
        let queens = self.squares(slots);
        for column in Lines::all(self.n, self.columns).iter() {
            let square = (self.rows[slots.len()], column);
            if queens.iter().all(|&queen| queen.1 != column && !share_a_diagonal(queen, square)) {
                slots.push(column / 2);
                self.backtrack(slots, found);
                slots.pop();
            }
        }
    }
}

pub fn parity() -> impl Strategy<Value = Parity> {
    select(&[Parity::Even, Parity::Odd][..])
}

/// Every size, and the largest often.
pub fn size() -> impl Strategy<Value = usize> {
    prop_oneof![2..=MAX_N, MAX_N - 1..=MAX_N]
}

fn small_quarter() -> impl Strategy<Value = Spec> {
    (size(), parity(), parity(), 0..=8_usize).prop_flat_map(|(n, rows, columns, len)| {
        Spec::any(n, rows, columns, if n > 18 { len / 2 } else { len })
    })
}

fn check_listing<S: Simd>(simd: S, spec: &Spec, sets: &[Lines], expected: &[Placement]) {
    let columns = ColumnSets::new(spec.n, spec.columns, sets.iter().copied());
    assert_eq!(Listing::new(simd, spec.n, spec.lines(), &columns).placements, expected);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_listing_has_what_backtracking_finds(spec in small_quarter(), every in 1..4_usize) {
        let all = Lines::all(spec.n, spec.columns);
        let sets: Vec<_> = all.subsets(spec.rows.len()).step_by(every).collect();
        let mut expected = Vec::new();
        spec.backtrack(&mut Vec::new(), &mut |slots| {
            let used = Lines(spec.squares(slots).iter().map(|square| 1 << square.1).sum());
            if let Some(number) = sets.iter().position(|&set| set == used) {
                expected.push(spec.placement(slots, number as u16));
            }
        });
        on_every_backend!(check_listing(&spec, &sets, &expected));
    }
}

#[test]
fn keys_meet_exactly_when_queens_of_one_colour_share_a_diagonal() {
    for n in 1..=MAX_N {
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
