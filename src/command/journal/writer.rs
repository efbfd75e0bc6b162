//! Appends to a journal, so that a kill at any moment leaves at worst a torn last line.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use same_file::Handle;

use super::format::{self, Header, Signer, Version};
use super::record::{Job, Record, Run};
use super::{Reader, lock, reader};
use crate::failure::Failure;

/// An open journal, which any thread may add to.
pub struct Journal {
    path: PathBuf,
    file: Handle,
    job: Job,
    end: Mutex<End>,
}

/// What the file ends with.
struct End {
    len: u64,
    synced_len: u64,
    version: Option<Version>,
    run: Option<(Run, Signer)>,
    /// After a write has failed, another could bury its torn line.
    is_torn: bool,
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
        let mut file = lock::open(path, is_locked)?;
        let mut reader = Reader::new(path, file.try_clone().map_err(failed)?, Some(job));
        read(&mut reader)?;

        let len = reader.intact_len();
        if file.metadata().map_err(failed)?.len() > len {
            file.set_len(len).map_err(failed)?;
        }
        file.seek(SeekFrom::Start(len)).map_err(failed)?;
        let journal = Self {
            path: path.into(),
            file: Handle::from_file(file).map_err(failed)?,
            job,
            end: Mutex::new(End {
                len,
                synced_len: len,
                version: reader.header().map(|header| header.version),
                run: None,
                is_torn: false,
            }),
        };
        if reader.header().is_none() {
            journal.begin(&mut journal.end(), Version::Two)?;
            journal.sync()?;
        }
        Ok(journal)
    }

    /// Writes a record at once, after the header or the run that it needs, if any.
    pub fn add(&self, record: &Record) -> Result<(), Failure> {
        let end = &mut *self.end();
        let signer = match (&record.source.run, &end.run) {
            (None, _) => self.begin(end, Version::One)?,
            (Some(run), Some((last, signer))) if run == last => signer.clone(),
            (Some(run), _) => {
                let (signer, text) = (self.begin(end, Version::Two)?, format::run_text(run));
                self.append(end, &signer.sign(&text))?;
                end.run = Some((run.clone(), signer.after(&text)));
                signer.after(&text)
            }
        };
        self.append(end, &signer.sign(&format::record_text(record)))
    }

    /// Puts all that was added on the disk, and fails if the path no longer leads to it.
    pub fn sync(&self) -> Result<(), Failure> {
        let (len, is_synced) = {
            let end = self.end();
            self.check_is_intact(&end)?;
            (end.len, end.len == end.synced_len)
        };
        // Without the lock, so that a slow disk holds up no record.
        if !is_synced {
            sync_or_warn(&self.path, self.file.as_file())?;
            self.end().synced_len = len;
        }
        Ok(())
    }

    fn check_is_intact(&self, end: &End) -> Result<(), Failure> {
        let found = Handle::from_path(&self.path)
            .and_then(|file| Ok((file.as_file().metadata()?.len(), file)));
        let fate = match found {
            Err(error) if error.kind() == ErrorKind::NotFound => "deleted or moved",
            Err(error) => return Err(Failure::unreadable(&self.path, &error)),
            Ok((_, file)) if file != self.file => "replaced",
            Ok((len, _)) if len < end.len => "cut short",
            Ok((len, _)) if len > end.len && !end.is_torn => "written by another process",
            Ok(_) => return Ok(()),
        };
        let path = self.path.display();
        Err(Failure::System(format!(
            "{path} was {fate} during the run; run it again, to carry on from what it holds"
        )))
    }

    /// Makes the file end under a header of this version, and gives its signer.
    fn begin(&self, end: &mut End, version: Version) -> Result<Signer, Failure> {
        let header = Header { version, job: self.job };
        if end.version != Some(version) {
            self.append(end, &header.line())?;
            (end.version, end.run) = (Some(version), None);
        }
        Ok(header.signer())
    }

    fn append(&self, end: &mut End, line: &str) -> Result<(), Failure> {
        let written = if end.is_torn {
            Err(io::Error::other("an earlier write failed"))
        } else {
            self.file.as_file().write_all(line.as_bytes())
        };
        end.is_torn = written.is_err();
        written.map_err(|error| Failure::unwritable(&self.path, &error))?;
        end.len += line.len() as u64;
        Ok(())
    }

    fn end(&self) -> MutexGuard<'_, End> {
        self.end.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn sync_or_warn(path: &Path, file: &File) -> Result<(), Failure> {
    static WARNED: Once = Once::new();
    match file.sync_data() {
        Err(error) if means_unsupported(&error) => {
            WARNED.call_once(|| {
                let path = path.display();
                crate::log(format_args!(
                    "warning: cannot sync {path}: {error}; a power cut may lose records"
                ));
            });
            Ok(())
        }
        synced => synced.map_err(|error| Failure::unwritable(path, &error)),
    }
}

fn means_unsupported(error: &io::Error) -> bool {
    // What macOS says of an SMB share. std has no kind for either.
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
        assert!(sync_or_warn(path, &file).is_ok());
        assert!(!means_unsupported(&ErrorKind::StorageFull.into()));
    }
}
