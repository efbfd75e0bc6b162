//! Fills a ledger from journals, and from folders of them.

use std::fs;
use std::path::{Path, PathBuf};

use nqueens::Counter;

use super::{Ledger, contains};
use crate::failure::Failure;
use crate::journal::{self, Entry, Header, Job, Reader, Task};

/// What some paths held.
#[derive(Default)]
pub struct Gathered {
    /// `None` until some journal has said which board it is for.
    pub ledger: Option<Ledger>,
    /// The journals that could not be read to their end.
    pub damaged: Vec<Failure>,
    first: Option<(PathBuf, Job)>,
}

impl Gathered {
    /// Reads all the journals but `except`. Fails only if they belong to different boards.
    pub fn read(paths: &[PathBuf], except: Option<&Path>) -> Result<Self, Failure> {
        Self::default().and(paths, except)
    }

    /// The same, into a ledger that the journals must fit.
    pub fn read_into(
        ledger: Ledger,
        paths: &[PathBuf],
        except: Option<&Path>,
    ) -> Result<Self, Failure> {
        Self { ledger: Some(ledger), ..Self::default() }.and(paths, except)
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

    fn and(mut self, paths: &[PathBuf], except: Option<&Path>) -> Result<Self, Failure> {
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
        while let Some(reader) = &mut reader
            && let Some(entry) = reader.next()?
        {
            if let Entry::Header(Header { job, .. }) = entry
                && self.ledger.as_ref().is_none_or(|ledger| ledger.n != job.n)
            {
                let all = Counter::new(job.n).map_err(|error| reader.refuse(error))?.pieces();
                if self.ledger.is_some() {
                    return Ok(Some(job));
                }
                self.ledger = Some(Ledger::new(job.n, all, 0..all));
                self.first = Some((path.into(), job));
            }
            self.ledger.as_mut().expect("a header comes first").enter(entry, reader)?;
        }
        // A task that died early leaves no header, or no file. Its shard is simply missing.
        if reader.is_none_or(|reader| reader.header().is_none()) {
            crate::log(format_args!("warning: {}: missing or empty", path.display()));
        }
        Ok(None)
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
        crate::log(format_args!(
            "warning: {}: no journal lies directly in this folder",
            path.display()
        ));
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

impl Ledger {
    /// Adds all of a journal that is known to be for this board.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        while let Some(entry) = reader.next()? {
            self.enter(entry, reader)?;
        }
        Ok(())
    }

    fn enter(&mut self, entry: Entry, reader: &Reader) -> Result<(), Failure> {
        match entry {
            Entry::Header(header) => {
                if let Task::Shard(shard) = header.job.task {
                    self.shards.entry(shard.parts).or_default().insert(shard.number);
                }
            }
            Entry::Record(record) => {
                let own = record.source.job.pieces(self.all);
                if !record.pieces.iter().all(|range| contains(&own, range)) {
                    return Err(reader.refuse("the record has a piece of another shard; delete it"));
                }
                self.add(record);
            }
        }
        Ok(())
    }
}
