//! Appends to a journal, so that a kill at any moment leaves at worst a torn last line.

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::format::{self, Checksum, Header, VERSION};
use super::{Job, Reader, Record, Run, Source};
use crate::failure::Failure;
use crate::output;

/// Takes the records of a count, from any thread.
pub trait Store: Send + Sync {
    /// Begins a run, and gives the source for its records.
    fn start(&self, run: Run) -> Result<Source, Failure>;
    fn add(&self, record: &Record) -> Result<(), Failure>;
    /// Syncs the records to the disk, if that is due. Call this often.
    fn attend(&self) -> Result<(), Failure>;
}

/// A journal that is open for writing.
pub struct Journal {
    path: PathBuf,
    file: Handle,
    header: Header,
    sync_every: Duration,
    end: Mutex<End>,
}

/// What the file ends with.
#[derive(Default)]
struct End {
    len: u64,
    /// When the file was last synced, and its length then.
    synced: Option<(Instant, u64)>,
    /// Whether the last header is this journal's own.
    has_header: bool,
    /// The last run, and the checksum of its records.
    run: Option<(Run, Checksum)>,
    /// The first failure. After it, nothing more is written, since a torn line would then no longer
    /// be the last.
    failure: Option<Failure>,
}

impl End {
    /// Takes a `step` that gets the file's length, unless an earlier step has failed.
    fn attempt(
        &mut self,
        step: impl FnOnce(&mut u64) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        step(&mut self.len).inspect_err(|failure| self.failure = Some(failure.clone()))
    }
}

impl Store for Journal {
    /// Writes the line of the run at once, so that `status` can tell which host is writing.
    fn start(&self, run: Run) -> Result<Source, Failure> {
        self.checksum_under(&mut self.end(), &run)?;
        Ok(Source { path: self.path.clone(), job: self.header.job, run })
    }

    fn add(&self, record: &Record) -> Result<(), Failure> {
        let end = &mut *self.end();
        let checksum = self.checksum_under(end, record.run())?;
        self.append(end, &checksum.sign(&format::record_text(record)))
    }

    fn attend(&self) -> Result<(), Failure> {
        let is_due = self.end().synced.is_none_or(|(time, _)| time.elapsed() >= self.sync_every);
        if is_due { self.sync() } else { Ok(()) }
    }
}

impl Journal {
    /// Prepares `file` to be appended to, after the last intact line that `reader` has found in it.
    pub(super) fn continuing(
        file: File,
        reader: &Reader,
        job: Job,
        sync_every: Duration,
    ) -> Result<Self, Failure> {
        let failed = |error| Failure::unwritable(reader.path, &error);
        let len = reader.intact_len();
        if file.metadata().map_err(failed)?.len() > len {
            file.set_len(len).map_err(failed)?;
        }
        let header = Header { version: VERSION, job };
        let end = End { len, has_header: reader.header() == Some(header), ..End::default() };
        let file = Handle::from_file(file).map_err(failed)?;
        let journal = Self { path: reader.path.into(), file, header, sync_every, end: end.into() };
        if reader.lacks_line_end {
            journal.append(&mut journal.end(), "\n")?;
        }
        if reader.header().is_none() {
            journal.add_header(&mut journal.end())?;
        }
        journal.sync()?;
        sync_folders(reader.path)?;
        Ok(journal)
    }

    /// Puts all that was written on the disk, and fails if the path no longer leads to it.
    pub fn sync(&self) -> Result<(), Failure> {
        let mut end = self.end();
        end.attempt(|len| self.check_is_intact(*len))?;
        let len = end.len;
        let last_sync = end.synced.replace((Instant::now(), len));
        // Release the lock first, so that a slow disk delays no record.
        drop(end);
        if last_sync.is_none_or(|(_, synced_len)| synced_len < len) {
            sync_or_warn(&self.path, self.file.as_file().sync_data())?;
        }
        Ok(())
    }

    /// Writes lines that start with a header of their own.
    pub fn add_section(&self, lines: &str) -> Result<(), Failure> {
        let end = &mut *self.end();
        (end.has_header, end.run) = (false, None);
        self.append(end, lines)
    }

    /// Deletes the file, unless someone else has changed or replaced it.
    pub fn remove(&self) -> io::Result<()> {
        let is_own = !self.path.is_symlink() && self.check_is_intact(self.end().len).is_ok();
        if is_own { fs::remove_file(&self.path) } else { Ok(()) }
    }

    fn check_is_intact(&self, expected_len: u64) -> Result<(), Failure> {
        let found = Handle::from_path(&self.path)
            .and_then(|file| Ok((file.as_file().metadata()?.len(), file)));
        match found {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(self.changed("deleted or moved"))
            }
            Err(error) => Err(Failure::unreadable(&self.path, &error)),
            Ok((_, file)) if file != self.file => Err(self.changed("replaced")),
            Ok((len, _)) => self.check_len(len, expected_len),
        }
    }

    fn check_len(&self, found: u64, expected: u64) -> Result<(), Failure> {
        match found.cmp(&expected) {
            Ordering::Less => Err(self.changed("cut short")),
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(self.changed("written by another process")),
        }
    }

    fn changed(&self, fate: &str) -> Failure {
        let path = self.path.display();
        Failure::System(format!("{path} was {fate} during the run, so nothing more is added to it"))
    }

    fn add_header(&self, end: &mut End) -> Result<(), Failure> {
        if !mem::replace(&mut end.has_header, true) {
            self.append(end, &self.header.line())?;
        }
        Ok(())
    }

    /// Makes `run` the last in the file, and gives the checksum of its records.
    fn checksum_under(&self, end: &mut End, run: &Run) -> Result<Checksum, Failure> {
        if let Some((_, checksum)) = end.run.as_ref().filter(|(last, _)| last == run) {
            return Ok(checksum.clone());
        }
        self.add_header(end)?;
        let (of_header, text) = (self.header.checksum(), format::run_text(run));
        self.append(end, &of_header.sign(&text))?;
        Ok(end.run.insert((run.clone(), of_header.after(&text))).1.clone())
    }

    fn append(&self, end: &mut End, lines: &str) -> Result<(), Failure> {
        end.attempt(|len| self.write_at(len, lines))
    }

    /// Appends lines at `len`, unless someone has changed the file. Without its header or its run,
    /// a line would make the whole file unreadable.
    fn write_at(&self, len: &mut u64, lines: &str) -> Result<(), Failure> {
        let mut file = self.file.as_file();
        let failed = |error| Failure::unwritable(&self.path, &error);
        self.check_len(file.seek(SeekFrom::End(0)).map_err(failed)?, *len)?;
        let written = file.write_all(lines.as_bytes());
        let position = file.stream_position().map_err(failed)?;
        // A full disk may have taken a part of the lines.
        written.inspect_err(|_| *len = position).map_err(failed)?;
        // The file may have been cut between the check and the write.
        let start = position.saturating_sub(lines.len() as u64);
        if start < *len {
            file.set_len(start).map_err(failed)?;
        }
        self.check_len(start, *len).map(|()| *len = position)
    }

    fn end(&self) -> MutexGuard<'_, End> {
        self.end.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Syncs the folders above a file. A new file survives a power cut only once its folder is synced,
/// and the same holds for a new folder. Windows does not open a folder as a file, so this does
/// nothing there.
fn sync_folders(path: &Path) -> Result<(), Failure> {
    let path = path.canonicalize().unwrap_or(path.into());
    let mut folders =
        path.ancestors().skip(1).filter_map(|folder| Some((folder, File::open(folder).ok()?)));
    if let Some((folder, file)) = folders.next() {
        sync_or_warn(folder, file.sync_all())?;
    }
    // These folders may be on other file systems, which may not allow a sync.
    for (_, file) in folders {
        let _ = file.sync_all();
    }
    Ok(())
}

fn sync_or_warn(path: &Path, synced: io::Result<()>) -> Result<(), Failure> {
    match synced {
        Err(error) if means_unsupported(&error) => {
            let path = path.display();
            output::warn(format_args!("cannot sync {path}: {error}; a power cut may lose records"));
            Ok(())
        }
        synced => synced.map_err(|error| Failure::unwritable(path, &error)),
    }
}

fn means_unsupported(error: &io::Error) -> bool {
    // The errors that macOS gives for an SMB share. Neither has an `ErrorKind`.
    const ENOTTY: i32 = 25;
    const ENOTSUP: i32 = 45;
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || (cfg!(target_vendor = "apple") && matches!(error.raw_os_error(), Some(ENOTTY | ENOTSUP)))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_no_failure() {
        let path = Path::new("/dev/null");
        let file = File::create(path).unwrap();
        assert!(file.sync_data().is_err());
        assert!(sync_or_warn(path, file.sync_data()).is_ok());
        assert!(!means_unsupported(&ErrorKind::StorageFull.into()));
    }
}
