//! What journals mean together: all that they record of one board, whatever their shards and versions.

mod conflict;
mod equations;
mod ignored;
mod load;
mod records;
mod sums;
mod tally;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::SystemTime;

use rangemap::RangeSet;

use crate::failure::Failure;
use crate::journal::{Entry, Job, Reader, Record, Run, Source, Sum, Task};
use crate::ranges;
use conflict::Conflict;
pub use ignored::Ignored;
pub use load::Loaded;
pub use records::Records;
use sums::Sums;
pub use tally::Tally;

/// The records and sums of one board, from any number of journals.
#[derive(Default)]
pub struct Ledger {
    pub records: Records,
    sums: Sums,
    /// Whether a sum was left out because only some of its pieces lie in the scope.
    pub has_cut_a_sum: bool,
    /// For each K of `--shard I/K`, the shards that have a journal.
    shards: BTreeMap<u32, BTreeSet<u32>>,
    /// For each file, its last run, and when the file was last written.
    pub last_writes: Vec<(Arc<Source>, SystemTime)>,
    pub ignored: Ignored,
    /// The id and the host of each run that was ignored.
    ignored_runs: BTreeSet<(u64, String)>,
}

/// The records that [`Ledger::absorb`] has added, because the ledger lacked them.
pub struct NewRecords {
    pub records: Vec<Record>,
    /// The new sums of version 1, as whole lines for a journal under headers of their own.
    pub sections: String,
}

/// The smallest thing that can be compared with a new count.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Piece(&'a Record),
    Sum(&'a Sum),
}

impl<'a> Unit<'a> {
    pub fn pieces(self) -> Box<dyn Iterator<Item = u64> + 'a> {
        match self {
            Self::Piece(record) => Box::new(std::iter::once(record.piece)),
            Self::Sum(sum) => Box::new(sum.each_piece()),
        }
    }

    pub fn len(self) -> u64 {
        self.pieces().count() as u64
    }

    pub fn count(self) -> u64 {
        match self {
            Self::Piece(&Record { count, .. }) | Self::Sum(&Sum { count, .. }) => count,
        }
    }

    /// The run that counted the unit. A sum of version 1 names none.
    pub fn run(self) -> Option<&'a Run> {
        match self {
            Self::Piece(record) => Some(record.run()),
            Self::Sum(_) => None,
        }
    }
}

impl Ledger {
    /// An empty ledger, which will take only the pieces in `scope`.
    pub fn new(n: usize, piece_count: u64, scope: Range<u64>, ignored: &Ignored) -> Self {
        let records = Records::new(n, piece_count, scope);
        Self { records, ignored: ignored.clone(), ..Self::default() }
    }

    /// Adds all of a journal that is known to be for this board.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        while let Some(entry) = reader.next()? {
            self.enter(entry, reader);
        }
        Ok(())
    }

    /// Adds one line of a journal that is known to be for this board.
    pub fn enter(&mut self, entry: Entry, reader: &mut Reader) {
        let Records { piece_count, ref scope, .. } = self.records;
        let pieces_of = |job: Job| job.pieces(piece_count);
        match entry {
            Entry::Header(Job { task: Task::Shard(shard), .. }) => {
                self.shards.entry(shard.parts).or_default().insert(shard.number);
            }
            Entry::Run(source) if self.ignored.has(&source.run) => {
                self.ignored_runs.insert((source.run.id, source.run.host.clone()));
            }
            Entry::Header(_) | Entry::Run(_) => {}
            Entry::Record(record) if pieces_of(record.source.job).contains(&record.piece) => {
                self.add(record)
            }
            Entry::Sum(sum) if sum.lies_within(&pieces_of(sum.job())) => {
                if sum.lies_within(scope) {
                    self.sums.0.push(sum);
                } else {
                    self.has_cut_a_sum |=
                        sum.pieces.iter().any(|range| ranges::overlap(range, scope));
                }
            }
            _ => reader.note_damage("the record has a piece of another shard"),
        }
    }

    fn add(&mut self, record: Record) {
        if self.ignored.has(record.run()) {
            self.records.ignore(record);
        } else {
            self.records.keep(record);
        }
    }

    /// Adds what `other` has and this ledger lacks, and gives it as the journal of `job` would hold it.
    pub fn absorb(&mut self, other: &Self, job: Job) -> NewRecords {
        let is_new =
            |new: &&Record| !self.records.with_ignored(new.piece).any(|own| own.is_copy_of(new));
        let theirs = other.records.work().chain(other.records.ignored_work());
        let mut records: Vec<_> = theirs.filter(is_new).cloned().collect();
        records.sort_unstable_by_key(|record| (record.run().id, record.piece));
        for record in &records {
            self.add(record.clone());
        }
        self.ignored_runs.extend(other.ignored_runs.iter().cloned());
        NewRecords { records, sections: self.sums.absorb(&other.sums, job) }
    }

    /// How many pieces of the scope need no further count.
    pub fn finished_pieces(&self, tally: &Tally) -> u64 {
        ranges::len([&self.records.scope]) - ranges::len(tally.left.iter())
    }

    /// For each K, the shards that have a journal. The recount of a single piece is no split of the board.
    pub fn splits(&self) -> impl Iterator<Item = (u32, &BTreeSet<u32>)> {
        let is_split =
            |parts| self.shards.len() == 1 || u64::from(parts) != self.records.piece_count;
        let splits = self.shards.iter().map(|(&parts, started)| (parts, started));
        splits.filter(move |&(parts, _)| is_split(parts))
    }

    /// Warns of each option to ignore records that has matched no run. Call this once all the
    /// journals are read. A shard gives no warning, since the run may lie in another shard.
    pub fn warn_of_unmatched(&self) {
        if self.records.is_whole_board() {
            self.ignored.warn_of_unmatched(&self.ignored_runs);
        }
    }

    /// The recorded work, as units that share no piece. A few pieces may be left out, where sums
    /// overlap.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        let (sums, taken) = self.sums.disjoint();
        let records = self.records.firsts().filter(move |record| !taken.contains(&record.piece));
        sums.into_iter().map(Unit::Sum).chain(records.map(Unit::Piece))
    }

    /// The pieces that have a `wanted` record, and another run's count to compare it with.
    pub fn compared(&self, wanted: impl Fn(&Record) -> bool) -> RangeSet<u64> {
        let records = &self.records;
        let is_compared = |&piece: &u64| {
            records.by_run(piece).count() > 1 && records.of(piece).iter().any(&wanted)
        };
        let mut pieces = self.sums.recounted(records, &wanted);
        pieces.extend(records.scope.clone().filter(is_compared).map(|piece| piece..piece + 1));
        pieces
    }

    /// The pieces that two different runs have counted.
    pub fn counted_twice(&self) -> RangeSet<u64> {
        self.compared(|_| true)
    }

    /// The conflict that the kept records of this piece take part in, if any.
    pub fn conflict_on(&self, piece: u64) -> Option<Conflict> {
        let records = &self.records;
        let single = records.has_conflict(piece).then(|| Conflict::between_kept(records, piece));
        single.or_else(|| self.sums.conflict_on(piece, records))
    }
}
