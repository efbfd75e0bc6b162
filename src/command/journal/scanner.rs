//! Splits a journal into lines, and tells the end that a crash leaves from damage.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line, with any blank lines before it.
pub const MAX_LINE: u64 = 8192;

pub enum Scanned {
    Complete(String),
    /// Whatever follows the last line end, which is usually nothing.
    Torn(String),
    TooLong,
}

pub struct Scanner {
    input: BufReader<File>,
    /// That of the last line given.
    pub number: u64,
    /// How many bytes the complete lines take.
    pub intact_len: u64,
}

impl Scanner {
    pub fn new(file: File) -> Self {
        Self { input: BufReader::new(file), number: 0, intact_len: 0 }
    }

    /// The next line that is not blank, less what an editor, a transfer or a crash may have added.
    pub fn next(&mut self) -> io::Result<Scanned> {
        let mut input = (&mut self.input).take(MAX_LINE);
        loop {
            let mut bytes = Vec::new();
            input.read_until(b'\n', &mut bytes)?;
            self.number += 1;
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0').trim();
            let is_cut = input.limit() == 0;
            return Ok(match bytes.last() {
                Some(b'\n') if text.is_empty() => continue,
                Some(b'\n') => {
                    self.intact_len += MAX_LINE - input.limit();
                    Scanned::Complete(text.into())
                }
                Some(0) if is_cut && self.has_only_zeros_left()? => Scanned::Torn(text.into()),
                _ if is_cut => Scanned::TooLong,
                _ => Scanned::Torn(text.into()),
            });
        }
    }

    /// A crash leaves zeros where the file had grown but its data had not reached the disk.
    fn has_only_zeros_left(&mut self) -> io::Result<bool> {
        loop {
            let bytes = self.input.fill_buf()?;
            let len = bytes.len();
            if len == 0 || bytes.iter().fold(0, |any, byte| any | byte) != 0 {
                return Ok(len == 0);
            }
            self.input.consume(len);
        }
    }
}
