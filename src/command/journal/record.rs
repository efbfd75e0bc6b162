//! What a journal says, whatever its version.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use nqueens::Backend;

use crate::shard::Shard;

/// The work that a journal is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub n: usize,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Shard(Shard),
    Recheck,
}

impl Job {
    /// The pieces that it may record, of a board that has `all`.
    pub fn pieces(self, all: u64) -> Range<u64> {
        match self.task {
            Task::Shard(shard) => shard.pieces(all),
            Task::Recheck => 0..all,
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.task {
            Task::Shard(shard) => write!(formatter, "N = {}, shard {shard}", self.n),
            Task::Recheck => write!(formatter, "N = {}, recheck", self.n),
        }
    }
}

/// One process, counting on one back end. Each text is a word of printable ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Random, so that a rerun differs from a copy even on one host within one second.
    pub id: u64,
    pub release: String,
    pub backend: String,
    pub host: String,
    pub start: String,
}

impl Run {
    pub fn start(backend: Backend) -> Self {
        const LONGEST_HOST: usize = 255;
        let host = hostname::get().unwrap_or_default();
        let host = host.to_string_lossy();
        let printable = |c: char| if c.is_ascii_graphic() { c } else { '?' };
        Self {
            id: fastrand::u64(..),
            release: env!("CARGO_PKG_VERSION").into(),
            backend: backend.name().into(),
            host: host.chars().take(LONGEST_HOST).map(printable).collect(),
            start: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        }
    }
}

/// Where some records stand, and who counted them.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub job: Job,
    /// Version 1 does not say.
    pub run: Option<Run>,
}

impl Source {
    /// All of version 1 is taken for one run, since a rerun there cannot be told from a copy.
    pub fn run_id(&self) -> Option<u64> {
        self.run.as_ref().map(|run| run.id)
    }
}

/// Some pieces, and the sum of their counts. Only version 1 has more than one in a record.
#[derive(Clone, Debug)]
pub struct Record {
    pub pieces: Vec<Range<u64>>,
    /// So narrow that no number of records can overflow a sum of 128 bits.
    pub count: u64,
    /// Processor time. Zero in version 1.
    pub time: Duration,
    pub source: Arc<Source>,
}

const _: () = assert!(nqueens::MAX_N <= 28, "a larger board may have over 2^63 solutions");

impl Record {
    pub fn of_piece(piece: u64, count: u64, time: Duration, source: &Arc<Source>) -> Self {
        Self {
            pieces: std::iter::once(piece..piece + 1).collect(),
            count,
            time,
            source: Arc::clone(source),
        }
    }

    pub fn each_piece(&self) -> impl Iterator<Item = u64> {
        self.pieces.iter().cloned().flatten()
    }

    pub fn len(&self) -> u64 {
        crate::ranges::len(&self.pieces)
    }
}
