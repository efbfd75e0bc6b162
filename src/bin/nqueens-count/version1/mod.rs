//! All that is particular to journals of version 1, which release 0.1.0 wrote.
//!
//! Such a journal names no runs, and each line gives only the *sum* of the counts of some pieces:
//!
//! ```text
//! nqueens-journal 1 n=16 shard=1/2 CHECKSUM
//! 1-10,12 2684750 CHECKSUM
//! ```
//!
//! The rest of the command knows single pieces only, and calls this module for anything about sums.

mod equations;
mod lines;
mod sums;
mod tally;
mod unit;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub use lines::Section;
pub use sums::Sums;
pub use unit::Unit;

use crate::journal::Job;
use crate::ranges;

/// No release wrote version 1 for a larger board. So every total here fits 64 bits.
const MAX_N: usize = 28;

/// One line: some pieces, and the sum of their counts.
#[derive(Clone)]
pub struct Sum {
    pieces: Vec<Range<u64>>,
    count: u64,
    origin: Arc<Origin>,
}

/// The file and the header that some sums stand under. No two of them share a piece.
struct Origin {
    path: PathBuf,
    job: Job,
}

impl Sum {
    pub fn job(&self) -> Job {
        self.origin.job
    }

    fn each_piece(&self) -> impl Iterator<Item = u64> {
        self.pieces.iter().cloned().flatten()
    }

    fn len(&self) -> u64 {
        ranges::len(&self.pieces)
    }

    pub fn lies_within(&self, scope: &Range<u64>) -> bool {
        self.pieces.iter().all(|range| scope.start <= range.start && range.end <= scope.end)
    }

    fn shares_origin_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }
}
