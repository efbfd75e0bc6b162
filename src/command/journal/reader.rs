//! Reads a journal of any version, and checks each line. Nothing here changes a file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use rangemap::RangeSet;

use super::format::{self, BAD_CHECKSUM, Header, MAGIC, NOT_A_JOURNAL, RUN, Signer, Version};
use super::record::{Job, Record, Run, Source};
use super::scanner::{MAX_LINE, Scanned, Scanner};
use crate::failure::Failure;

pub enum Entry {
    Header(Header),
    Record(Record),
}

pub struct Reader<'a> {
    path: &'a Path,
    scanner: Scanner,
    /// If set, the only job that the file may be for.
    expected: Option<Job>,
    header: Option<Header>,
    /// Whose records may follow that header.
    sources: Vec<(Signer, Arc<Source>)>,
    /// The pieces since that header, in version 1, which records each only once.
    seen: RangeSet<u64>,
}

/// Adds the remedy.
fn damaged(cause: impl Display) -> String {
    format!("{cause}; delete each damaged line, or the whole journal, and run that shard again")
}

/// Whether a file in a folder is meant as a journal, by its name or by its first word.
pub fn may_be_journal(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut starts_as_one = || {
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
        let text = String::from_utf8_lossy(&start);
        read.is_ok() && text.trim_start_matches('\u{feff}').trim_start().starts_with(MAGIC)
    };
    // macOS keeps the attributes of `1.journal` in `._1.journal`.
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let is_named_as_one = name.ends_with(b".journal") && !name.starts_with(b".");
    path.is_file() && (is_named_as_one || starts_as_one())
}

/// Refuses a pipe or a device, which could block or never end.
pub fn check_is_file(path: &Path) -> Result<(), Failure> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Failure::Refused(format!("{}: not a regular file", path.display())));
    }
    Ok(())
}

impl<'a> Reader<'a> {
    /// `None` if there is no such file.
    pub fn open(path: &'a Path, expected: Option<Job>) -> Result<Option<Self>, Failure> {
        check_is_file(path)?;
        match File::open(path) {
            Ok(file) => Ok(Some(Self::new(path, file, expected))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Failure::unreadable(path, &error)),
        }
    }

    pub fn new(path: &'a Path, file: File, expected: Option<Job>) -> Self {
        Self {
            path,
            scanner: Scanner::new(file),
            expected,
            header: None,
            sources: Vec::new(),
            seen: RangeSet::new(),
        }
    }

    /// The last header so far.
    pub fn header(&self) -> Option<Header> {
        self.header
    }

    /// How many bytes the lines so far take. A crash may have left a torn line after the last.
    pub fn intact_len(&self) -> u64 {
        self.scanner.intact_len
    }

    pub fn next(&mut self) -> Result<Option<Entry>, Failure> {
        loop {
            let line =
                self.scanner.next().map_err(|error| Failure::unreadable(self.path, &error))?;
            let entry = match (line, self.header) {
                (Scanned::Complete(line), Some(header)) => self.later_line(header, &line),
                (Scanned::Complete(line), None) => self.begin(&line).map(Some),
                (Scanned::Torn(_), Some(_)) => return Ok(None),
                (Scanned::Torn(start), None) => match self.check_torn_header(&start) {
                    Ok(()) => return Ok(None),
                    Err(cause) => Err(cause),
                },
                (Scanned::TooLong, Some(_)) => {
                    Err(damaged(format_args!("no record within {MAX_LINE} bytes")))
                }
                (Scanned::TooLong, None) => Err(NOT_A_JOURNAL.into()),
            };
            if let Some(entry) = entry.map_err(|cause| self.refuse(cause))? {
                return Ok(Some(entry));
            }
        }
    }

    /// Refuses the line that was read last.
    pub fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Refused(format!("{}, line {}: {cause}", self.path.display(), self.scanner.number))
    }

    fn begin(&mut self, line: &str) -> Result<Entry, String> {
        let header = Header::parse(line)?;
        if let Some(expected) = self.expected.filter(|&expected| expected != header.job) {
            let what = if self.header.is_some() { "a second header," } else { "a journal" };
            return Err(format!("{what} for {}, not for {expected}", header.job));
        }
        self.header = Some(header);
        self.sources.clear();
        self.seen.clear();
        if header.version == Version::One {
            self.add_source(header.signer(), header.job, None);
        }
        Ok(Entry::Header(header))
    }

    fn add_source(&mut self, signer: Signer, job: Job, run: Option<Run>) {
        let path = self.path.into();
        self.sources.push((signer, Arc::new(Source { path, job, run })));
    }

    /// `None` for the line of a run.
    fn later_line(&mut self, header: Header, line: &str) -> Result<Option<Entry>, String> {
        let run = line.starts_with(RUN).then(|| header.signer().verify(line)).flatten();
        if let Some(text) = run.filter(|_| header.version == Version::Two) {
            let run = format::parse_run(text).ok_or_else(|| damaged("the run is malformed"))?;
            self.add_source(header.signer().after(text), header.job, Some(run));
            return Ok(None);
        }
        // Its run is the last one, unless two processes wrote at once for want of a lock.
        let mut sources = self.sources.iter().rev();
        let Some((text, source)) =
            sources.find_map(|(signer, source)| Some((signer.verify(line)?, source)))
        else {
            // `cat` joins journals, and puts a header directly after any torn line.
            let header = line.rfind(MAGIC).ok_or_else(|| {
                if line.starts_with(RUN) {
                    damaged(format_args!("{BAD_CHECKSUM}, as its run's records will"))
                } else {
                    damaged(BAD_CHECKSUM)
                }
            })?;
            return self.begin(&line[header..]).map(Some);
        };
        let record =
            format::parse_record(text, source).ok_or_else(|| damaged("the record is malformed"))?;
        for range in record.pieces.iter().filter(|_| header.version == Version::One) {
            if self.seen.overlaps(range) {
                return Err(damaged("the record repeats a piece"));
            }
            self.seen.insert(range.clone());
        }
        Ok(Some(Entry::Record(record)))
    }

    fn check_torn_header(&self, start: &str) -> Result<(), String> {
        let is_for = |job| {
            Version::ALL
                .into_iter()
                .any(|version| Header { version, job }.line().starts_with(start))
        };
        match self.expected {
            _ if start.contains('\r') => Err("lines end in CR; expected LF or CRLF".into()),
            _ if !Header::may_start_with(start) => Err(NOT_A_JOURNAL.into()),
            Some(job) if !is_for(job) => {
                Err(format!("the start of a journal, but not of one for {job}"))
            }
            _ => Ok(()),
        }
    }
}
