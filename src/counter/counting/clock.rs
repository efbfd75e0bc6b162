//! Shares one piece among threads, and adds up the processor time that they spend on it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::prelude::*;

use crate::counter::definition::symmetry::ClassedLines;

#[derive(Default)]
pub struct Clock {
    nanoseconds: AtomicU64,
}

impl Clock {
    /// `work` must not wait for other threads, or this one may take up another piece meanwhile.
    pub fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = work();
        self.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    pub fn total(self) -> Duration {
        Duration::from_nanos(self.nanoseconds.into_inner())
    }
}

/// Sums `term` over `sets`, `len` at a time. Idle threads take some of the terms.
pub fn shared_sum(
    sets: &[ClassedLines],
    len: usize,
    term: &(dyn Fn(&[ClassedLines]) -> u128 + Sync),
) -> u128 {
    sets.par_chunks(len).with_max_len(1).map(term).sum()
}
