//! The sums that a ledger holds.

use std::collections::HashSet;

use rangemap::RangeSet;

use super::lines;
use super::sum::Sum;
use crate::journal::record::{Job, Record};
use crate::ledger::records::Records;
use crate::ledger::unit::Unit;

/// In the order in which they were read. They are all treated as one run, because a rerun cannot be
/// told from a copy.
#[derive(Clone, Default)]
pub struct Sums(pub Vec<Sum>);

impl Sums {
    /// The sums that `own` lacks, each once.
    pub fn not_in(&self, own: &Self) -> Self {
        let mut seen: HashSet<_> = own.0.iter().map(|sum| (&sum.pieces, sum.count)).collect();
        Self(self.0.iter().filter(|sum| seen.insert((&sum.pieces, sum.count))).cloned().collect())
    }

    /// The lines that put them into the journal of `job`.
    pub fn text(&self, job: Job) -> String {
        lines::text(&self.0, job)
    }

    /// The pieces of each sum that has been counted again, piece by piece, in records that are `wanted`.
    /// A sum can be compared only as a whole.
    pub fn recounted(&self, records: &Records, wanted: impl Fn(&Record) -> bool) -> RangeSet<u64> {
        let is_recounted =
            |sum: &&Sum| sum.each_piece().all(|piece| records.of(piece).iter().any(&wanted));
        self.0.iter().filter(is_recounted).flat_map(|sum| sum.pieces.clone()).collect()
    }

    /// A unit for each sum that shares no piece with an earlier one, and all the pieces of those units.
    pub fn units(&self) -> (Vec<Unit<'_>>, RangeSet<u64>) {
        let (mut units, mut taken) = (Vec::new(), RangeSet::new());
        for Sum { pieces, count, .. } in &self.0 {
            if !pieces.iter().any(|range| taken.overlaps(range)) {
                taken.extend(pieces.iter().cloned());
                units.push(Unit::Group { pieces, count: *count });
            }
        }
        (units, taken)
    }
}
