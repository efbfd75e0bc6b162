//! The journal that a long count keeps by itself, if it was given none.
//!
//! Nobody asked for this file. So a fault of it is only a warning, and the count changes or removes
//! only a file that it has created, that an earlier count has marked as an autosave, or that holds nothing.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use nqueens::Backend;

use crate::args::CountArgs;
use crate::failure::Failure;
use crate::journal::{self, Entry, Job, Journal, JournalArgs, Opening, Record, Run, Source, Store};
use crate::ledger::Ledger;
use crate::output;

/// An autosave adds this to the `release` field of each run. That tells it from a user's journal of
/// the same name.
const MARK: &str = "+autosave";

/// Keeps the records of a count in memory at first, and in a file once the count has proved long.
pub struct Autosave {
    path: PathBuf,
    job: Job,
    backend: Backend,
    args: JournalArgs,
    /// Whether `--ignore-host` covers this machine. The same command would then ignore all that
    /// this count saves.
    is_host_ignored: bool,
    start: Instant,
    delay: Duration,
    /// The open file. It is unset until the delay has passed, and `None` if the file cannot be
    /// used.
    journal: OnceLock<Option<Journal>>,
    /// The records that have come while `journal` was unset.
    early: Mutex<Vec<Record>>,
}

impl Autosave {
    /// Prepares to save a count. No file is touched yet.
    pub fn new(job: Job, backend: Backend, args: &CountArgs) -> Self {
        let host = args.journal_args.host();
        let is_host_ignored = args.ignored.has_machine(&host);
        if is_host_ignored {
            output::warn(format_args!(
                "this count cannot resume after a kill, because --ignore-host covers this machine, {}; \
                 to save it, use --journal, and another name in --host",
                host.label()
            ));
        }
        Self {
            is_host_ignored,
            path: journal::autosave_path(job, backend),
            job,
            backend,
            args: args.journal_args.clone(),
            start: Instant::now(),
            delay: args.autosave_after,
            journal: OnceLock::new(),
            early: Mutex::default(),
        }
    }

    /// What an earlier count has saved, if there is such a file and this count can go on with it.
    pub fn resume(&self, blank: impl FnOnce() -> Ledger) -> Option<Ledger> {
        self.path.symlink_metadata().ok()?;
        let mut saved = blank();
        let journal = self.journal.get_or_init(|| self.reopen(&mut saved).map_err(warn).ok());
        journal.is_some().then_some(saved)
    }

    /// Deletes the file, if this count has one and nobody has changed it.
    pub fn remove(&self) {
        if let Some(Err(error)) = self.journal().map(Journal::remove) {
            output::warn(format_args!("cannot remove {}: {error}", self.path.display()));
        }
    }

    fn reopen(&self, saved: &mut Ledger) -> Result<Journal, Failure> {
        let path = self.path.display();
        let unusable =
            Failure::Refused(format!("{path} is damaged, or is not this count's own file"));
        if self.path.is_symlink() {
            return Err(unusable);
        }
        let mut opening = Opening::new(&self.path, self.job, &self.args)?;
        let mut has_run = false;
        while let Some(entry) = opening.reader.next().map_err(|_| unusable.clone())? {
            match &entry {
                Entry::Run(source) if self.is_own(&source.run) => has_run = true,
                Entry::Run(_) | Entry::Sum(_) => return Err(unusable),
                Entry::Header(_) | Entry::Record(_) => {}
            }
            saved.enter(entry, &mut opening.reader);
        }
        let tally = saved.agreed_tally().map_err(|_| unusable.clone())?;
        let is_possible = !tally.left.is_empty() || saved.checked_sum(&tally).is_ok();
        let is_own = has_run || opening.is_bare();
        if !is_own || !is_possible {
            return Err(unusable);
        }
        let journal = opening.finish()?;
        output::note_resuming(&self.path, saved.finished_pieces(&tally));
        Ok(journal)
    }

    /// Writes a draft and renames it, so that the file appears whole or not at all.
    fn create(&self, records: &[Record]) -> Result<Journal, Failure> {
        let failed = |error| Failure::unwritable(&self.path, &error);
        // With this ending, `merge` skips a draft that a kill has left.
        let draft = self.path.with_extension(format!("{:08x}.autosave", fastrand::u32(..)));
        File::create_new(&draft).map_err(failed)?;
        let publish = |()| match self.path.symlink_metadata() {
            Ok(_) => Err(failed(ErrorKind::AlreadyExists.into())),
            Err(_) => fs::rename(&draft, &self.path).map_err(failed),
        };
        self.fill(&draft, records)
            .and_then(publish)
            .inspect_err(|_| _ = fs::remove_file(&draft))?;

        let mut opening = Opening::new(&self.path, self.job, &self.args)?;
        while opening.reader.next()?.is_some() {}
        let journal = opening.finish()?;
        let path = self.path.display();
        output::log(format_args!("note: saving to {path}; the same command resumes after a kill"));
        Ok(journal)
    }

    fn fill(&self, draft: &Path, records: &[Record]) -> Result<(), Failure> {
        let journal = Opening::new(draft, self.job, &self.args)?.finish()?;
        // The file gets its mark even before a piece has finished.
        journal.start(marked(Run::start(self.backend, &self.args.host())))?;
        for record in records {
            journal.add(record)?;
        }
        journal.sync()
    }

    /// Whether the run belongs in this file. A count by another back end is a check on this one, so
    /// the two must share no record.
    fn is_own(&self, run: &Run) -> bool {
        run.release.ends_with(MARK) && run.backend == self.backend.name()
    }

    fn journal(&self) -> Option<&Journal> {
        self.journal.get()?.as_ref()
    }

    fn early(&self) -> MutexGuard<'_, Vec<Record>> {
        self.early.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for Autosave {
    fn start(&self, run: Run) -> Result<Source, Failure> {
        Ok(Source { path: "this run".into(), job: self.job, run: marked(run) })
    }

    fn add(&self, record: &Record) -> Result<(), Failure> {
        let mut early = self.early();
        let is_own = self.is_own(record.run());
        match self.journal.get() {
            None if is_own => early.push(record.clone()),
            Some(Some(journal)) if is_own => journal.add(record).unwrap_or_else(warn),
            _ => {}
        }
        Ok(())
    }

    fn attend(&self) -> Result<(), Failure> {
        if self.start.elapsed() >= self.delay && !self.is_host_ignored {
            // This lock lasts until `journal` is set, so that no record comes in between.
            let mut early = self.early();
            self.journal.get_or_init(|| self.create(&mem::take(&mut *early)).map_err(warn).ok());
        }
        if let Some(journal) = self.journal() {
            journal.attend().unwrap_or_else(warn);
        }
        Ok(())
    }
}

fn marked(run: Run) -> Run {
    Run { release: run.release + MARK, ..run }
}

fn warn(failure: Failure) {
    output::warn(format_args!("{failure}; the count goes on unsaved, but --journal would save it"));
}
