//! Finds and reads cases. A case is one input, and the output that a program should give for it.

mod layout;
mod project;
mod suite;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::PathBuf;

pub use layout::{Fault, FaultKind, files_below};
pub use project::{Example, Project, Scope};
pub use suite::{Selection, Suite};

use crate::judge::error::Error;
use crate::judge::files::{self, MAX_OUTPUT_BYTES};

/// Enough of an input to find N in it, or to show it.
const START_BYTES: usize = 4096;

/// An input file, and the file with the output that is expected.
#[derive(Clone)]
pub struct Case {
    /// The input's path below `cases/`, without its extension.
    pub name: String,
    pub input: PathBuf,
    /// The file with the expected output. `None` if the input must be refused.
    pub expected_file: Option<PathBuf>,
    /// The board's size: the input's first line that is not blank, if that is a number.
    pub n: Option<u32>,
}

impl Case {
    pub fn new(name: String, input: PathBuf, expected_file: Option<PathBuf>) -> Self {
        let case = Self { name, input, expected_file, n: None };
        let start = files::text_of(&case.start_of_clean_input());
        let n = start.lines().next().and_then(|line| line.trim().parse().ok());
        Self { n, ..case }
    }

    /// Whether the case has an expected output, and so is not an input to refuse.
    pub fn is_pair(&self) -> bool {
        self.expected_file.is_some()
    }

    /// Whether any answer may get this case: it has an expected output, and an input that a site
    /// might send.
    pub fn is_for_anyone(&self) -> bool {
        self.is_pair() && !is_in_folder(&self.name, "spellings")
    }

    /// Reads the expected output. Panics if the case is an input to refuse.
    pub fn expected(&self) -> Result<String, Error> {
        let path = self.expected_file.as_ref().expect("the case is a pair");
        // Room for a CR on every line of the longest output.
        let limit = 2 * MAX_OUTPUT_BYTES;
        let bytes = files::start_of(path, limit + 1).map_err(Error::reading(path))?;
        if bytes.len() > limit {
            return Err(Error::ExpectedTooLong(path.clone()));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
    }

    /// Writes the input as a site would: UTF-8 with no byte-order mark, no blank line, no space
    /// around a line, and LF after each.
    pub fn write_clean_input(&self, to: impl Write) -> io::Result<()> {
        write_clean(File::open(&self.input)?, to)
    }

    /// The first bytes of the input, or nothing if it cannot be read. That error comes when the
    /// case is run.
    pub fn start_of_input(&self) -> Vec<u8> {
        files::start_of(&self.input, START_BYTES).unwrap_or_default()
    }

    /// The first bytes of the input, as a site would send them.
    pub fn start_of_clean_input(&self) -> Vec<u8> {
        let mut clean = Vec::new();
        write_clean(&self.start_of_input()[..], &mut clean).expect("both ends are in memory");
        clean
    }
}

fn write_clean(from: impl Read, to: impl Write) -> io::Result<()> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut to = BufWriter::new(to);
    for chunk in BufReader::new(decoder.strip_bom(true).build(from)).split(b'\n') {
        for line in chunk?.split(|&byte| byte == b'\r').map(<[u8]>::trim_ascii) {
            if !line.is_empty() {
                to.write_all(line)?;
                to.write_all(b"\n")?;
            }
        }
    }
    to.flush()
}

/// Whether a case of this name lies below a folder of that name.
pub fn is_in_folder(name: &str, folder: &str) -> bool {
    name.split('/').rev().skip(1).any(|part| part == folder)
}
