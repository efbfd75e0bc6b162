//! Reads a journal, and checks each line. Nothing here changes a file.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::damage::Damage;
use super::format::{self, Header, MAGIC, NOT_A_JOURNAL, RUN, Signer, VERSION};
use super::record::{Job, Record, Source};
use super::scanner::{MAX_LINE, Scanned, Scanner};
use crate::failure::Failure;
use crate::version1;

/// An intact line.
pub enum Entry {
    Header(Job),
    Run(Arc<Source>),
    Record(Record),
    Version1(version1::Sum),
}

pub struct Reader<'a> {
    path: &'a Path,
    scanner: Scanner,
    /// If set, the only job that the file may be for.
    expected: Option<Job>,
    /// The last header, and what has been read below it.
    section: Option<(Header, Section)>,
    damage: Damage,
    is_at_end: bool,
}

enum Section {
    /// Each run so far, with the signer of its records.
    Runs(Vec<(Signer, Arc<Source>)>),
    Version1(version1::Section),
}

/// Whether a file in a folder is meant as a journal, by its name or by its first line.
pub fn may_be_journal(path: &Path) -> bool {
    let starts_as_one = || match File::open(path).and_then(|file| Scanner::new(file).next()) {
        Ok(Scanned::Complete(line) | Scanned::Torn(line)) => {
            line.find(MAGIC).is_some_and(|start| Header::is_debris(&line[..start]))
        }
        _ => false,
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
        let scanner = Scanner::new(file);
        Self { path, scanner, expected, section: None, damage: Damage::default(), is_at_end: false }
    }

    /// The last header so far.
    pub fn header(&self) -> Option<Header> {
        self.section.as_ref().map(|&(header, _)| header)
    }

    /// How many bytes the lines so far take. A crash may have left a torn line after the last.
    pub fn intact_len(&self) -> u64 {
        self.scanner.intact_len
    }

    /// The next intact line. Damaged lines are skipped, and are refused together at the end.
    pub fn next(&mut self) -> Result<Option<Entry>, Failure> {
        loop {
            let scanned =
                self.scanner.next().map_err(|error| Failure::unreadable(self.path, &error))?;
            let entry = match scanned {
                Scanned::Complete(line) => self.line(&line),
                Scanned::Torn(start) => return self.end(&start).map(|()| None),
                Scanned::TooLong if self.section.is_none() => Err(NOT_A_JOURNAL.into()),
                Scanned::TooLong => Err(format!(
                    "no record within {MAX_LINE} bytes; delete the line, or the whole journal, and run that shard again"
                )),
            };
            if let Some(entry) = entry.map_err(|cause| self.refuse(cause))? {
                self.damage.note_intact_line();
                return Ok(Some(entry));
            }
        }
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
        Failure::Refused(format!(
            "{earlier}{}, line {}: {cause}",
            self.path.display(),
            self.scanner.number
        ))
    }

    /// `None` if the line is damaged. Fails if the lines after it cannot be read either.
    fn line(&mut self, line: &str) -> Result<Option<Entry>, String> {
        let parsed = self
            .section
            .as_mut()
            .and_then(|(header, section)| section.parse(line, *header, self.path));
        // `cat` puts a header directly after whatever a crash left at the end of the file before.
        match (parsed, line.rfind(MAGIC), self.header()) {
            (Some(Ok(entry)), ..) => return Ok(Some(entry)),
            (Some(Err(cause)), ..) => self.note_damage(cause),
            (None, Some(start), _) => return self.begin(line.split_at(start)).map(Some),
            (None, None, Some(header)) => {
                self.damage.add_bad_checksum(
                    self.scanner.number,
                    line.starts_with(RUN),
                    header.job,
                );
            }
            (None, None, None) => return Err(NOT_A_JOURNAL.into()),
        }
        Ok(None)
    }

    /// Starts a section. Takes the text before its header on the same line, and the header.
    fn begin(&mut self, (before, line): (&str, &str)) -> Result<Entry, String> {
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
            crate::warn_once(format!(
                "{}, line {}: skipped the NULs or the part of a header that a crash left before this header",
                self.path.display(),
                self.scanner.number
            ));
        }
        let older = version1::Section::below(header, self.path).transpose()?;
        self.section = Some((header, older.map_or(Section::Runs(Vec::new()), Section::Version1)));
        Ok(Entry::Header(header.job))
    }

    /// Takes what follows the last line end.
    fn end(&mut self, torn: &str) -> Result<(), Failure> {
        if self.section.is_none() {
            self.check_torn_header(torn).map_err(|cause| self.refuse(cause))?;
        }
        self.is_at_end = true;
        self.damage.report(self.path).map_or(Ok(()), |report| Err(Failure::Refused(report)))
    }

    fn check_torn_header(&self, start: &str) -> Result<(), String> {
        let is_for =
            |job| (1..=VERSION).any(|version| Header { version, job }.line().starts_with(start));
        match self.expected {
            _ if start.contains('\r') => Err("lines end in CR; expected LF or CRLF".into()),
            _ if !Header::is_debris(start) => Err(NOT_A_JOURNAL.into()),
            Some(job) if !is_for(job) => {
                Err(format!("the start of a journal, but not of one for {job}"))
            }
            _ => Ok(()),
        }
    }
}

impl Section {
    /// `None` if the line fails its checksum here.
    fn parse(
        &mut self,
        line: &str,
        header: Header,
        path: &Path,
    ) -> Option<Result<Entry, &'static str>> {
        let runs = match self {
            Self::Runs(runs) => runs,
            Self::Version1(section) => return Some(section.parse(line)?.map(Entry::Version1)),
        };
        if line.starts_with(RUN) {
            let text = header.signer().verify(line)?;
            return Some(format::parse_run(text).ok_or("the run is malformed").map(|run| {
                let source = Arc::new(Source { path: path.into(), job: header.job, run });
                runs.push((header.signer().after(text), Arc::clone(&source)));
                Entry::Run(source)
            }));
        }
        // A record's run is the last one, unless two processes wrote at once because there was no lock.
        let (text, source) =
            runs.iter().rev().find_map(|(signer, source)| Some((signer.verify(line)?, source)))?;
        Some(format::parse_record(text, source).map(Entry::Record).ok_or("the record is malformed"))
    }
}
