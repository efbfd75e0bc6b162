//! Reads a journal, and checks each line. Nothing here changes a file.

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::damage::{Damage, REMEDY};
use super::format::{self, Checksum, Header, MAGIC, NOT_A_JOURNAL, RUN, VERSION};
use super::record::{Job, Record, Source};
use super::scanner::{self, MAX_LINE, Scanned, Scanner};
use super::version1::{self, Sum};
use crate::failure::Failure;
use crate::output;

/// An intact line.
pub enum Entry {
    Header(Job),
    Run(Arc<Source>),
    Record(Record),
    Sum(Sum),
}

/// Gives the intact lines of one journal in order, and collects the damaged ones.
pub struct Reader<'a> {
    pub path: &'a Path,
    scanner: Scanner,
    /// If set, the only job that the file may be for.
    expected: Option<Job>,
    /// The last header, and what has been read below it.
    section: Option<(Header, Section)>,
    /// The entries that are read but not yet given out. One line has two if `cat` has joined a
    /// journal to one that lacks its last line end.
    entries: VecDeque<Entry>,
    damage: Damage,
    is_at_end: bool,
    /// Whether the last line is intact, but has no line end.
    pub lacks_line_end: bool,
}

enum Section {
    /// Each run so far, with the checksum of its records.
    Runs(Vec<(Checksum, Arc<Source>)>),
    Version1(version1::Section),
}

impl<'a> Reader<'a> {
    /// Opens a journal to read it. `None` if there is no such file.
    pub fn open(path: &'a Path, expected: Option<Job>) -> Result<Option<Self>, Failure> {
        // A pipe or a device could block, or never end.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Failure::Refused(format!("{}: not a regular file", path.display())));
        }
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
            section: None,
            entries: VecDeque::new(),
            damage: Damage::default(),
            is_at_end: false,
            lacks_line_end: false,
        }
    }

    /// The last header so far.
    pub fn header(&self) -> Option<Header> {
        self.section.as_ref().map(|&(header, _)| header)
    }

    /// How many bytes the intact lines take. A crash may have left a torn line after the last.
    pub fn intact_len(&self) -> u64 {
        if self.lacks_line_end { self.scanner.text_len } else { self.scanner.ended_len }
    }

    /// The next intact line. Damaged lines are skipped, and are refused together at the end.
    pub fn next(&mut self) -> Result<Option<Entry>, Failure> {
        while self.entries.is_empty() && !self.is_at_end {
            let scanned =
                self.scanner.next().map_err(|error| Failure::unreadable(self.path, &error))?;
            let read = match scanned {
                Scanned::Complete(line) => self.line(&line, true),
                Scanned::Unended(line) => self.last_line(&line),
                Scanned::TooLong(_) if self.section.is_none() => Err(NOT_A_JOURNAL.into()),
                Scanned::TooLong(_) => Err(format!("no record within {MAX_LINE} bytes; {REMEDY}")),
            };
            read.map_err(|cause| self.refuse(cause))?;
        }
        if self.entries.is_empty() {
            return match self.damage.report(self.path) {
                Some(report) => Err(Failure::Refused(report)),
                None => Ok(None),
            };
        }
        self.damage.note_intact_line();
        Ok(self.entries.pop_front())
    }

    /// Counts the line that was read last as damaged.
    pub fn note_damage(&mut self, cause: &str) {
        let header = self.header().expect("a header comes first");
        self.damage.add(self.scanner.number, cause, header.job);
    }

    /// The jobs that the damaged lines belong to. `None` if reading stopped early, so that it is not known.
    pub fn damaged_jobs(&self) -> Option<&[Job]> {
        self.is_at_end.then_some(&self.damage.jobs)
    }

    /// Refuses the line that was read last, and reads no further.
    pub fn refuse(&self, cause: impl Display) -> Failure {
        let earlier = self.damage.report(self.path).map_or(String::new(), |report| report + "\n");
        Failure::Refused(format!("{earlier}{}: {cause}", self.place()))
    }

    fn place(&self) -> String {
        format!("{}, line {}", self.path.display(), self.scanner.number)
    }

    /// Takes a line's entries, or notes that it is damaged. Fails if the lines after it cannot be read either.
    fn line(&mut self, line: &str, is_ended: bool) -> Result<(), String> {
        let section = self.section.as_mut();
        let parsed = section.and_then(|(header, section)| section.parse(line, *header, self.path));
        // `cat` puts a header directly after whatever the file before ends with.
        let joined = line.rfind(MAGIC).map(|start| line.split_at(start));
        let joined = joined.filter(|(_, header)| is_ended || Header::parse(header).is_ok());
        match (parsed, joined, self.header()) {
            (Some(Ok(entry)), ..) => self.entries.push_back(entry),
            (Some(Err(cause)), ..) => self.note_damage(cause),
            (None, Some((before, header)), _) => {
                self.line(scanner::trim(before), false)?;
                let header = self.begin(before, header)?;
                self.entries.push_back(header);
            }
            (None, None, Some(Header { job, .. }))
                if is_ended || format::has_whole_record(line) =>
            {
                self.damage.add_bad_checksum(self.scanner.number, line.starts_with(RUN), job);
            }
            (None, None, None) if is_ended => return Err(NOT_A_JOURNAL.into()),
            // This is a line that a crash has cut short.
            (None, None, _) => {}
        }
        Ok(())
    }

    /// Starts a section at the header `line`. `before` is the text that stands before that header
    /// on the same line.
    fn begin(&mut self, before: &str, line: &str) -> Result<Entry, String> {
        let is_debris = Header::is_debris(before);
        if self.section.is_none() && !is_debris {
            return Err(NOT_A_JOURNAL.into());
        }
        let header = Header::parse(line)?;
        if let Some(expected) = self.expected.filter(|&expected| expected != header.job) {
            let what = if self.section.is_some() { "a second header," } else { "a journal" };
            return Err(format!("{what} for {}, not for {expected}", header.job));
        }
        if is_debris && !before.trim_matches('\u{feff}').is_empty() {
            let debris = "the NULs or the part of a header that a crash left before this header";
            output::warn(format_args!("{}: skipped {debris}", self.place()));
        }
        let older = version1::Section::below(header, self.path).transpose()?;
        self.section = Some((header, older.map_or(Section::Runs(Vec::new()), Section::Version1)));
        Ok(Entry::Header(header.job))
    }

    /// Reads whatever follows the file's last line end.
    fn last_line(&mut self, line: &str) -> Result<(), String> {
        self.line(line, false)?;
        self.lacks_line_end = !self.entries.is_empty();
        if self.section.is_none() {
            self.check_torn_header(line)?;
        }
        self.is_at_end = true;
        Ok(())
    }

    fn check_torn_header(&self, start: &str) -> Result<(), String> {
        let is_for =
            |job| (1..=VERSION).any(|version| Header { version, job }.line().starts_with(start));
        let is_cr = start.starts_with(MAGIC) && start.contains('\r');
        match self.expected {
            _ if is_cr => Err("lines end in CR; expected LF or CRLF".into()),
            _ if !Header::is_debris(start) => Err(NOT_A_JOURNAL.into()),
            Some(job) if !is_for(job) => {
                Err(format!("the start of a journal, but not of one for {job}"))
            }
            _ => Ok(()),
        }
    }
}

impl Section {
    /// Reads a line of this section. `None` if it fails its checksum here.
    fn parse(
        &mut self,
        line: &str,
        header: Header,
        path: &Path,
    ) -> Option<Result<Entry, &'static str>> {
        let runs = match self {
            Self::Runs(runs) => runs,
            Self::Version1(section) => return Some(section.parse(line)?.map(Entry::Sum)),
        };
        if line.starts_with(RUN) {
            let text = header.checksum().verify(line)?;
            return Some(format::parse_run(text).ok_or("the run is malformed").map(|run| {
                let source = Arc::new(Source { path: path.into(), job: header.job, run });
                runs.push((header.checksum().after(text), Arc::clone(&source)));
                Entry::Run(source)
            }));
        }
        // A record's run is the last one, unless two processes wrote at once because there was no lock.
        let mut runs = runs.iter().rev();
        let (text, source) = runs.find_map(|(sum, source)| Some((sum.verify(line)?, source)))?;
        Some(format::parse_record(text, source).map(Entry::Record).ok_or("the record is malformed"))
    }
}
