//! Appends to a journal, so that a kill at any moment leaves at worst a torn last line.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use same_file::Handle;

use super::format::{self, Header, Signer, VERSION};
use super::lock;
use super::reader::{self, Reader};
use super::record::{Job, Record, Run};
use crate::failure::Failure;
use crate::log;

/// An open journal, which any thread may add to.
pub struct Journal {
    path: PathBuf,
    file: Handle,
    header: Header,
    end: Mutex<End>,
}

/// What the file ends with.
struct End {
    len: u64,
    synced_len: u64,
    /// Whether the last header is this journal's own.
    has_header: bool,
    /// The last run, and the signer of its records.
    run: Option<(Run, Signer)>,
    /// After a write has failed, nothing more is written, since a torn line would then no longer be the last.
    failure: Option<Failure>,
}

impl Journal {
    /// Opens or starts the journal for `job`. `read` must read what it holds, to the end.
    pub fn open(
        path: &Path,
        job: Job,
        is_locked: bool,
        read: impl FnOnce(&mut Reader) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        reader::check_is_file(path)?;
        let failed = |error| Failure::unwritable(path, &error);
        let file = lock::open(path, is_locked)?;
        let mut reader = Reader::new(path, file.try_clone().map_err(failed)?, Some(job));
        read(&mut reader)?;

        let (len, header) = (reader.intact_len(), Header { version: VERSION, job });
        if file.metadata().map_err(failed)?.len() > len {
            file.set_len(len).map_err(failed)?;
        }
        let has_header = reader.header() == Some(header);
        let journal = Self {
            path: path.into(),
            file: Handle::from_file(file).map_err(failed)?,
            header,
            end: Mutex::new(End { len, synced_len: 0, has_header, run: None, failure: None }),
        };
        if reader.lacks_line_end {
            journal.append(&mut journal.end(), "\n")?;
        }
        if reader.header().is_none() {
            journal.add_header(&mut journal.end())?;
        }
        journal.sync()?;
        sync_folders(path)?;
        Ok(journal)
    }

    /// Writes a record at once, after the line of its run.
    pub fn add(&self, record: &Record) -> Result<(), Failure> {
        let end = &mut *self.end();
        let signer = self.signer_under(end, record.run())?;
        self.append(end, &signer.sign(&format::record_text(record)))
    }

    /// Writes the line of a run before its first record. `status` can then tell which host is writing.
    pub fn add_run(&self, run: &Run) -> Result<(), Failure> {
        self.signer_under(&mut self.end(), run).map(drop)
    }

    /// Writes lines that start with a header of their own.
    pub fn add_section(&self, lines: &str) -> Result<(), Failure> {
        let end = &mut *self.end();
        (end.has_header, end.run) = (false, None);
        self.append(end, lines)
    }

    /// Puts all that was added on the disk, and fails if the path no longer leads to it.
    pub fn sync(&self) -> Result<(), Failure> {
        let (len, is_synced) = {
            let end = self.end();
            self.check_is_intact(&end)?;
            (end.len, end.len == end.synced_len)
        };
        // The lock is not held here, so that a slow disk delays no record.
        if !is_synced {
            sync_or_warn(&self.path, self.file.as_file().sync_data())?;
            self.end().synced_len = len;
        }
        Ok(())
    }

    fn check_is_intact(&self, end: &End) -> Result<(), Failure> {
        end.failure.clone().map_or(Ok(()), Err)?;
        let found = Handle::from_path(&self.path)
            .and_then(|file| Ok((file.as_file().metadata()?.len(), file)));
        match found {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(self.changed("deleted or moved"))
            }
            Err(error) => Err(Failure::unreadable(&self.path, &error)),
            Ok((_, file)) if file != self.file => Err(self.changed("replaced")),
            Ok((len, _)) => self.check_len(len, end.len),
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
        Failure::System(format!(
            "{path} was {fate} during the run; run it again, to carry on from what it holds"
        ))
    }

    fn add_header(&self, end: &mut End) -> Result<(), Failure> {
        if !mem::replace(&mut end.has_header, true) {
            self.append(end, &self.header.line())?;
        }
        Ok(())
    }

    /// Makes `run` the last in the file, and gives the signer of its records.
    fn signer_under(&self, end: &mut End, run: &Run) -> Result<Signer, Failure> {
        if let Some((_, signer)) = end.run.as_ref().filter(|(last, _)| last == run) {
            return Ok(signer.clone());
        }
        self.add_header(end)?;
        let (of_header, text) = (self.header.signer(), format::run_text(run));
        self.append(end, &of_header.sign(&text))?;
        Ok(end.run.insert((run.clone(), of_header.after(&text))).1.clone())
    }

    fn append(&self, end: &mut End, lines: &str) -> Result<(), Failure> {
        if end.failure.is_none() {
            end.failure = self.write_at(end.len, lines).err();
            end.len += lines.len() as u64;
        }
        end.failure.clone().map_or(Ok(()), Err)
    }

    /// Adds nothing to a file that someone has changed. Without its header or its run, a line would
    /// make the whole file unreadable.
    fn write_at(&self, len: u64, lines: &str) -> Result<(), Failure> {
        let (mut file, failed) =
            (self.file.as_file(), |error| Failure::unwritable(&self.path, &error));
        self.check_len(file.seek(SeekFrom::End(0)).map_err(failed)?, len)?;
        file.write_all(lines.as_bytes()).map_err(failed)?;
        // The file may have been cut between the check and the write.
        let start = file.stream_position().map_err(failed)?.saturating_sub(lines.len() as u64);
        if start < len {
            file.set_len(start).map_err(failed)?;
        }
        self.check_len(start, len)
    }

    fn end(&self) -> MutexGuard<'_, End> {
        self.end.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A new file survives a power cut only once its folder is synced, and the same holds for a new folder.
/// Windows does not open a folder as a file, so this does nothing there.
fn sync_folders(path: &Path) -> Result<(), Failure> {
    let path = path.canonicalize().unwrap_or(path.into());
    let mut folders =
        path.ancestors().skip(1).filter_map(|folder| Some((folder, File::open(folder).ok()?)));
    if let Some((folder, file)) = folders.next() {
        sync_or_warn(folder, file.sync_all())?;
    }
    // These folders may be on other file systems, which may not allow a sync.
    folders.for_each(|(_, file)| drop(file.sync_all()));
    Ok(())
}

fn sync_or_warn(path: &Path, synced: io::Result<()>) -> Result<(), Failure> {
    static WARNED: Once = Once::new();
    match synced {
        Err(error) if means_unsupported(&error) => {
            WARNED.call_once(|| {
                let path = path.display();
                log::line(format_args!(
                    "warning: cannot sync {path}: {error}; a power cut may lose records"
                ));
            });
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
