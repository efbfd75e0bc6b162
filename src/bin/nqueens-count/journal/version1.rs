//! The lines of journals of version 1, which release 0.1.0 wrote.
//!
//! Such a journal names no runs, and each line gives only the *sum* of the counts of some pieces:
//!
//! ```text
//! nqueens-journal 1 n=16 shard=1/2 CHECKSUM
//! 1-10,12 2684750 CHECKSUM
//! ```

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rangemap::RangeSet;

use crate::journal::format::{Checksum, Header};
use crate::journal::record::{Job, Task};
use crate::ranges;

const VERSION: u8 = 1;
/// The largest board for which any release wrote version 1. So every total here fits 64 bits.
const MAX_N: usize = 28;

/// One line: some pieces, and the sum of their counts.
#[derive(Clone)]
pub struct Sum {
    pub pieces: Vec<Range<u64>>,
    pub count: u64,
    origin: Arc<Origin>,
}

/// The file and the header that some sums stand under. No two sums under one header share a piece.
struct Origin {
    path: PathBuf,
    job: Job,
}

impl Sum {
    pub fn job(&self) -> Job {
        self.origin.job
    }

    /// The file that holds this line.
    pub fn path(&self) -> &Path {
        &self.origin.path
    }

    pub fn each_piece(&self) -> impl Iterator<Item = u64> {
        self.pieces.iter().cloned().flatten()
    }

    /// How many pieces the sum has.
    pub fn len(&self) -> u64 {
        ranges::len(&self.pieces)
    }

    pub fn lies_within(&self, scope: &Range<u64>) -> bool {
        self.pieces.iter().all(|range| scope.start <= range.start && range.end <= scope.end)
    }

    /// Whether both stand under the same header of one file.
    pub fn shares_origin_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }

    /// One sum of all the pieces of `sums`, which stand under one header.
    pub fn merged(sums: &[Self]) -> Self {
        Self {
            pieces: sums.iter().flat_map(|sum| sum.pieces.clone()).collect(),
            count: sums.iter().fold(0, |count, sum| sum.count.saturating_add(count)),
            ..sums[0].clone()
        }
    }
}

/// Reads the lines below one header.
pub struct Section {
    checksum: Checksum,
    origin: Arc<Origin>,
    seen: RangeSet<u64>,
}

impl Section {
    /// Starts to read the lines below `header`. `None` if the header has another version.
    pub fn below(header: Header, path: &Path) -> Option<Result<Self, String>> {
        let Header { version, job } = header;
        (version == VERSION).then(|| match job.task {
            Task::Recheck => Err("the header is malformed".into()),
            _ if job.n > MAX_N => {
                Err(format!("{} is out of range; journal version 1 has N up to {MAX_N}", job.n))
            }
            Task::Shard(_) => Ok(Self {
                checksum: header.checksum(),
                origin: Arc::new(Origin { path: path.into(), job }),
                seen: RangeSet::new(),
            }),
        })
    }

    /// Reads one line as a sum. `None` if it fails its checksum.
    pub fn parse(&mut self, line: &str) -> Option<Result<Sum, &'static str>> {
        let text = self.checksum.verify(line)?;
        Some(self.sum(text).ok_or("the record is malformed").and_then(|sum| self.if_new(sum)))
    }

    fn sum(&self, text: &str) -> Option<Sum> {
        let (pieces, count) = text.split_once(' ')?;
        let origin = Arc::clone(&self.origin);
        Some(Sum { pieces: ranges::parse(pieces)?, count: count.parse().ok()?, origin })
    }

    fn if_new(&mut self, sum: Sum) -> Result<Sum, &'static str> {
        for range in &sum.pieces {
            if self.seen.overlaps(range) {
                return Err("the record repeats a piece");
            }
            self.seen.insert(range.clone());
        }
        Ok(sum)
    }
}

/// The lines that put `sums` into the journal of `job`. Sums from different journals may share pieces,
/// so the sums of each journal get a header of their own.
pub fn text(sums: &[Sum], job: Job) -> String {
    let header = Header { version: VERSION, job };
    let mut text = String::new();
    for sums in sums.chunk_by(Sum::shares_origin_with) {
        text += &header.line();
        for Sum { pieces, count, .. } in sums {
            text += &header.checksum().sign(&format!("{} {count}", ranges::format(pieces.clone())));
        }
    }
    text
}
