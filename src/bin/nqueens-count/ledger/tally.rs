//! Adds up the records of single pieces.

use rangemap::RangeSet;

use super::disagreement::{Disagreement, Disagreements};
use super::records::Records;
use crate::journal::record::Record;

#[derive(Default)]
pub struct Tally {
    /// The sum over the scope, if no piece is left.
    pub sum: u128,
    pub left: RangeSet<u64>,
    /// Between kept records.
    pub disagreements: Disagreements,
    /// Between an ignored record and a count that only one kept run gives. The wrong run may be the kept one.
    pub doubts: Disagreements,
    /// The pieces that one more run must count, to settle those doubts.
    pub unconfirmed: RangeSet<u64>,
}

impl Tally {
    /// `is_confirmed` says whether two kept runs have counted a piece.
    pub fn of(records: &Records, is_confirmed: impl Fn(u64) -> bool) -> Self {
        let mut tally = Self { left: records.missing(), ..Self::default() };
        for &Record { piece, count, .. } in records.firsts() {
            tally.sum += u128::from(count);
            if records.is_disputed(piece) {
                tally.disagreements.add(|| Disagreement::between_kept(records, piece));
            }
        }
        let contradicted = records.ignored_work().filter(|record| records.contradicts(record));
        for piece in contradicted.map(|record| record.piece) {
            if !is_confirmed(piece) && !tally.unconfirmed.contains(&piece) {
                tally.unconfirmed.insert(piece..piece + 1);
                tally.doubts.add(|| Disagreement::with_ignored(records, piece));
            }
        }
        tally
    }

    /// Says what is wrong, if kept records contradict each other.
    pub fn dispute(&self) -> Option<String> {
        self.disagreements.report(
            "give every later command that journal too, and the same --ignore-run; that run's pieces are then left to count",
        )
    }

    /// Says what is wrong, if any records contradict each other and that is not settled.
    pub fn objection(&self) -> Option<String> {
        self.dispute().or_else(|| {
            self.doubts.report(
                "a count that an ignored record contradicts stands only if two kept runs agree on it",
            )
        })
    }
}
