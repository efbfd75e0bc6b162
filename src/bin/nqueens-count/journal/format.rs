//! The lines of a journal.
//!
//! ```text
//! nqueens-journal 2 n=20 shard=3/16 CHECKSUM
//! run id=5d1c09e27a3b44f0 release=0.4.0 backend=avx2 host=node7 start=2026-12-25T09:30:00Z CHECKSUM
//! 55 73125488 30412 CHECKSUM
//! ```

use std::sync::Arc;
use std::time::Duration;

use super::record::{Job, Record, Run, Source, Task};

pub const MAGIC: &str = "nqueens-journal";
pub const RUN: &str = "run ";
pub const NOT_A_JOURNAL: &str = "not a journal of nqueens-count; unpack it if it is compressed, \
    save it as UTF-8 if it is UTF-16, or else keep it apart from the journals";
pub const BAD_CHECKSUM: &str = "the line fails its checksum";

/// The version that is written. It covers these lines, and also what a piece's number means and which
/// pieces a shard has.
pub const VERSION: u8 = 2;

/// The line that starts a journal. It says what the lines after it are, up to the next header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of the format, from 1 to [`VERSION`].
    pub version: u8,
    pub job: Job,
}

impl Header {
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut words = line.split(' ');
        let (Some(MAGIC), Some(version)) = (words.next(), words.next()) else {
            return Err(NOT_A_JOURNAL.into());
        };
        let version =
            (1..=VERSION).find(|known| known.to_string() == version).ok_or_else(|| {
                let version = version.escape_debug().to_string();
                format!("journal version {version:.12}; this release reads 1 and {VERSION}")
            })?;
        let text = Checksum::default().verify(line).ok_or_else(|| {
            format!("{BAD_CHECKSUM}; replace only that line, with the first line of a new journal for the same N and shard, or recheck")
        })?;
        let mut job = || {
            let n = words.next()?.strip_prefix("n=")?.parse().ok()?;
            let task = match words.next()? {
                "recheck" => Task::Recheck,
                word => Task::Shard(word.strip_prefix("shard=")?.parse().ok()?),
            };
            Some(Job { n, task })
        };
        let header = job().map(|job| Self { version, job });
        header.filter(|header| header.text() == text).ok_or("the header is malformed".into())
    }

    /// Whether `text` holds only what a crash leaves of a new journal: NULs, and starts of headers.
    pub fn is_debris(text: &str) -> bool {
        let could_start_header = |start: &str| {
            (1..=VERSION).any(|version| {
                let fixed = format!("{MAGIC} {version} n=");
                fixed.starts_with(start)
                    || (start.starts_with(&fixed) && !start.contains(char::is_control))
            })
        };
        // Only the first word of a header has "nq", so another header starts there.
        text.replace('\u{feff}', "").replace("nq", "\0nq").split('\0').all(could_start_header)
    }

    /// The header with its checksum and line end.
    pub fn line(self) -> String {
        Checksum::default().sign(&self.text())
    }

    /// The checksum with which the runs below this header are signed.
    pub fn checksum(self) -> Checksum {
        Checksum::default().after(&self.text())
    }

    fn text(self) -> String {
        let start = format!("{MAGIC} {} n={}", self.version, self.job.n);
        match self.job.task {
            Task::Shard(shard) => format!("{start} shard={shard}"),
            Task::Recheck => format!("{start} recheck"),
        }
    }
}

/// A run's line, without its checksum.
pub fn run_text(run: &Run) -> String {
    let Run { id, release, backend, host, start } = run;
    format!("{RUN}id={id:016x} release={release} backend={backend} host={host} start={start}")
}

/// Reads a run's line without its checksum. `None` unless it is spelt exactly as we write it.
pub fn parse_run(text: &str) -> Option<Run> {
    let mut words = text.strip_prefix(RUN)?.split(' ');
    let mut field = |name| {
        let value = words.next()?.strip_prefix(name)?;
        value.bytes().all(|byte| byte.is_ascii_graphic()).then(|| value.to_owned())
    };
    let run = Run {
        id: u64::from_str_radix(&field("id=")?, 16).ok()?,
        release: field("release=")?,
        backend: field("backend=")?,
        host: field("host=")?,
        start: field("start=")?,
    };
    (run_text(&run) == text).then_some(run)
}

/// A record's line, without its checksum.
pub fn record_text(record: &Record) -> String {
    format!("{} {} {}", record.piece, record.count, record.time.as_micros())
}

pub fn parse_record(text: &str, source: &Arc<Source>) -> Option<Record> {
    let mut numbers = text.splitn(3, ' ').map(|word| word.parse().ok());
    Some(Record {
        piece: numbers.next()??,
        count: numbers.next()??,
        time: Duration::from_micros(numbers.next()??),
        source: Arc::clone(source),
    })
}

/// Whether `text` holds something with all the fields of a record, which a crash would not leave.
pub fn has_whole_record(text: &str) -> bool {
    text.split(['\0', '\r']).any(|part| {
        let checksum = part.split_whitespace().nth(3);
        part.starts_with(|c: char| c.is_ascii_digit()) && checksum.is_some_and(|sum| sum.len() >= 8)
    })
}

/// Gives lines a checksum that also covers the texts they belong under, so that a line fails in
/// any other journal, and under any other run.
#[derive(Clone, Default)]
pub struct Checksum(crc32fast::Hasher);

impl Checksum {
    /// The checksum for lines that belong under `text`.
    pub fn after(&self, text: &str) -> Self {
        let mut hasher = self.0.clone();
        hasher.update(text.as_bytes());
        Self(hasher)
    }

    /// Makes a whole line of `text`, with its checksum and line end.
    pub fn sign(&self, text: &str) -> String {
        format!("{text} {}\n", self.digits(text))
    }

    /// Gives the line without its checksum, or `None` if the checksum is wrong.
    pub fn verify<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (text, checksum) = line.rsplit_once(' ')?;
        (checksum == self.digits(text)).then_some(text)
    }

    fn digits(&self, text: &str) -> String {
        format!("{:08x}", self.after(text).0.finalize())
    }
}
