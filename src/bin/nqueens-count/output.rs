//! What the command prints: answers on stdout, and messages and progress on stderr.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

use crate::failure::Failure;

const BAR_AFTER: Duration = Duration::from_secs(1);
const LOG_EVERY: Duration = Duration::from_secs(60);

/// The latest progress bar, so that a message can be printed above it.
static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Prints the answer on stdout.
pub fn answer(answer: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{answer}").map_err(|error| Failure::unwritten(&error))
}

/// Writes a line to stderr in one piece, since jobs may share a log. A broken log stops nothing.
pub fn log(line: impl Display) {
    // The name of a file may hold codes that a terminal would obey.
    let escape = |c: char| {
        if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() }
    };
    let text: String = format!("{line}\n").chars().map(escape).collect();
    let bar = BAR.lock().ok().and_then(|bar| bar.as_ref()?.upgrade());
    bar.unwrap_or_else(ProgressBar::hidden).suspend(|| _ = io::stderr().write_all(text.as_bytes()));
}

/// Logs a warning, but each only once. Some journals are read twice, and some faults last.
pub fn warn(warning: impl Display) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.to_string()) {
        log(format_args!("warning: {warning}"));
    }
}

/// Says that a count goes on from the work in this file.
pub fn note_resuming(path: &Path, finished_pieces: u64) {
    let pieces = counted(finished_pieces, "finished piece");
    log(format_args!("note: resuming from {}, with {pieces}", path.display()));
}

/// A path as one word of a command that the user will paste into a shell.
pub fn quoted(path: &Path) -> String {
    // Windows takes `/` too, and unlike `\` that needs no quotes.
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    // A word that starts with `-` would be taken for an option.
    let start = if path.starts_with('-') { "./" } else { "" };
    format!("{start}{}", shlex::try_quote(&path).expect("a path has no NUL"))
}

/// A number with its noun, such as `1 piece` or `2 pieces`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A part of a whole, such as `3 of 9 (33.3%)`. It rounds down, so that 100% means all.
pub fn share(part: u64, all: u64) -> String {
    let thousandths = 1000 * part / all;
    format!("{part} of {all} ({}.{}%)", thousandths / 10, thousandths % 10)
}

/// A length of time, such as `2.5 hours`.
pub fn span(seconds: f64) -> String {
    // The sum of no times is −0, which would print with its sign.
    let (amount, unit) = nqueens::seconds::in_largest_unit(seconds.abs());
    format!("{amount:.1} {unit}")
}

/// Shows that a long count is alive: a bar on a terminal, and otherwise lines for a log.
pub struct Progress {
    label: String,
    pieces: u64,
    done_before: u64,
    done_now: u64,
    /// The bar draws nothing until it is first updated, and is hidden off a terminal.
    bar: ProgressBar,
    next_line: Duration,
}

impl Progress {
    /// Starts at `done_before` of `pieces`. `label` begins each line in a log.
    pub fn new(label: String, pieces: u64, done_before: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
        let bar = ProgressBar::new(pieces).with_style(style).with_finish(ProgressFinish::AndClear);
        *BAR.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.downgrade());
        Self { label, pieces, done_before, done_now: 0, bar, next_line: LOG_EVERY }
    }

    pub fn add_piece(&mut self) {
        self.done_now += 1;
    }

    /// Updates the bar, or logs a line if one is due.
    pub fn show(&mut self, elapsed: Duration) {
        if self.bar.is_hidden() {
            if let Some(line) = self.line_due(elapsed) {
                log(line);
            }
        } else if elapsed >= BAR_AFTER {
            self.bar.set_position(self.done_before + self.done_now);
            self.bar.set_message(self.status(elapsed));
        }
    }

    fn line_due(&mut self, elapsed: Duration) -> Option<String> {
        (elapsed >= self.next_line).then(|| {
            self.next_line = elapsed + LOG_EVERY;
            format!("{}: {}", self.label, self.status(elapsed))
        })
    }

    fn status(&self, elapsed: Duration) -> String {
        let done = self.done_before + self.done_now;
        let pieces = format!("{done} of {}", counted(self.pieces, "piece"));
        if self.done_now == 0 {
            return format!("{pieces}, after {}", HumanDuration(elapsed));
        }
        // Pieces differ widely in time, but come in a mixed order. So the mean of the whole run predicts best.
        let left = elapsed.mul_f64((self.pieces - done) as f64 / self.done_now as f64);
        format!("{pieces}, about {} left", HumanDuration(left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_path_does_not_look_like_an_option() {
        assert_eq!(quoted(Path::new("-d/j")), "./-d/j");
    }

    #[test]
    fn a_log_gets_a_line_a_minute_and_resumed_work_does_not_skew_the_estimate() {
        let mut progress = Progress::new("N = 24".into(), 100, 88);
        let mut lines = Vec::new();
        for second in 0..180 {
            if second == 70 || second == 90 {
                progress.add_piece();
            }
            lines.extend(progress.line_due(Duration::from_secs(second)));
        }
        let expected = [
            "N = 24: 88 of 100 pieces, after 60 seconds",
            "N = 24: 90 of 100 pieces, about 10 minutes left",
        ];
        assert_eq!(lines, expected);
    }
}
