//! The lines of a journal.
//!
//! ```text
//! nqueens-journal 1 n=20 shard=3/16 CHECKSUM
//! 55-61,63 731254880 CHECKSUM
//! ```

use std::fmt;
use std::ops::Range;

use super::Work;
use crate::ranges;
use crate::shard::Shard;

const MAGIC: &str = "nqueens-journal";
/// Covers these lines, and also what a piece's number means and which pieces a shard has.
const VERSION: &str = "1";

/// The most bytes in a line, with any blank lines before it.
pub const MAX_LINE: u64 = 8192;
/// The most ranges that we write in a record. They fit in a line with room to spare.
pub const MAX_RANGES: usize = 256;

pub const NOT_A_JOURNAL: &str = "not a journal of nqueens-count";

/// The first line: which work the journal is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub n: usize,
    pub shard: Shard,
}

/// A later line: some pieces, and the sum of their counts.
pub struct Record {
    pub pieces: Vec<Range<u64>>,
    /// So narrow that no number of records can overflow a sum of 128 bits.
    pub count: u64,
}

const _: () = assert!(
    nqueens::MAX_N <= 28,
    "a larger board may have over 2^64 solutions"
);

impl Header {
    pub fn line(self) -> String {
        signed("", &self.text())
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        let mut words = line.split(' ');
        match (words.next(), words.next()) {
            (Some(MAGIC), Some(VERSION)) => {}
            (Some(MAGIC), Some(version)) => {
                let version = version.escape_debug().to_string();
                return Err(format!(
                    "journal version {version:.12}; this release reads {VERSION}"
                ));
            }
            _ => return Err(NOT_A_JOURNAL.into()),
        }
        let text = verified("", line)?;
        let mut field = |name| words.next()?.strip_prefix(name);
        let header = field("n=").zip(field("shard=")).and_then(|(n, shard)| {
            Some(Self {
                n: n.parse().ok()?,
                shard: shard.parse().ok()?,
            })
        });
        header
            .filter(|header| header.text() == text)
            .ok_or("the header is malformed".into())
    }

    /// Whether a crash could have torn `start` off some header.
    pub fn may_start_with(start: &str) -> bool {
        let fixed = format!("{MAGIC} {VERSION} n=");
        fixed.starts_with(start) || (start.starts_with(&fixed) && !start.contains(char::is_control))
    }

    pub fn record_line(self, work: &Work) -> String {
        let pieces = ranges::format(work.pieces.iter().cloned());
        signed(&self.text(), &format!("{pieces} {}", work.count))
    }

    pub fn parse_record(self, line: &str) -> Result<Record, String> {
        let fields = verified(&self.text(), line)?.split_once(' ');
        let record = fields.and_then(|(pieces, count)| {
            Some(Record {
                pieces: ranges::parse(pieces)?,
                count: count.parse().ok()?,
            })
        });
        record.ok_or("the record is malformed".into())
    }

    fn text(self) -> String {
        format!("{MAGIC} {VERSION} n={} shard={}", self.n, self.shard)
    }
}

impl fmt::Display for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "N = {}, shard {}", self.n, self.shard)
    }
}

/// A record's checksum covers the header too, so a record of another journal fails it.
fn checksum(header: &str, text: &str) -> String {
    format!(
        "{:08x}",
        crc32fast::hash([header, text].concat().as_bytes())
    )
}

fn signed(header: &str, text: &str) -> String {
    format!("{text} {}\n", checksum(header, text))
}

fn verified<'a>(header: &str, line: &'a str) -> Result<&'a str, &'static str> {
    match line.rsplit_once(' ') {
        Some((text, sum)) if sum == checksum(header, text) => Ok(text),
        _ => Err("the line fails its checksum"),
    }
}
