//! Lets `recheck` sample a sum in the same way as a single record.

use std::iter;

use nqueens::Backend;
use rangemap::RangeSet;

use super::Sum;
use crate::journal::{Record, Run};
use crate::ledger::Ledger;

/// The smallest thing that can be compared with a new count: one piece, or all the pieces of a sum.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Piece(&'a Record),
    Sum(&'a Sum),
}

impl Ledger {
    /// Units that share no piece, and leave out few of the recorded pieces.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        let (mut sums, mut taken) = (Vec::new(), RangeSet::new());
        for sum in &self.version1.0 {
            if !sum.pieces.iter().any(|range| taken.overlaps(range)) {
                taken.extend(sum.pieces.iter().cloned());
                sums.push(Unit::Sum(sum));
            }
        }
        let records = self.firsts().filter(move |record| !taken.contains(&record.piece));
        sums.into_iter().chain(records.map(Unit::Piece))
    }
}

impl<'a> Unit<'a> {
    pub fn pieces(self) -> Box<dyn Iterator<Item = u64> + 'a> {
        match self {
            Self::Piece(record) => Box::new(iter::once(record.piece)),
            Self::Sum(sum) => Box::new(sum.each_piece()),
        }
    }

    pub fn len(self) -> u64 {
        match self {
            Self::Piece(_) => 1,
            Self::Sum(sum) => sum.len(),
        }
    }

    pub fn count(self) -> u64 {
        match self {
            Self::Piece(record) => record.count,
            Self::Sum(sum) => sum.count,
        }
    }

    /// The run that counted it, if that is known.
    pub fn run(self) -> Option<&'a Run> {
        match self {
            Self::Piece(record) => Some(record.run()),
            Self::Sum(_) => None,
        }
    }

    /// The name of the back end that counted it. A sum names none, so the widest is assumed.
    pub fn backend(self) -> &'a str {
        let widest = || {
            Backend::ALL
                .iter()
                .find(|backend| backend.is_supported())
                .map_or("", |backend| backend.name())
        };
        self.run().map_or_else(widest, |run| &run.backend)
    }
}
