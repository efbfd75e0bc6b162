//! What a journal says.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use nqueens::Backend;

use super::{Host, Shard};

/// The work that a journal is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub n: usize,
    pub task: Task,
}

/// Whether a journal is for one shard, or for a recheck of any pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Shard(Shard),
    Recheck,
}

impl Job {
    /// The pieces that a journal of this job may record.
    pub fn pieces(self, piece_count: u64) -> Range<u64> {
        match self.task {
            Task::Shard(shard) => shard.pieces(piece_count),
            Task::Recheck => 0..piece_count,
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
    /// The run's id. It is random, so that a rerun differs from a copy even on one host within one
    /// second.
    pub id: u64,
    pub release: String,
    pub backend: String,
    pub host: String,
    pub start: String,
}

impl Run {
    /// A new run of this process, with a random id.
    pub fn start(backend: Backend, host: &Host) -> Self {
        Self {
            id: fastrand::u64(..),
            release: env!("CARGO_PKG_VERSION").into(),
            backend: backend.name().into(),
            host: host.recorded.clone(),
            start: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        }
    }
}

/// The file that holds some records, and the run that counted them.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub job: Job,
    pub run: Run,
}

/// The count of one piece, by one run.
#[derive(Clone, Debug)]
pub struct Record {
    pub piece: u64,
    /// The piece's count. It has only 64 bits, so that the sum of all the records fits in 128.
    pub count: u64,
    /// The processor time that the piece took.
    pub time: Duration,
    pub source: Arc<Source>,
}

impl Record {
    pub fn run(&self) -> &Run {
        &self.source.run
    }

    /// Whether both records are the same count by the same run, in whatever file.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        (self.piece, self.count, self.run().id) == (other.piece, other.count, other.run().id)
    }
}
