//! Opens a journal to add to it. A lock keeps out a second writer, but not readers, and ends with the process.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::Path;
use std::time::Duration;

use super::format::{Header, RUN, VERSION};
use super::{Host, Job, Journal, Reader};
use crate::failure::Failure;

#[derive(clap::Args, Clone)]
pub struct JournalArgs {
    /// How often to sync the journal to the disk; each piece is written at once
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "journal")]
    #[arg(value_parser = nqueens::seconds::parse, allow_negative_numbers = true)]
    save_every: Duration,

    /// Do not lock the journal; make sure yourself that no other process writes to it
    #[arg(long, requires = "journal")]
    no_lock: bool,

    /// The name that the journal records for this machine [default: a label derived from its host name]
    #[arg(long, value_name = "NAME", requires = "journal")]
    host: Option<Host>,
}

impl JournalArgs {
    /// The machine as `--host` names it, or else this machine by its label.
    pub fn host(&self) -> Host {
        self.host.clone().unwrap_or_else(Host::of_this_machine)
    }
}

/// A journal that is being read. Nothing in it changes until [`finish`](Self::finish).
pub struct Opening<'a> {
    pub reader: Reader<'a>,
    /// The file, open for writing. An error is reported only by `finish`, because a finished
    /// journal need not be written to.
    file: Result<File, Failure>,
    job: Job,
    args: &'a JournalArgs,
}

impl<'a> Opening<'a> {
    /// Opens and locks the journal at `path`, and creates it if there is none.
    pub fn new(path: &'a Path, job: Job, args: &'a JournalArgs) -> Result<Self, Failure> {
        let read_only = Reader::open(path, Some(job))?;
        let file = open_to_append(path, args.no_lock);
        let reader = match &file {
            Ok(file) => {
                let file = file.try_clone().map_err(|error| Failure::unreadable(path, &error))?;
                Reader::new(path, file, Some(job))
            }
            Err(failure) => read_only.ok_or_else(|| failure.clone())?,
        };
        Ok(Self { reader, file, job, args })
    }

    /// Whether the file ends before its first run does, as when a crash came just after it was created.
    /// Call this once the reader has reached the end, and has found no run.
    pub fn is_bare(&self) -> bool {
        let start = Header { version: VERSION, job: self.job }.line() + RUN;
        fs::read_to_string(self.reader.path).is_ok_and(|text| {
            let text = text.trim_end_matches('\0');
            start.starts_with(text) || text.starts_with(&start)
        })
    }

    /// Makes the journal ready to be written to. Call this once the reader has reached the end.
    pub fn finish(self) -> Result<Journal, Failure> {
        Journal::continuing(self.file?, &self.reader, self.job, self.args.save_every)
    }
}

fn open_to_append(path: &Path, no_lock: bool) -> Result<File, Failure> {
    let mut options = File::options();
    // In append mode, the length reveals if someone has emptied the file. On Windows it would forbid cutting off
    // a torn line, and there the lock itself keeps the file from being emptied.
    options.read(true).write(true).create(true).append(cfg!(not(windows)));
    if no_lock {
        return options.open(path).map_err(|error| Failure::unwritable(path, &error));
    }
    open_locked(path, &mut options)
}

#[cfg(not(windows))]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<File, Failure> {
    let file = options.open(path).map_err(|error| Failure::unwritable(path, &error))?;
    // A process that was just killed keeps its lock until the system has freed its memory.
    if file.try_lock().is_err() {
        std::thread::sleep(Duration::from_secs(1));
        file.try_lock().map_err(|error| not_locked(path, error))?;
    }
    Ok(file)
}

/// Opens the file, and keeps other writers out. A lock on Windows would forbid reading too, so this
/// only declines to share writing.
#[cfg(windows)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<File, Failure> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => not_locked(path, TryLockError::WouldBlock),
        _ => Failure::unwritable(path, &error),
    })
}

fn not_locked(path: &Path, error: TryLockError) -> Failure {
    let path = path.display();
    match error {
        TryLockError::WouldBlock => Failure::Refused(format!(
            "{path}: another process is using it; if that has crashed and left its lock, use --journal with --no-lock"
        )),
        TryLockError::Error(error) => Failure::System(format!(
            "cannot lock {path}: {error}; if no other process is using it, use --journal with --no-lock"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_for_a_file_system_without_locks_suggests_no_lock() {
        let error = TryLockError::Error(std::io::ErrorKind::Unsupported.into());
        let failure = not_locked(Path::new("j"), error);
        assert!(matches!(failure, Failure::System(text) if text.contains("--no-lock")));
    }
}
