//! One input, and what a program should make of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::excerpt;

/// Enough of an input to find N in it, or to show it.
const START_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Case {
    /// The input's path below `cases/`, without its extension.
    pub name: String,
    pub input: PathBuf,
    /// `None` if the input must be refused.
    pub answer: Option<PathBuf>,
    /// The first line that is not blank, if it is a number.
    pub n: Option<u32>,
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        // An input that cannot be read fails when it is run.
        let start = start_of(&input, START_BYTES).unwrap_or_default();
        let text = encoding_rs::UTF_8.decode(&start).0;
        let n = text.trim_start().lines().next().and_then(|line| line.trim().parse().ok());
        Self { name, input, answer, n }
    }

    pub fn is_pair(&self) -> bool {
        self.answer.is_some()
    }

    /// Whether it is a pair that a judge might send.
    pub fn is_for_anyone(&self) -> bool {
        self.is_pair() && !is_in_folder(&self.name, "spellings")
    }

    /// Writes the input as a judge would: no byte-order mark, blank line or space around a line,
    /// and LF after each.
    pub fn write_clean_input(&self, to: impl Write) -> io::Result<()> {
        let mut to = BufWriter::new(to);
        for line in BufReader::new(File::open(&self.input)?).split(b'\n') {
            let line = line?;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !line.is_empty() {
                to.write_all(line)?;
                to.write_all(b"\n")?;
            }
        }
        to.flush()
    }

    pub fn input_section(&self) -> String {
        excerpt::data("input", &start_of(&self.input, START_BYTES).unwrap_or_default())
    }
}

/// Whether a case of this name lies below a folder of that name.
pub fn is_in_folder(name: &str, folder: &str) -> bool {
    name.split('/').rev().skip(1).any(|part| part == folder)
}

pub fn start_of(path: &Path, len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
