//! Journals: text files that record finished pieces. `docs/cluster.md` gives the format.

mod format;
mod reader;
mod writer;

use rangemap::RangeSet;

pub use format::{Header, Record};
pub use reader::{Contents, read_path};
pub use writer::Journal;

/// Some finished pieces, and the sum of their counts.
#[derive(Default)]
pub struct Work {
    pub pieces: RangeSet<u64>,
    pub count: u128,
}

impl Work {
    /// How many pieces are finished.
    pub fn len(&self) -> u64 {
        self.pieces
            .iter()
            .map(|range| range.end - range.start)
            .sum()
    }
}
