//! The sums that a ledger holds, and how `--import`, `recheck` and `status` use them.

use std::collections::HashSet;

use rangemap::RangeSet;

use super::{Sum, lines};
use crate::failure::Failure;
use crate::journal::{Journal, Record};
use crate::ledger::Ledger;

/// In the order in which they were read. They are all treated as one run, because a rerun cannot be
/// told from a copy.
#[derive(Clone, Default)]
pub struct Sums(pub(super) Vec<Sum>);

impl Sums {
    pub fn add(&mut self, sum: Sum) {
        self.0.push(sum);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The sums that `own` lacks, each once.
    pub fn not_in(&self, own: &Self) -> Self {
        let mut seen: HashSet<_> = own.0.iter().map(|sum| (&sum.pieces, sum.count)).collect();
        Self(self.0.iter().filter(|sum| seen.insert((&sum.pieces, sum.count))).cloned().collect())
    }

    /// Adds them to a journal, if there is one, and to its ledger.
    pub fn import(self, journal: Option<&Journal>, ledger: &mut Ledger) -> Result<(), Failure> {
        if let Some(journal) = journal.filter(|_| !self.is_empty()) {
            journal.add_section(&lines::text(&self.0, journal.job()))?;
        }
        ledger.version1.0.extend(self.0);
        Ok(())
    }

    /// The pieces of each sum that has been counted again, piece by piece, in records that are `wanted`.
    /// A sum can be compared only as a whole.
    pub fn recounted(&self, ledger: &Ledger, wanted: impl Fn(&Record) -> bool) -> RangeSet<u64> {
        let is_recounted =
            |sum: &&Sum| sum.each_piece().all(|piece| ledger.of(piece).iter().any(&wanted));
        self.0.iter().filter(is_recounted).flat_map(|sum| sum.pieces.clone()).collect()
    }

    /// What `status` adds to its row of times, for the number of `pieces` that are known only from sums.
    pub fn remark_on_times(pieces: u64) -> String {
        match pieces {
            0 => String::new(),
            _ => format!("; version 1 has no times for {}", crate::status::pieces_in_words(pieces)),
        }
    }
}
