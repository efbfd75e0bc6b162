//! Locks a journal against a second writer, but lets readers in. The lock ends with the process.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;

use crate::failure::Failure;

/// Opens or creates `path`, to read it and to add to its end.
pub fn open(path: &Path, is_locked: bool) -> Result<File, Failure> {
    let mut options = File::options();
    // In append mode, the length reveals if someone has emptied the file. On Windows it would forbid cutting off
    // a torn line, and there the lock itself keeps the file from being emptied.
    options.read(true).write(true).create(true).append(cfg!(not(windows)));
    if is_locked {
        open_locked(path, &mut options)
    } else {
        options.open(path).map_err(|error| Failure::unwritable(path, &error))
    }
}

#[cfg(not(windows))]
fn open_locked(path: &Path, options: &mut OpenOptions) -> Result<File, Failure> {
    let file = options.open(path).map_err(|error| Failure::unwritable(path, &error))?;
    file.try_lock().map_err(|error| not_locked(path, error))?;
    Ok(file)
}

/// A lock on Windows would forbid reading too, so this only declines to share writing.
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
            "{path}: another process is using it; if that has crashed and left its lock, add --no-lock"
        )),
        TryLockError::Error(error) => Failure::System(format!(
            "cannot lock {path}: {error}; if no other process is using it, add --no-lock"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_gets_the_way_on() {
        let error = TryLockError::Error(std::io::ErrorKind::Unsupported.into());
        let failure = not_locked(Path::new("j"), error);
        assert!(matches!(failure, Failure::System(text) if text.contains("--no-lock")));
    }
}
