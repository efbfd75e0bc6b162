//! Lists the damaged lines of a journal, so that one message can name them all.

use std::fmt::Write;
use std::path::Path;

use super::format::BAD_CHECKSUM;
use super::record::Job;

/// How many damaged lines are named. With more, the advice at the end would be hard to find.
const SHOWN: usize = 20;

/// What to do about damage. The sound lines must stay, since they may be the only evidence of a
/// miscount.
pub const REMEDY: &str = "restore the journal from a copy, or delete only the damaged lines and count their pieces again";

/// The damaged lines of one journal.
#[derive(Default)]
pub struct Damage {
    shown: Vec<Fault>,
    /// How many lines are not shown, and the number of the last.
    more: (usize, u64),
    /// The jobs that the damaged lines belong to, by the headers above them.
    pub jobs: Vec<Job>,
    /// Whether the last line that was read is a damaged run, or one of its records.
    is_in_damaged_run: bool,
}

struct Fault {
    line: u64,
    cause: String,
    /// If the damaged line is a run, the line of that run's last record.
    last_record: Option<u64>,
}

impl Damage {
    pub fn add(&mut self, line: u64, cause: impl Into<String>, job: Job) {
        if self.jobs.last() != Some(&job) {
            self.jobs.push(job);
        }
        if self.shown.len() < SHOWN {
            self.shown.push(Fault { line, cause: cause.into(), last_record: None });
        } else {
            self.more = (self.more.0 + 1, line);
        }
    }

    /// Notes a line that fails its checksum. The records of a damaged run all fail too, so they are
    /// named with that run.
    pub fn add_bad_checksum(&mut self, line: u64, is_run: bool, job: Job) {
        let has_room = self.shown.len() < SHOWN;
        match self.shown.last_mut() {
            Some(run) if self.is_in_damaged_run && !is_run => run.last_record = Some(line),
            _ if is_run => {
                self.add(line, format!("{BAD_CHECKSUM}, as its run's records will"), job);
                self.is_in_damaged_run = has_room;
            }
            _ => self.add(line, BAD_CHECKSUM, job),
        }
    }

    /// Ends any series of lines that fail because their run is damaged.
    pub fn note_intact_line(&mut self) {
        self.is_in_damaged_run = false;
    }

    /// A line for each fault, and then the remedy. `None` if nothing is damaged.
    pub fn report(&self, path: &Path) -> Option<String> {
        let (mut text, path) = (String::new(), path.display());
        for Fault { line, cause, last_record } in &self.shown {
            let records = last_record.map_or(String::new(), |last| format!(", up to line {last}"));
            let _ = write!(text, "\n{path}, line {line}: {cause}{records}");
        }
        if let (more @ 1.., last) = self.more {
            let _ = write!(text, "\n{path}: {more} more lines are damaged, up to line {last}");
        }
        let faults = text.strip_prefix('\n')?;
        Some(format!("{faults}; {REMEDY}"))
    }
}
