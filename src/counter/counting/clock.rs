//! Adds up the processor time that several threads spend on one piece.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use cpu_time::ThreadTime;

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
