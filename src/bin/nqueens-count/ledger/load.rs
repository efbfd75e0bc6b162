//! Fills a ledger from journals, and from folders of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nqueens::Counter;

use super::{Ignored, Ledger};
use crate::failure::Failure;
use crate::journal::{self, Entry, Job, Reader, Shard, Source};
use crate::{output, ranges};

/// What was read from some paths.
#[derive(Default)]
pub struct Loaded {
    /// The records that were read. `None` until some journal has said which board it is for.
    pub ledger: Option<Ledger>,
    /// The journals that are damaged or unreadable, unless all their damage lies outside the shard.
    pub damaged: Vec<Failure>,
    /// The first path that leads to nothing. It may be a shard that never started, or a typo.
    pub absent: Option<PathBuf>,
    /// Whether the paths hold the journal that `read` was told to leave out.
    pub has_excepted: bool,
    shard: Option<Shard>,
    ignored: Ignored,
    /// Names the journal or the run that decided the board. `other_board` names the first journal
    /// of another board.
    first: String,
    other_board: Option<String>,
}

impl Loaded {
    /// Prepares to read journals. Only the records of `shard` will be kept, and the first journal
    /// decides the board.
    pub fn new(shard: Option<Shard>, ignored: &Ignored) -> Self {
        Self { shard, ignored: ignored.clone(), ..Self::default() }
    }

    /// Prepares to read journals into `ledger`. They must be of its board.
    pub fn adding_to(ledger: Ledger) -> Self {
        let first = format!("this run (N = {})", ledger.records.n);
        Self { ignored: ledger.ignored.clone(), ledger: Some(ledger), first, ..Self::default() }
    }

    /// Takes the ledger out. Fails if a journal is damaged.
    pub fn intact(&mut self) -> Result<Option<Ledger>, Failure> {
        let lines = self.damaged.iter().map(Failure::to_string).collect::<Vec<_>>().join("\n");
        match self.damaged.iter().all(|failure| matches!(failure, Failure::System(_))) {
            _ if self.damaged.is_empty() => Ok(self.ledger.take()),
            true => Err(Failure::System(lines)),
            false => Err(Failure::Refused(lines)),
        }
    }

    /// Fails if a path leads to nothing, since it may be a typo for a journal that matters.
    pub fn check_all_exist(&self) -> Result<(), Failure> {
        match &self.absent {
            Some(path) => {
                Err(Failure::Refused(format!("{}: no such journal or folder", path.display())))
            }
            None => Ok(()),
        }
    }

    /// Reads all the journals but `except`. Fails only if they belong to different boards.
    pub fn read(mut self, paths: &[PathBuf], except: Option<&Path>) -> Result<Self, Failure> {
        let except = except.and_then(|path| path.canonicalize().ok());
        let is_excepted = |path: &Path| {
            let except = except.as_ref().filter(|except| except.file_name() == path.file_name());
            except.is_some_and(|except| path.canonicalize().is_ok_and(|path| path == *except))
        };
        for file in paths.iter().flat_map(|path| journals_at(path)) {
            if file.as_deref().is_ok_and(is_excepted) {
                self.has_excepted = true;
            } else if let Err(failure) = file.and_then(|file| self.read_file(&file)) {
                self.damaged.push(failure);
            }
            if let Some(other) = self.other_board {
                let message = format!("{} and {other} belong to different counts", self.first);
                return Err(Failure::Refused(message));
            }
        }
        Ok(self)
    }

    fn read_file(&mut self, path: &Path) -> Result<(), Failure> {
        let Some(mut reader) = Reader::open(path, None)? else {
            output::warn(format_args!("{}: missing", path.display()));
            self.absent.get_or_insert(path.into());
            return Ok(());
        };
        let mut last_run = None;
        let read = self.read_entries(&mut reader, &mut last_run);
        // Only a file's last run may still be writing. Its earlier runs have ended, or their
        // records were imported.
        let last_run = last_run.filter(|source| !self.ignored.has(&source.run));
        if let (Some(ledger), Some(last_run)) = (&mut self.ledger, last_run)
            && let Ok(modified) = path.metadata().and_then(|file| file.modified())
        {
            ledger.last_writes.push((last_run, modified));
        }
        match read {
            Err(damage) if self.is_all_damage_outside(&reader) => {
                output::warn(format_args!("this shard does not need these lines: {damage}"));
            }
            // A task that died early leaves no header. Its shard has simply not started.
            Ok(()) if reader.header().is_none() => {
                output::warn(format!("{}: empty", path.display()))
            }
            read => read?,
        }
        Ok(())
    }

    fn read_entries(
        &mut self,
        reader: &mut Reader,
        last_run: &mut Option<Arc<Source>>,
    ) -> Result<(), Failure> {
        while let Some(entry) = reader.next()? {
            let n = self.ledger.as_ref().map(|ledger| ledger.records.n);
            match &entry {
                &Entry::Header(job) if n != Some(job.n) => {
                    let pieces =
                        Counter::new(job.n).map_err(|error| reader.refuse(error))?.pieces();
                    let name = format!("{} ({job})", reader.path.display());
                    if n.is_some() {
                        self.other_board = Some(name);
                        break;
                    }
                    let scope = self.shard.unwrap_or(Shard::WHOLE).pieces(pieces);
                    self.ledger = Some(Ledger::new(job.n, pieces, scope, &self.ignored));
                    self.first = name;
                }
                Entry::Run(source) => *last_run = Some(Arc::clone(source)),
                _ => {}
            }
            self.ledger.as_mut().expect("a header comes first").enter(entry, reader);
        }
        Ok(())
    }

    fn is_all_damage_outside(&self, reader: &Reader) -> bool {
        let (Some(Ledger { records, .. }), Some(jobs)) = (&self.ledger, reader.damaged_jobs())
        else {
            return false;
        };
        let is_inside =
            |job: &Job| ranges::overlap(&job.pieces(records.piece_count), &records.scope);
        !records.is_whole_board() && !jobs.iter().any(is_inside)
    }
}

/// The path itself, or if it is a folder, the journals in it.
fn journals_at(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let files: Vec<_> = journal::search(path).collect();
    if files.is_empty() {
        output::warn(format_args!("{}: this folder has no journal", path.display()));
    }
    files
}
