//! Says which records cannot both be right, and how to settle it.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use rangemap::RangeSet;

use super::Ignored;
use super::records::Records;
use crate::failure::Failure;
use crate::journal::{Job, Record, Run, Task};
use crate::{output, ranges};

/// How many conflicts are described. With more, the advice at the end would be hard to find.
const SHOWN: usize = 10;

/// The count that one file gives for some pieces.
#[derive(PartialEq)]
pub struct Claim {
    pub path: PathBuf,
    pub job: Job,
    pub pieces: RangeSet<u64>,
    pub count: u128,
    /// The run that counted, described in words.
    pub run: String,
}

impl Claim {
    pub fn of(record: &Record) -> Self {
        let Run { id, release, backend, host, start } = record.run();
        Self {
            path: record.source.path.clone(),
            job: record.source.job,
            pieces: ranges::set([record.piece]),
            count: record.count.into(),
            run: format!("run {id:016x} ({backend} on {host}, release {release}, started {start})"),
        }
    }

    fn pieces(&self) -> String {
        let plural = if ranges::len(self.pieces.iter()) == 1 { "" } else { "s" };
        format!("piece{plural} {}", ranges::format(self.pieces.iter().cloned()))
    }
}

/// Counts that cannot all be right, and what the user can do about it.
pub struct Conflict {
    /// What each file says. The first claim has all the pieces of the conflict.
    pub claims: Vec<Claim>,
    pub remedy: String,
}

impl Conflict {
    /// The conflict on a piece whose kept records differ.
    pub fn between_kept(records: &Records, piece: u64) -> Self {
        let mut conflict = Self::with_ignored(records, piece);
        let counts: BTreeSet<_> = records.of(piece).iter().map(|record| record.count).collect();
        for count in counts {
            let wrong = records.of(piece).iter().filter(|record| record.count != count);
            let shard = format!("{}/{}", piece + 1, records.piece_count);
            let options = Ignored::runs_of(wrong);
            conflict.remedy += &format!("\n  if that prints `{shard} {count}`, add {options}");
        }
        conflict
    }

    /// The conflict on a piece whose records differ, whether they are kept or ignored.
    pub fn with_ignored(records: &Records, piece: u64) -> Self {
        let every = || records.with_ignored(piece);
        let mut claims: Vec<_> = every().map(Claim::of).collect();
        claims.sort_by_key(|claim| every().position(|other| claim.count == other.count.into()));
        // The journal needs a name that no earlier recount has, or the command would only resume
        // that one.
        let runs: BTreeSet<_> = every().map(|record| record.run().id).collect();
        let name = format!("piece-{piece}-count-{}.journal", runs.len() + 1);
        let command =
            recount(records, piece + 1, &output::quoted(&claims[0].path.with_file_name(name)));
        Self { claims, remedy: format!("to settle it, count the piece again: {command}") }
    }
}

impl fmt::Display for Conflict {
    /// Describes the claims, but not the remedy.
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
                let path = path.display();
                write!(formatter, "\n  {path} has {count} for {}, from {run}", claim.pieces())?;
            }
        }
        Ok(())
    }
}

/// The command that counts the one piece of this `shard` with the `plain` back end. `journal` is quoted already.
pub fn recount(records: &Records, shard: impl fmt::Display, journal: &str) -> String {
    let Records { n, piece_count, .. } = records;
    format!("nqueens-count {n} --shard {shard}/{piece_count} --backend plain --journal {journal}")
}

/// The first few conflicts of a ledger, and how many more it has.
#[derive(Default)]
pub struct Conflicts {
    shown: Vec<Conflict>,
    more: usize,
}

impl Conflicts {
    /// Counts one more conflict. It is described only if it is among the first few.
    pub fn add(&mut self, describe: impl FnOnce() -> Conflict) {
        if self.shown.len() < SHOWN {
            self.shown.push(describe());
        } else {
            self.more += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Fails if there is any conflict. The message has each with its remedy, and then the `advice`.
    pub fn refuse(&self, advice: &str) -> Result<(), Failure> {
        if self.is_empty() {
            return Ok(());
        }
        let each = self.shown.iter().map(|shown| format!("{shown}\n{}\n", shown.remedy));
        let mut message: String = each.collect();
        if self.more > 0 {
            message += &format!("and {} more\n", self.more);
        }
        Err(Failure::Refused(message + advice))
    }
}
