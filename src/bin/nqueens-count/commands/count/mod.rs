//! Counts a board or one shard of it, resuming from its journal and from any imports.

mod autosave;
mod import;

use std::io;
use std::path::Path;
use std::sync::Arc;

use nqueens::Counter;
use rangemap::RangeSet;

use super::work;
use crate::args::CountArgs;
use crate::failure::Failure;
use crate::journal::{Job, Opening, Shard, Store, Task};
use crate::ledger::Ledger;
use crate::output::{self, Progress};
use crate::{input, ranges};
use autosave::Autosave;

pub fn count(args: &CountArgs) -> Result<(), Failure> {
    let refuse = |message: &str| Err(Failure::Refused(message.into()));
    if args.unique && args.shard.is_some() {
        let remedy = "give each shard a --journal, then run `nqueens-count merge --unique PATH...`";
        return refuse(&format!("--unique needs the whole total; {remedy}"));
    }
    if !args.ignored.is_empty() && args.journal.is_none() && args.import.is_empty() {
        return refuse("there are no records to ignore without --journal or --import");
    }
    let n = args.n.map_or_else(|| input::read_n(io::stdin().lock()), Ok);
    let n = n.map_err(Failure::Refused)?;
    let counter = args.threads.counter(n, args.backend)?;
    if let Some(rows) = args.rows {
        return output::answer(work::count_rows(counter, rows)?);
    }
    let job = Job { n, task: Task::Shard(args.shard.unwrap_or(Shard::WHOLE)) };
    let count = Count { args, job, counter };
    match &args.journal {
        Some(path) => count.with_journal(path),
        None => count.with_autosave(),
    }
}

struct Count<'a> {
    args: &'a CountArgs,
    job: Job,
    counter: Counter,
}

impl Count<'_> {
    /// Counts with the journal at `path`. Nothing is written unless the journal and the imports
    /// agree.
    fn with_journal(&self, path: &Path) -> Result<(), Failure> {
        let Self { args, job, .. } = *self;
        let (imported, imports) = import::read(&args.import, self.blank_ledger())?;
        if !path.exists() {
            imports.check_all_exist()?;
        }
        let mut opening = Opening::new(path, job, &args.journal_args)?;
        let mut ledger = self.blank_ledger();
        ledger.read(&mut opening.reader)?;
        let resumed = opening.reader.header().map(|_| ledger.tally());
        if let Some(tally) = &resumed {
            output::note_resuming(path, ledger.finished_pieces(tally));
        }
        let is_finished = resumed.is_some_and(|tally| tally.left.is_empty());
        let mut new = ledger.absorb(&imported, job);
        let is_confirmed = ledger.agreed_tally()?.unconfirmed.is_empty();
        ledger.warn_of_unmatched();

        // A finished journal may be read-only, and its imports may have been deleted.
        if !is_finished {
            imports.check_all_exist()?;
        } else if is_confirmed && !new.is_due(&ledger) {
            return self.answer(&ledger);
        }
        let journal = match opening.finish() {
            Err(failure) if is_finished => {
                output::warn(format_args!("nothing was added: {failure}"));
                return self.answer(&ledger);
            }
            journal => Arc::new(journal?),
        };
        work::introduce(&args.journal_args.host(), &args.ignored);
        new.save(&journal, &ledger)?;
        self.count(self.counter.clone(), ledger.tally().left, journal.clone(), &mut ledger)?;
        // The new counts may contradict ignored records, which are then evidence.
        new.save(&journal, &ledger)?;
        self.confirm(journal.clone(), &mut ledger).and(journal.sync())?;
        self.answer(&ledger)
    }

    fn with_autosave(&self) -> Result<(), Failure> {
        let Self { args, job, .. } = *self;
        let (mut ledger, imports) = import::read(&args.import, self.blank_ledger())?;
        imports.check_all_exist()?;
        let autosave = Arc::new(Autosave::new(job, self.counter.backend(), args));
        if let Some(saved) = autosave.resume(|| self.blank_ledger()) {
            ledger.absorb(&saved, job);
        }
        ledger.warn_of_unmatched();
        let left = ledger.agreed_tally()?.left;
        self.count(self.counter.clone(), left, autosave.clone(), &mut ledger)?;
        self.confirm(autosave.clone(), &mut ledger)?;
        self.answer(&ledger)?;
        // The file is removed only now, so that an answer that cannot be written is not lost.
        autosave.remove();
        Ok(())
    }

    fn blank_ledger(&self) -> Ledger {
        let piece_count = self.counter.pieces();
        Ledger::new(self.job.n, piece_count, self.job.pieces(piece_count), &self.args.ignored)
    }

    fn count(
        &self,
        counter: Counter,
        pieces: RangeSet<u64>,
        store: Arc<dyn Store>,
        ledger: &mut Ledger,
    ) -> Result<(), Failure> {
        let pieces: Vec<_> = pieces.into_iter().flatten().collect();
        let in_scope = ranges::len([&ledger.records.scope]);
        let progress =
            Progress::new(self.job.to_string(), in_scope, in_scope - pieces.len() as u64);
        work::count_pieces(counter, pieces, &self.args.journal_args.host(), store, progress, ledger)
    }

    /// Counts the unconfirmed pieces once more, on another back end.
    fn confirm(&self, store: Arc<dyn Store>, ledger: &mut Ledger) -> Result<(), Failure> {
        let unconfirmed = ledger.agreed_tally()?.unconfirmed;
        if !unconfirmed.is_empty() {
            let other = work::another_backend(self.counter.backend().name());
            self.count(self.counter.clone().with_backend(other)?, unconfirmed, store, ledger)?;
        }
        Ok(())
    }

    fn answer(&self, ledger: &Ledger) -> Result<(), Failure> {
        let count = ledger.checked_sum(&ledger.tally())?;
        match self.args.shard {
            Some(shard) => output::answer(format_args!("{shard} {count}")),
            None if self.args.unique => output::answer(work::unique(self.counter.clone(), count)?),
            None => output::answer(count),
        }
    }
}
