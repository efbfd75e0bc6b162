//! Fills a ledger from journals, and from folders of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nqueens::Counter;

use super::{Ignored, Ledger};
use crate::failure::Failure;
use crate::journal::{self, Entry, Job, Reader, Task};
use crate::shard::Shard;

/// What was read from some paths.
pub struct Gathered<'a> {
    /// `None` until some journal has said which board it is for.
    pub ledger: Option<Ledger>,
    /// The journals that are damaged or unreadable, unless all their damage lies outside the shard.
    pub damaged: Vec<Failure>,
    shard: Shard,
    ignored: &'a Ignored,
    first: Option<(PathBuf, Job)>,
}

impl<'a> Gathered<'a> {
    /// Starts empty. It keeps only the records of this shard, and the first journal decides the board.
    pub fn new(shard: Shard, ignored: &'a Ignored) -> Self {
        Self { ledger: None, damaged: Vec::new(), shard, ignored, first: None }
    }

    /// It will add to this ledger, and the journals must be of its board.
    pub fn adding_to(ledger: Ledger, ignored: &'a Ignored) -> Self {
        Self { ledger: Some(ledger), ..Self::new(Shard::WHOLE, ignored) }
    }

    /// All that `paths` hold, of every shard.
    pub fn from_all(paths: &[PathBuf], ignored: &'a Ignored) -> Result<Self, Failure> {
        let gathered = Self::new(Shard::WHOLE, ignored).read(paths, None)?;
        ignored.warn_of_unmatched();
        Ok(gathered)
    }

    /// The ledger, unless a journal is damaged.
    pub fn intact(self) -> Result<Option<Ledger>, Failure> {
        let lines: Vec<_> = self.damaged.iter().map(Failure::to_string).collect();
        let lines = lines.join("\n");
        match &self.damaged[..] {
            [] => Ok(self.ledger),
            all if all.iter().all(|failure| matches!(failure, Failure::System(_))) => {
                Err(Failure::System(lines))
            }
            _ => Err(Failure::Refused(lines)),
        }
    }

    /// Reads all the journals but `except`. Fails only if they belong to different boards.
    pub fn read(mut self, paths: &[PathBuf], except: Option<&Path>) -> Result<Self, Failure> {
        let except = except.and_then(|path| path.canonicalize().ok());
        let is_excepted = |path: &Path| {
            let except = except.as_ref().filter(|except| except.file_name() == path.file_name());
            except.is_some_and(|except| path.canonicalize().is_ok_and(|path| path == *except))
        };
        for path in paths {
            let files = journals_at(path).unwrap_or_else(|failure| {
                self.damaged.push(failure);
                Vec::new()
            });
            for file in files.iter().filter(|file| !is_excepted(file)) {
                match self.read_file(file) {
                    Ok(None) => {}
                    Ok(Some(job)) => return Err(self.another_board(file, job)),
                    Err(failure) => self.damaged.push(failure),
                }
            }
        }
        Ok(self)
    }

    /// Stops at a header of another board, and gives its job.
    fn read_file(&mut self, path: &Path) -> Result<Option<Job>, Failure> {
        let mut reader = Reader::open(path, None)?;
        let read = reader.as_mut().map_or(Ok(None), |reader| self.read_entries(path, reader));
        match (read, reader.filter(|reader| reader.header().is_some())) {
            (Err(damage), Some(reader)) if self.is_all_damage_outside(&reader) => {
                crate::warn_once(format!("this shard does not need these lines: {damage}"));
                Ok(None)
            }
            // A task that died early leaves no header, or no file. Its shard is simply missing.
            (Ok(_), None) => {
                crate::warn_once(format!("{}: missing or empty", path.display()));
                Ok(None)
            }
            (read, _) => read,
        }
    }

    fn read_entries(&mut self, path: &Path, reader: &mut Reader) -> Result<Option<Job>, Failure> {
        let mut last_run = None;
        let end = loop {
            let entry = match reader.next() {
                Ok(Some(entry)) => entry,
                end => break end.map(|_| None),
            };
            match &entry {
                &Entry::Header(job)
                    if self.ledger.as_ref().is_none_or(|ledger| ledger.n != job.n) =>
                {
                    let all = Counter::new(job.n).map_err(|error| reader.refuse(error))?.pieces();
                    if self.ledger.is_some() {
                        return Ok(Some(job));
                    }
                    self.ledger = Some(Ledger::new(job.n, all, self.shard.pieces(all)));
                    self.first = Some((path.into(), job));
                }
                Entry::Run(source) => last_run = Some(Arc::clone(source)),
                _ => {}
            }
            self.ledger.as_mut().expect("a header comes first").enter(entry, reader, self.ignored);
        };
        // The earlier runs of a file have ended, or their records were imported.
        let last_run = last_run.filter(|source| !self.ignored.has(&source.run));
        if let Some(ledger) = &mut self.ledger {
            ledger
                .last_writes
                .extend(last_run.zip(path.metadata().and_then(|file| file.modified()).ok()));
        }
        end
    }

    fn is_all_damage_outside(&self, reader: &Reader) -> bool {
        let Some((ledger, jobs)) = self.ledger.as_ref().zip(reader.damaged_jobs()) else {
            return false;
        };
        let is_outside = |job: &Job| {
            let pieces = job.pieces(ledger.all);
            pieces.end <= ledger.scope.start || ledger.scope.end <= pieces.start
        };
        ledger.scope != (0..ledger.all) && jobs.iter().all(is_outside)
    }

    fn another_board(&self, path: &Path, job: Job) -> Failure {
        let n = self.ledger.as_ref().map_or(0, |ledger| ledger.n);
        let first = match &self.first {
            Some((path, job)) => format!("{} ({job})", path.display()),
            None => format!("this run (N = {n})"),
        };
        Failure::Refused(format!(
            "{first} and {} ({job}) belong to different counts",
            path.display()
        ))
    }
}

/// The path itself, or if it is a folder, the journals directly in it.
fn journals_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| Failure::unreadable(path, &error))?;
    files.retain(|file| journal::may_be_journal(file));
    if files.is_empty() {
        crate::warn_once(format!("{}: no journal lies directly in this folder", path.display()));
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

impl Ledger {
    /// Adds all of a journal that is known to be for this board.
    pub fn read(&mut self, reader: &mut Reader, ignored: &Ignored) -> Result<(), Failure> {
        while let Some(entry) = reader.next()? {
            self.enter(entry, reader, ignored);
        }
        Ok(())
    }

    fn enter(&mut self, entry: Entry, reader: &mut Reader, ignored: &Ignored) {
        const MISPLACED: &str = "the record has a piece of another shard";
        match entry {
            Entry::Header(Job { task: Task::Shard(shard), .. }) => {
                self.shards.entry(shard.parts).or_default().insert(shard.number);
            }
            // A run that has no records yet is a match too.
            Entry::Run(source) => _ = ignored.has(&source.run),
            Entry::Record(record) if ignored.has(record.run()) => {}
            Entry::Record(record) if record.source.job.pieces(self.all).contains(&record.piece) => {
                self.add(record)
            }
            Entry::Record(_) => reader.note_damage(MISPLACED),
            Entry::Version1(sum) if !sum.lies_within(&sum.job().pieces(self.all)) => {
                reader.note_damage(MISPLACED)
            }
            Entry::Version1(sum) if sum.lies_within(&self.scope) => self.version1.add(sum),
            Entry::Version1(_) | Entry::Header(_) => {}
        }
    }
}
