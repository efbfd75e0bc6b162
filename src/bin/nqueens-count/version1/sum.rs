//! A record of version 1.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::journal::record::Job;
use crate::ranges;

/// One line: some pieces, and the sum of their counts.
#[derive(Clone)]
pub struct Sum {
    pub(super) pieces: Vec<Range<u64>>,
    pub(super) count: u64,
    pub(super) origin: Arc<Origin>,
}

/// The file and the header that some sums stand under. No two of them share a piece.
pub(super) struct Origin {
    pub path: PathBuf,
    pub job: Job,
}

impl Sum {
    pub fn job(&self) -> Job {
        self.origin.job
    }

    pub(super) fn each_piece(&self) -> impl Iterator<Item = u64> {
        self.pieces.iter().cloned().flatten()
    }

    pub(super) fn len(&self) -> u64 {
        ranges::len(&self.pieces)
    }

    pub fn lies_within(&self, scope: &Range<u64>) -> bool {
        self.pieces.iter().all(|range| scope.start <= range.start && range.end <= scope.end)
    }

    pub fn overlaps(&self, scope: &Range<u64>) -> bool {
        self.pieces.iter().any(|range| scope.start < range.end && range.start < scope.end)
    }

    pub(super) fn shares_origin_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }
}
