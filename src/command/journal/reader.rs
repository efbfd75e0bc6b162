//! Reads a journal and checks all of it. Nothing here changes a file.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use nqueens::Counter;

use super::Work;
use super::format::{Header, MAX_LINE, NOT_A_JOURNAL, Record};
use crate::failure::Failure;

/// What a journal's complete lines say.
pub struct Contents {
    pub header: Header,
    pub records: Vec<Record>,
    /// All the records together.
    pub work: Work,
    pub is_finished: bool,
    /// How many bytes those lines take. A crash may have left a torn line after them.
    pub intact_len: u64,
}

/// Reads a journal of any count. `None` means that the file is missing, or ends within its header.
pub fn read_path(path: &Path) -> Result<Option<Contents>, Failure> {
    check_is_file(path)?;
    match File::open(path) {
        Ok(file) => read(path, &file, None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unreadable(path, &error)),
    }
}

/// Refuses a pipe or a device, which could block or never end.
pub fn check_is_file(path: &Path) -> Result<(), Failure> {
    if path.exists() && !path.is_file() {
        return Err(Failure::Refused(format!(
            "{}: not a regular file",
            path.display()
        )));
    }
    Ok(())
}

/// Reads a journal, which must have the `expected` header if one is given.
pub fn read(
    path: &Path,
    file: &File,
    expected: Option<Header>,
) -> Result<Option<Contents>, Failure> {
    let mut lines = Lines {
        path,
        input: BufReader::new(file),
        number: 0,
        intact_len: 0,
    };
    let header = match lines.next()? {
        Line::Complete(line) => Header::parse(&line).map_err(|cause| lines.refuse(cause))?,
        Line::Torn(start) => {
            return match expected {
                Some(header) if header.line().starts_with(&start) => Ok(None),
                None if Header::may_start_with(&start) => Ok(None),
                Some(header) if Header::may_start_with(&start) => Err(lines.refuse(format!(
                    "the start of a journal, but not of one for {header}"
                ))),
                _ if start.contains('\r') => {
                    Err(lines.refuse("lines end in CR; expected LF or CRLF"))
                }
                _ => Err(lines.refuse(NOT_A_JOURNAL)),
            };
        }
        Line::TooLong => return Err(lines.refuse(NOT_A_JOURNAL)),
    };
    if let Some(expected) = expected.filter(|&expected| expected != header) {
        return Err(lines.refuse(format!("a journal for {header}, not for {expected}")));
    }
    let all = pieces_of_board(header.n).map_err(|error| lines.refuse(error))?;
    let pieces = header.shard.pieces(all);

    let (mut records, mut work) = (Vec::new(), Work::default());
    loop {
        let record = match lines.next()? {
            Line::Complete(line) => header
                .parse_record(&line)
                .map_err(|cause| lines.refuse(cause))?,
            Line::Torn(_) => break,
            Line::TooLong => return Err(lines.refuse(format!("no record within {MAX_LINE} bytes"))),
        };
        for range in &record.pieces {
            if range.start < pieces.start || range.end > pieces.end {
                return Err(lines.refuse("the record has a piece of another shard"));
            }
            if work.pieces.overlaps(range) {
                return Err(lines.refuse("the record repeats a piece"));
            }
            work.pieces.insert(range.clone());
        }
        work.count += u128::from(record.count);
        records.push(record);
    }
    Ok(Some(Contents {
        header,
        is_finished: work.len() == pieces.end - pieces.start,
        records,
        work,
        intact_len: lines.intact_len,
    }))
}

/// Remembers its last answer, since a merge asks once for each of up to thousands of journals.
fn pieces_of_board(n: usize) -> Result<u64, nqueens::Error> {
    thread_local!(static LAST: Cell<Option<(usize, u64)>> = const { Cell::new(None) });
    let pieces = match LAST.get() {
        Some((last_n, pieces)) if last_n == n => pieces,
        _ => Counter::new(n)?.pieces(),
    };
    LAST.set(Some((n, pieces)));
    Ok(pieces)
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::System(format!("cannot read {}: {error}", path.display()))
}

enum Line {
    Complete(String),
    /// Whatever follows the last line end, which is usually nothing.
    Torn(String),
    TooLong,
}

struct Lines<'a> {
    path: &'a Path,
    input: BufReader<&'a File>,
    number: u64,
    intact_len: u64,
}

impl Lines<'_> {
    /// The next line that is not blank, less what an editor or a transfer may have added to it.
    fn next(&mut self) -> Result<Line, Failure> {
        let mut input = (&mut self.input).take(MAX_LINE);
        loop {
            let mut bytes = Vec::new();
            input
                .read_until(b'\n', &mut bytes)
                .map_err(|error| unreadable(self.path, &error))?;
            self.number += 1;
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            match bytes.last() {
                Some(b'\n') if text.is_empty() => {}
                Some(b'\n') => {
                    self.intact_len += MAX_LINE - input.limit();
                    return Ok(Line::Complete(text.into()));
                }
                _ if input.limit() == 0 => return Ok(Line::TooLong),
                _ => return Ok(Line::Torn(text.into())),
            }
        }
    }

    fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Refused(format!(
            "{}, line {}: {cause}",
            self.path.display(),
            self.number
        ))
    }
}
