//! Reads and writes files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::error::Error;

/// The most output that a program may write. Of more than this, only the two ends are kept.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// The longest source file that is read. Sites accept far less.
const MAX_SOURCE_BYTES: usize = 1 << 20;

/// At most `len` bytes from the start of a file.
pub fn start_of(path: &Path, len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a source file, as any editor may have saved it, with LF at the end of each line.
pub fn read_source(path: &Path) -> Result<String, Error> {
    // To read a pipe could block for ever.
    if !path.metadata().map_err(Error::reading(path))?.is_file() {
        return Err(Error::NotAFile);
    }
    let bytes = start_of(path, MAX_SOURCE_BYTES + 1).map_err(Error::reading(path))?;
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(Error::SourceTooLong);
    }
    Ok(text_of(&bytes))
}

/// Decodes a text, and gives it LF line ends.
pub fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a file, and makes its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, contents)).map_err(Error::writing(path))
}
