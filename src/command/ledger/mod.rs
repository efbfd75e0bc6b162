//! All that some journals record of one board, whatever their versions and shards.

mod disagreement;
mod gather;
mod groups;
mod tally;

use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rangemap::RangeSet;

use crate::journal::{Record, Source, Task};

use disagreement::Disagreement;
pub use gather::Gathered;
pub use tally::Tally;

pub struct Ledger {
    pub n: usize,
    /// How many pieces the board has.
    pub all: u64,
    /// The pieces of interest. A record that reaches outside is left out.
    pub scope: Range<u64>,
    /// By K, the shards that have a journal.
    pub shards: BTreeMap<u32, BTreeSet<u32>>,
    /// By back end. Each run's work is there once, however many journals hold it.
    pub effort: BTreeMap<String, Effort>,
    singles: BTreeMap<u64, Single>,
    /// The pieces and runs of all further opinions on those.
    further: BTreeSet<(u64, Option<u64>)>,
    /// The records of several pieces, which only version 1 has.
    groups: Vec<Record>,
    /// The records of each version 1 journal, as one.
    wholes: Vec<Record>,
    /// Among the records of one piece.
    disagreements: Vec<Disagreement>,
}

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub pieces: u64,
    pub time: Duration,
}

/// The record of one piece, in less room than a [`Record`].
struct Single {
    count: u64,
    micros: u64,
    source: Arc<Source>,
}

impl Single {
    fn record(&self, piece: u64) -> Record {
        Record::of_piece(piece, self.count, Duration::from_micros(self.micros), &self.source)
    }

    /// Of several, the least stands for the piece: an original before a recheck, and version 2
    /// before version 1.
    fn rank(&self) -> (bool, bool) {
        (self.source.job.task == Task::Recheck, self.source.run.is_none())
    }
}

impl Ledger {
    pub fn new(n: usize, all: u64, scope: Range<u64>) -> Self {
        Self {
            n,
            all,
            scope,
            shards: BTreeMap::new(),
            effort: BTreeMap::new(),
            singles: BTreeMap::new(),
            further: BTreeSet::new(),
            groups: Vec::new(),
            wholes: Vec::new(),
            disagreements: Vec::new(),
        }
    }

    pub fn add(&mut self, record: Record) {
        if !record.pieces.iter().all(|range| contains(&self.scope, range)) {
            return;
        }
        if record.source.run.is_none() {
            self.add_to_whole(&record);
        }
        if record.len() > 1 {
            return self.groups.push(record);
        }
        let piece = record.pieces[0].start;
        let new = Single {
            count: record.count,
            micros: record.time.as_micros() as u64,
            source: Arc::clone(&record.source),
        };
        let is_new_work = match self.singles.entry(piece) {
            Vacant(entry) => {
                entry.insert(new);
                true
            }
            Occupied(mut entry) => {
                let old = entry.get();
                if old.count != new.count {
                    self.disagreements.push(Disagreement(old.record(piece), record.clone()));
                }
                let (old_run, new_run) = (old.source.run_id(), new.source.run_id());
                let is_new_work = old_run != new_run && self.further.insert((piece, new_run));
                if is_new_work && new.rank() < old.rank() {
                    entry.insert(new);
                    self.further.remove(&(piece, new_run));
                    self.further.insert((piece, old_run));
                }
                is_new_work
            }
        };
        if let Some(run) = record.source.run.as_ref().filter(|_| is_new_work) {
            let effort = self.effort.entry(run.backend.clone()).or_default();
            effort.pieces += 1;
            effort.time = effort.time.saturating_add(record.time);
        }
    }

    fn add_to_whole(&mut self, record: &Record) {
        match self.wholes.last_mut() {
            Some(whole) if Arc::ptr_eq(&whole.source, &record.source) => {
                for range in &record.pieces {
                    match whole.pieces.last_mut() {
                        Some(last) if last.end == range.start => last.end = range.end,
                        _ => whole.pieces.push(range.clone()),
                    }
                }
                whole.count = whole.count.saturating_add(record.count);
            }
            _ => self.wholes.push(record.clone()),
        }
    }

    /// Records that share no piece with each other or with `taken`, and leave out few.
    pub fn disjoint_records(&self, mut taken: RangeSet<u64>) -> impl Iterator<Item = Record> {
        let singles = self.singles.iter().map(|(&piece, single)| single.record(piece));
        self.groups.iter().cloned().chain(singles).filter(move |record| {
            let is_free = !record.pieces.iter().any(|range| taken.overlaps(range));
            if is_free {
                taken.extend(record.pieces.iter().cloned());
            }
            is_free
        })
    }

    /// The pieces that are in some record.
    pub fn recorded(&self) -> RangeSet<u64> {
        let singles = self.singles.keys().map(|&piece| piece..piece + 1);
        singles.chain(self.groups.iter().flat_map(|group| group.pieces.clone())).collect()
    }

    /// Whether a run other than `run` has a record of this piece alone.
    pub fn has_other_opinion(&self, piece: u64, run: Option<u64>) -> bool {
        let has_several = self.further.range((piece, None)..(piece + 1, None)).next().is_some();
        has_several || self.singles.get(&piece).is_some_and(|single| single.source.run_id() != run)
    }

    /// The processor time of each piece whose record has one.
    pub fn times(&self) -> impl Iterator<Item = Duration> {
        let timed = self.singles.values().filter(|single| single.source.run.is_some());
        timed.map(|single| Duration::from_micros(single.micros))
    }

    /// How many pieces have been compared between two runs. A group is compared only as a whole.
    pub fn counted_twice(&self) -> u64 {
        let has_run =
            |piece| self.singles.get(&piece).is_some_and(|single| single.source.run.is_some());
        let mut pieces: Vec<_> = self.further.iter().map(|&(piece, _)| piece).collect();
        let compared = self.groups.iter().filter(|group| group.each_piece().all(has_run));
        pieces.extend(compared.flat_map(Record::each_piece));
        pieces.sort_unstable();
        pieces.dedup();
        pieces.len() as u64
    }
}

fn contains(outer: &Range<u64>, inner: &Range<u64>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
