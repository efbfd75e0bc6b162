//! What `recheck` samples.

use std::iter;
use std::ops::Range;

use crate::journal::record::{Record, Run};
use crate::ranges;

/// The smallest thing that can be compared with a new count.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Piece(&'a Record),
    /// Pieces of which only the sum is known.
    Group {
        pieces: &'a [Range<u64>],
        count: u64,
    },
}

impl<'a> Unit<'a> {
    pub fn pieces(self) -> Box<dyn Iterator<Item = u64> + 'a> {
        match self {
            Self::Piece(record) => Box::new(iter::once(record.piece)),
            Self::Group { pieces, .. } => Box::new(pieces.iter().cloned().flatten()),
        }
    }

    pub fn len(self) -> u64 {
        match self {
            Self::Piece(_) => 1,
            Self::Group { pieces, .. } => ranges::len(pieces),
        }
    }

    pub fn count(self) -> u64 {
        match self {
            Self::Piece(&Record { count, .. }) | Self::Group { count, .. } => count,
        }
    }

    /// The run that counted it, if that is known.
    pub fn run(self) -> Option<&'a Run> {
        match self {
            Self::Piece(record) => Some(record.run()),
            Self::Group { .. } => None,
        }
    }
}
