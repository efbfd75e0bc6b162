//! Splits a journal into lines, and tells a damaged line from a *torn* one: a last line that a crash cut short.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line, with any blank lines before it.
pub const MAX_LINE: usize = 8192;

pub enum Scanned {
    Complete(String),
    /// Whatever follows the last line end, which is usually nothing.
    Torn(String),
    TooLong,
}

pub struct Scanner {
    input: BufReader<File>,
    /// The number of the last line that was read.
    pub number: u64,
    /// How many bytes the complete lines take.
    pub intact_len: u64,
}

impl Scanner {
    pub fn new(file: File) -> Self {
        Self { input: BufReader::new(file), number: 0, intact_len: 0 }
    }

    /// The next line that is not blank, without what an editor, a transfer or a crash may have added.
    pub fn next(&mut self) -> io::Result<Scanned> {
        let (mut blank_len, mut consumed) = (0, 0);
        loop {
            let mut bytes = Vec::new();
            consumed += self.read_line(&mut bytes)?;
            self.number += 1;
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0').trim();
            match bytes.last() {
                _ if blank_len + bytes.len() > MAX_LINE => return Ok(Scanned::TooLong),
                Some(b'\n') if text.is_empty() => blank_len += bytes.len(),
                Some(b'\n') => {
                    self.intact_len += consumed;
                    return Ok(Scanned::Complete(text.into()));
                }
                _ => return Ok(Scanned::Torn(text.into())),
            }
        }
    }

    /// Reads a line, or stops once it is too long. Gives how many bytes of the file that took.
    ///
    /// A run of NULs is kept as one NUL. A crash leaves any number of them, where the file had grown but
    /// its data had not reached the disk.
    fn read_line(&mut self, bytes: &mut Vec<u8>) -> io::Result<u64> {
        let mut consumed = 0;
        while bytes.len() <= MAX_LINE && bytes.last() != Some(&b'\n') {
            match (&mut self.input).take(MAX_LINE as u64).read_until(b'\n', bytes)? {
                0 => break,
                len => consumed += len as u64,
            }
            bytes.dedup_by(|next, last| *next == 0 && *last == 0);
        }
        Ok(consumed)
    }
}
