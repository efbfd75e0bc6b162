//! Reads and writes the lines below a header of version 1.

use std::path::Path;
use std::sync::Arc;

use rangemap::RangeSet;

use super::sum::{Origin, Sum};
use crate::journal::format::{Header, Signer};
use crate::journal::record::{Job, Task};
use crate::ranges;

const VERSION: u8 = 1;
/// No release wrote version 1 for a larger board. So every total here fits 64 bits.
const MAX_N: usize = 28;

/// Reads the lines below one header.
pub struct Section {
    signer: Signer,
    origin: Arc<Origin>,
    seen: RangeSet<u64>,
}

impl Section {
    /// `None` if the header has another version.
    pub fn below(header: Header, path: &Path) -> Option<Result<Self, String>> {
        let Header { version, job } = header;
        (version == VERSION).then(|| match job.task {
            Task::Recheck => Err("the header is malformed".into()),
            _ if job.n > MAX_N => {
                Err(format!("{} is out of range; journal version 1 has N up to {MAX_N}", job.n))
            }
            Task::Shard(_) => Ok(Self {
                signer: header.signer(),
                origin: Arc::new(Origin { path: path.into(), job }),
                seen: RangeSet::new(),
            }),
        })
    }

    /// `None` if the line fails its checksum.
    pub fn parse(&mut self, line: &str) -> Option<Result<Sum, &'static str>> {
        let text = self.signer.verify(line)?;
        Some(self.sum(text).ok_or("the record is malformed").and_then(|sum| self.if_new(sum)))
    }

    fn sum(&self, text: &str) -> Option<Sum> {
        let (pieces, count) = text.split_once(' ')?;
        Some(Sum {
            pieces: ranges::parse(pieces)?,
            count: count.parse().ok()?,
            origin: Arc::clone(&self.origin),
        })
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
    let (header, mut text) = (Header { version: VERSION, job }, String::new());
    for sums in sums.chunk_by(Sum::shares_origin_with) {
        text += &header.line();
        for sum in sums {
            text += &header.signer().sign(&format!(
                "{} {}",
                ranges::format(sum.pieces.iter().cloned()),
                sum.count
            ));
        }
    }
    text
}
