//! Adds up the records of a ledger, and refuses those that contradict each other.

use std::cell::LazyCell;

use rangemap::RangeSet;

use super::Ledger;
use super::conflict::{Conflict, Conflicts};
use crate::failure::Failure;
use crate::journal::Record;
use crate::ranges;

/// What a ledger adds up to, and what stands in the way of a total.
#[derive(Default)]
pub struct Tally {
    /// The sum over the scope, if no piece is left.
    pub sum: u128,
    pub left: RangeSet<u64>,
    /// The conflicts between kept records.
    pub conflicts: Conflicts,
    /// The conflicts between an ignored record and a count that only one kept run gives. The wrong
    /// run may be the kept one.
    conflicts_with_ignored: Conflicts,
    /// The pieces that one more run must count, to settle their conflicts with ignored records.
    pub unconfirmed: RangeSet<u64>,
}

impl Tally {
    /// Fails if kept records contradict each other.
    fn check_agreed(&self) -> Result<(), Failure> {
        self.conflicts.refuse(
            "give every later command that journal too, and the same --ignore-run; \
             that run's pieces are then left to count",
        )
    }

    /// Fails if kept records contradict each other, or if a count is unconfirmed.
    pub fn check_settled(&self) -> Result<(), Failure> {
        self.check_agreed()?;
        self.conflicts_with_ignored.refuse(
            "a count that an ignored record contradicts stands only if two kept runs agree on it",
        )
    }
}

impl Ledger {
    pub fn tally(&self) -> Tally {
        let Self { records, sums, .. } = self;
        let mut tally = Tally { left: records.missing(), ..Tally::default() };
        for &Record { piece, count, .. } in records.firsts() {
            tally.sum += u128::from(count);
            if records.has_conflict(piece) {
                tally.conflicts.add(|| Conflict::between_kept(records, piece));
            }
        }
        let counted_twice = LazyCell::new(|| self.counted_twice());
        for &Record { piece, count, .. } in records.ignored_work() {
            let differs = records.first(piece).is_some_and(|kept| kept.count != count);
            if differs && !counted_twice.contains(&piece) && !tally.unconfirmed.contains(&piece) {
                tally.unconfirmed.insert(piece..piece + 1);
                tally.conflicts_with_ignored.add(|| Conflict::with_ignored(records, piece));
            }
        }
        if !sums.0.is_empty() {
            let unconfirmed = sums.unconfirmed(records, &mut tally.conflicts_with_ignored);
            tally.unconfirmed.extend(ranges::set(unconfirmed));
            match sums.solve(records, &mut tally.conflicts) {
                Ok(rest) => {
                    tally.sum += u128::from(rest);
                    tally.left.clear();
                }
                Err(unknown) => tally.left = ranges::set(unknown),
            }
        }
        tally
    }

    /// The tally, unless kept records contradict each other.
    pub fn agreed_tally(&self) -> Result<Tally, Failure> {
        let tally = self.tally();
        tally.check_agreed().map(|()| tally)
    }

    /// The sum of a tally with no piece left. Fails if it is not settled, or is an impossible total.
    pub fn checked_sum(&self, tally: &Tally) -> Result<u128, Failure> {
        // Nielsen proves this in arXiv 2601.05856.
        const MULTIPLE_OF_4_FROM: usize = 6;
        tally.check_settled()?;
        let n = self.records.n;
        let sum = tally.sum;
        if self.records.is_whole_board() && n >= MULTIPLE_OF_4_FROM && !sum.is_multiple_of(4) {
            return Err(Failure::Refused(format!(
                "the records sum to {sum}, but the total for N = {n} is a multiple of 4; \
                 some record is wrong, and `nqueens-count recheck` can find it"
            )));
        }
        Ok(sum)
    }
}
