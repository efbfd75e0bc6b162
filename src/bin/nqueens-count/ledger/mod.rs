//! All that some journals record of one board, whatever their shards.

mod disagreement;
mod gather;
mod ignored;
mod tally;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::SystemTime;

use rangemap::RangeSet;

use crate::journal::{Record, Source, Task};
use crate::version1;

pub use disagreement::{Claim, Disagreement};
pub use gather::Gathered;
pub use ignored::Ignored;
pub use tally::Tally;

#[derive(Clone)]
pub struct Ledger {
    pub n: usize,
    /// How many pieces the board has.
    pub all: u64,
    /// The pieces of interest. The records of others are left out.
    pub scope: Range<u64>,
    /// By K, the shards that have a journal.
    pub shards: BTreeMap<u32, BTreeSet<u32>>,
    /// For each file, its last run, and when the file was last written.
    pub last_writes: Vec<(Arc<Source>, SystemTime)>,
    pub version1: version1::Sums,
    /// For each piece of the scope. A record that is in several files is here once for each.
    records: Vec<Vec<Record>>,
}

impl Ledger {
    pub fn new(n: usize, all: u64, scope: Range<u64>) -> Self {
        Self {
            n,
            all,
            records: scope.clone().map(|_| Vec::new()).collect(),
            scope,
            shards: BTreeMap::new(),
            last_writes: Vec::new(),
            version1: version1::Sums::default(),
        }
    }

    pub fn add(&mut self, record: Record) {
        if self.scope.contains(&record.piece) {
            let records = &mut self.records[(record.piece - self.scope.start) as usize];
            // Most of the millions of pieces get only one.
            records.reserve_exact(1);
            records.push(record);
        }
    }

    /// Every record of a piece in the scope, with its copies.
    pub fn of(&self, piece: u64) -> &[Record] {
        &self.records[(piece - self.scope.start) as usize]
    }

    /// One record of the piece for each run that has counted it.
    pub fn by_run(&self, piece: u64) -> impl Iterator<Item = &Record> {
        let records = self.of(piece);
        let is_copy = |place: usize| {
            records[..place].iter().any(|earlier| earlier.run().id == records[place].run().id)
        };
        (0..records.len()).filter(move |&place| !is_copy(place)).map(|place| &records[place])
    }

    /// The record to use for the piece: one from the count itself, rather than from a recheck.
    pub fn first(&self, piece: u64) -> Option<&Record> {
        self.of(piece).iter().min_by_key(|record| record.source.job.task == Task::Recheck)
    }

    /// That record of each piece that has any.
    pub fn firsts(&self) -> impl Iterator<Item = &Record> {
        self.scope.clone().filter_map(|piece| self.first(piece))
    }

    /// The pieces that have a `wanted` record, and another run's count to compare it with.
    pub fn compared(&self, wanted: impl Fn(&Record) -> bool) -> RangeSet<u64> {
        let is_compared =
            |&piece: &u64| self.by_run(piece).count() > 1 && self.of(piece).iter().any(&wanted);
        let mut pieces = self.version1.recounted(self, &wanted);
        pieces.extend(self.scope.clone().filter(is_compared).map(|piece| piece..piece + 1));
        pieces
    }

    pub fn counted_twice(&self) -> RangeSet<u64> {
        self.compared(|_| true)
    }

    /// Each run's work once, however many journals hold it.
    pub fn work(&self) -> impl Iterator<Item = &Record> {
        self.scope.clone().flat_map(|piece| self.by_run(piece))
    }
}
