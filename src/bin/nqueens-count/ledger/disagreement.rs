//! Says which records cannot both be right, and how to settle it.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::path::PathBuf;

use rangemap::RangeSet;

use super::Ledger;
use crate::journal::{Job, Record, Run, Task};
use crate::ranges;

/// With more, the advice at the end would be hard to find.
const SHOWN: usize = 20;

/// The count that one file gives for some pieces.
#[derive(PartialEq)]
pub struct Claim {
    pub path: PathBuf,
    pub job: Job,
    pub pieces: RangeSet<u64>,
    pub count: u128,
    /// Who counted, in words.
    pub run: String,
}

impl Claim {
    pub fn of(record: &Record) -> Self {
        let Run { id, release, backend, host, start } = record.run();
        Self {
            path: record.source.path.clone(),
            job: record.source.job,
            pieces: std::iter::once(record.piece..record.piece + 1).collect(),
            count: record.count.into(),
            run: format!("run {id:016x} ({backend} on {host}, release {release}, started {start})"),
        }
    }

    fn pieces(&self) -> String {
        let plural = if ranges::len(self.pieces.iter()) == 1 { "" } else { "s" };
        format!("piece{plural} {}", ranges::format(self.pieces.iter().cloned()))
    }
}

pub struct Disagreement {
    /// The first has all the pieces in dispute.
    pub claims: Vec<Claim>,
    pub remedy: String,
    /// The runs in dispute. One remedy settles all the disagreements between the same runs.
    pub runs: String,
}

impl Disagreement {
    /// The options that ignore the runs of `records`.
    pub fn ignoring<'a>(records: impl Iterator<Item = &'a Record>) -> String {
        let ids: BTreeSet<_> = records.map(|record| record.run().id).collect();
        ids.iter().map(|id| format!("--ignore-run {id:016x}")).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Disagreement {
    /// Leaves out the remedy.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let first = &self.claims[0];
        let differs = |claim: &&Claim| (&claim.pieces, claim.count) != (&first.pieces, first.count);
        let other = self.claims.iter().find(differs).unwrap_or(first);
        write!(formatter, "{} and {} disagree on ", first.path.display(), other.path.display())?;
        if let (Task::Shard(shard), true) = (first.job.task, first.job == other.job) {
            write!(formatter, "shard {shard}, ")?;
        }
        write!(formatter, "{}:", first.pieces())?;
        for (place, claim) in self.claims.iter().enumerate() {
            // A file may have been named twice.
            if !self.claims[..place].contains(claim) {
                let Claim { path, count, run, .. } = claim;
                write!(
                    formatter,
                    "\n  {} has {count} for {}, from {run}",
                    path.display(),
                    claim.pieces()
                )?;
            }
        }
        Ok(())
    }
}

impl Ledger {
    pub fn is_disputed(&self, piece: u64) -> bool {
        self.of(piece).windows(2).any(|pair| pair[0].count != pair[1].count)
    }

    /// The disagreement that the records of this piece take part in, if any.
    pub fn disagreement_on(&self, piece: u64) -> Option<Disagreement> {
        let of_records = self.is_disputed(piece).then(|| self.disagreement(piece));
        of_records.or_else(|| self.version1.disagreement_on(piece, self))
    }

    /// The piece must be disputed.
    pub(super) fn disagreement(&self, piece: u64) -> Disagreement {
        let mut records: Vec<_> = self.of(piece).iter().collect();
        let side =
            |record: &&Record| self.of(piece).iter().position(|other| other.count == record.count);
        records.sort_by_key(side);

        let shard = format!("{}/{}", piece + 1, self.all);
        let mut remedy = format!(
            "to settle it, count the piece again: nqueens-count {} --shard {shard} --backend plain",
            self.n
        );
        for side in records.chunk_by(|a, b| a.count == b.count) {
            let count = side[0].count;
            let wrong = records.iter().copied().filter(|record| record.count != count);
            remedy += &format!(
                "\n  if that prints `{shard} {count}`, add {}",
                Disagreement::ignoring(wrong)
            );
        }
        let runs = Disagreement::ignoring(records.iter().copied());
        Disagreement { claims: records.into_iter().map(Claim::of).collect(), remedy, runs }
    }
}

/// The first few disagreements of a ledger, and how many more it has.
#[derive(Default)]
pub struct Disagreements {
    shown: Vec<Disagreement>,
    more: usize,
}

impl Disagreements {
    pub fn add(&mut self, describe: impl FnOnce() -> Disagreement) {
        if self.shown.len() < SHOWN {
            self.shown.push(describe());
        } else {
            self.more += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }
}

impl fmt::Display for Disagreements {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut settled = HashSet::new();
        for disagreement in &self.shown {
            writeln!(formatter, "{disagreement}")?;
            if settled.insert(&disagreement.runs) {
                writeln!(formatter, "{}", disagreement.remedy)?;
            }
        }
        if self.more > 0 {
            writeln!(formatter, "and {} more", self.more)?;
        }
        write!(
            formatter,
            "give every later command the same --ignore-run; that run's pieces are then left to count"
        )
    }
}
