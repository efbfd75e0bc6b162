//! Splits a journal into lines.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line, with any blank lines before it.
pub const MAX_LINE: usize = 8192;

/// One line, and how it ends.
pub enum Scanned {
    Complete(String),
    /// Whatever follows the last line end, which is usually nothing.
    Unended(String),
    /// The start of a line that is longer than [`MAX_LINE`].
    TooLong(String),
}

/// Reads a file line by line, and keeps track of where its intact part ends.
pub struct Scanner {
    input: BufReader<File>,
    /// The number of the last line that was read.
    pub number: u64,
    /// How many bytes the complete lines take.
    pub ended_len: u64,
    /// How many bytes have been read, without any NULs at their end.
    pub text_len: u64,
    read_len: u64,
}

impl Scanner {
    pub fn new(file: File) -> Self {
        Self { input: BufReader::new(file), number: 0, ended_len: 0, text_len: 0, read_len: 0 }
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> io::Result<Scanned> {
        let mut blank_len = 0;
        loop {
            let mut bytes = Vec::new();
            self.read_line(&mut bytes)?;
            self.number += 1;
            let text = String::from_utf8_lossy(&bytes);
            let text = trim(&text);
            match bytes.last() {
                _ if blank_len + bytes.len() > MAX_LINE => {
                    return Ok(Scanned::TooLong(text.into()));
                }
                Some(b'\n') if text.is_empty() => blank_len += bytes.len(),
                Some(b'\n') => {
                    self.ended_len = self.read_len;
                    return Ok(Scanned::Complete(text.into()));
                }
                _ => return Ok(Scanned::Unended(text.into())),
            }
        }
    }

    /// Reads a line, or stops once it is too long.
    ///
    /// A run of NULs is kept as one NUL. A crash leaves any number of them, where the file had grown but
    /// its data had not reached the disk.
    fn read_line(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        while bytes.len() <= MAX_LINE && bytes.last() != Some(&b'\n') {
            let len = (&mut self.input).take(MAX_LINE as u64).read_until(b'\n', bytes)?;
            if len == 0 {
                break;
            }
            if let Some(last) = bytes[bytes.len() - len..].iter().rposition(|&byte| byte != 0) {
                self.text_len = self.read_len + last as u64 + 1;
            }
            self.read_len += len as u64;
            bytes.dedup_by(|next, last| *next == 0 && *last == 0);
        }
        Ok(())
    }
}

/// Takes off what an editor, a transfer or a crash may have added to a line.
pub fn trim(line: &str) -> &str {
    line.trim_matches('\u{feff}').trim_end_matches('\0').trim()
}
