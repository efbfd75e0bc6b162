//! The records of single pieces, by piece.

use std::collections::BTreeMap;
use std::ops::Range;

use rangemap::RangeSet;

use crate::journal::{Record, Task};

/// The records of one board. A record that is in several files is here once for each.
#[derive(Default)]
pub struct Records {
    pub n: usize,
    /// How many pieces the whole board has.
    pub piece_count: u64,
    /// The pieces of interest. The records of others are left out.
    pub scope: Range<u64>,
    /// For each piece of the scope, its records that are not ignored.
    kept: Vec<Vec<Record>>,
    /// The ignored records, by piece. They add nothing to a total, but a kept count that differs
    /// from one is unconfirmed.
    ignored: BTreeMap<u64, Vec<Record>>,
}

impl Records {
    pub fn new(n: usize, piece_count: u64, scope: Range<u64>) -> Self {
        let kept = scope.clone().map(|_| Vec::new()).collect();
        Self { n, piece_count, scope, kept, ignored: BTreeMap::new() }
    }

    /// Adds a record that counts towards the total, unless it lies outside the scope.
    pub fn keep(&mut self, record: Record) {
        if self.scope.contains(&record.piece) {
            let records = &mut self.kept[(record.piece - self.scope.start) as usize];
            // Most of the millions of pieces get only one record.
            records.reserve_exact(1);
            records.push(record);
        }
    }

    /// Adds a record of an ignored run, unless it lies outside the scope.
    pub fn ignore(&mut self, record: Record) {
        if self.scope.contains(&record.piece) {
            self.ignored.entry(record.piece).or_default().push(record);
        }
    }

    pub fn is_whole_board(&self) -> bool {
        self.scope == (0..self.piece_count)
    }

    /// Every kept record of a piece in the scope.
    pub fn of(&self, piece: u64) -> &[Record] {
        &self.kept[(piece - self.scope.start) as usize]
    }

    /// The kept records of a piece, and then the ignored ones.
    pub fn with_ignored(&self, piece: u64) -> impl Iterator<Item = &Record> {
        self.of(piece).iter().chain(self.ignored.get(&piece).into_iter().flatten())
    }

    /// One kept record of the piece for each run that has counted it.
    pub fn by_run(&self, piece: u64) -> impl Iterator<Item = &Record> {
        without_copies(self.of(piece))
    }

    /// The kept records, with each run's count of a piece only once, however many journals hold it.
    pub fn work(&self) -> impl Iterator<Item = &Record> {
        self.kept.iter().flat_map(|records| without_copies(records))
    }

    /// The ignored records, with each run's count of a piece only once.
    pub fn ignored_work(&self) -> impl Iterator<Item = &Record> {
        self.ignored.values().flat_map(|records| without_copies(records))
    }

    /// The record to use for the piece: one from the count itself, rather than from a recheck.
    pub fn first(&self, piece: u64) -> Option<&Record> {
        self.of(piece).iter().min_by_key(|record| record.source.job.task == Task::Recheck)
    }

    /// The [`first`](Self::first) record of each piece that has any.
    pub fn firsts(&self) -> impl Iterator<Item = &Record> {
        self.scope.clone().filter_map(|piece| self.first(piece))
    }

    /// The pieces that have no kept record.
    pub fn missing(&self) -> RangeSet<u64> {
        let mut missing = RangeSet::new();
        let mut start = self.scope.start;
        for stretch in self.kept.chunk_by(|a, b| a.is_empty() == b.is_empty()) {
            let end = start + stretch.len() as u64;
            if stretch[0].is_empty() {
                missing.insert(start..end);
            }
            start = end;
        }
        missing
    }

    /// Whether the kept records of the piece differ.
    pub fn has_conflict(&self, piece: u64) -> bool {
        self.of(piece).windows(2).any(|pair| pair[0].count != pair[1].count)
    }
}

fn without_copies(records: &[Record]) -> impl Iterator<Item = &Record> {
    let is_copy =
        |place: usize| records[..place].iter().any(|other| other.is_copy_of(&records[place]));
    (0..records.len()).filter(move |&place| !is_copy(place)).map(|place| &records[place])
}
