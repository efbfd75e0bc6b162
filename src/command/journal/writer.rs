//! Appends to a journal, so that a kill at any moment leaves at worst a torn last line.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::format::{Header, MAX_RANGES};
use super::{Work, reader};
use crate::failure::Failure;

/// An open journal. The system holds its lock until the process ends, however it ends.
pub struct Journal {
    path: PathBuf,
    file: File,
    header: Header,
    unsaved: Work,
    save_every: Duration,
    last_saved: Instant,
}

impl Journal {
    /// Opens or starts the journal for `header`, and gives the work that it holds.
    pub fn open(
        path: &Path,
        header: Header,
        save_every: Duration,
    ) -> Result<(Self, Work), Failure> {
        reader::check_is_file(path)?;
        let failed = |error| unwritable(path, &error);
        let mut options = File::options();
        let mut file = options
            .read(true)
            .write(true)
            .create(true)
            .open(path)
            .map_err(failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Failure::Refused(format!("{}: another process is using it", path.display()))
            }
            TryLockError::Error(error) => {
                Failure::System(format!("cannot lock {}: {error}", path.display()))
            }
        })?;

        let contents = reader::read(path, &file, Some(header))?;
        let intact_len = contents.as_ref().map_or(0, |contents| contents.intact_len);
        if file.metadata().map_err(failed)?.len() > intact_len {
            file.set_len(intact_len).map_err(failed)?;
        }
        file.seek(SeekFrom::Start(intact_len)).map_err(failed)?;
        let mut journal = Self {
            path: path.into(),
            file,
            header,
            unsaved: Work::default(),
            save_every,
            last_saved: Instant::now(),
        };
        if contents.is_none() {
            journal.append(&header.line())?;
        }
        Ok((
            journal,
            contents.map(|contents| contents.work).unwrap_or_default(),
        ))
    }

    pub fn add(&mut self, piece: u64, count: u128) {
        self.unsaved.pieces.insert(piece..piece + 1);
        self.unsaved.count += count;
    }

    pub fn save_if_due(&mut self) -> Result<(), Failure> {
        let is_full = self.unsaved.pieces.len() >= MAX_RANGES;
        if is_full || self.last_saved.elapsed() >= self.save_every {
            self.save()?;
        }
        Ok(())
    }

    /// Writes the work added since the last record, if there is any, as one record.
    pub fn save(&mut self) -> Result<(), Failure> {
        if self.unsaved.pieces.is_empty() {
            return Ok(());
        }
        let work = mem::take(&mut self.unsaved);
        self.last_saved = Instant::now();
        self.append(&self.header.record_line(&work))
    }

    fn append(&mut self, line: &str) -> Result<(), Failure> {
        let written = self
            .file
            .write_all(line.as_bytes())
            .and_then(|()| self.file.sync_data());
        written.map_err(|error| unwritable(&self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::System(format!("cannot write {}: {error}", path.display()))
}
