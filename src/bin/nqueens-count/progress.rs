//! Shows on stderr that a long count is alive: a bar on a terminal, and otherwise lines for a log.

use std::fmt::Display;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::log;

const BAR_AFTER: Duration = Duration::from_secs(1);
const LOG_EVERY: Duration = Duration::from_secs(60);

pub struct Progress {
    label: String,
    pieces: u64,
    done_before: u64,
    done_now: u64,
    /// It draws nothing until it is first updated, and is hidden off a terminal.
    bar: ProgressBar,
    next_line: Duration,
}

impl Progress {
    pub fn new(label: String, pieces: u64, done_before: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
        Self {
            label,
            pieces,
            done_before,
            done_now: 0,
            bar: ProgressBar::new(pieces).with_style(style).with_finish(ProgressFinish::AndClear),
            next_line: LOG_EVERY,
        }
    }

    pub fn add_piece(&mut self) {
        self.done_now += 1;
    }

    pub fn show(&mut self, elapsed: Duration) {
        if self.bar.is_hidden() {
            self.line_due(elapsed).into_iter().for_each(log::line);
        } else if elapsed >= BAR_AFTER {
            self.bar.set_position(self.done_before + self.done_now);
            self.bar.set_message(self.status(elapsed));
        }
    }

    /// Writes a line to stderr, above the bar.
    pub fn log(&self, line: impl Display) {
        self.bar.suspend(|| log::line(line));
    }

    fn line_due(&mut self, elapsed: Duration) -> Option<String> {
        (elapsed >= self.next_line).then(|| {
            self.next_line = elapsed + LOG_EVERY;
            format!("{}: {}", self.label, self.status(elapsed))
        })
    }

    fn status(&self, elapsed: Duration) -> String {
        let done = self.done_before + self.done_now;
        let pieces = format!("{done} of {} pieces", self.pieces);
        if self.done_now == 0 {
            return pieces;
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
    fn a_log_gets_a_line_a_minute_and_resumed_work_does_not_skew_the_estimate() {
        let mut progress = Progress::new("N = 24".into(), 100, 88);
        let mut lines = Vec::new();
        for second in 0..180 {
            if second == 70 || second == 90 {
                progress.add_piece();
            }
            lines.extend(progress.line_due(Duration::from_secs(second)));
        }
        let expected =
            ["N = 24: 88 of 100 pieces", "N = 24: 90 of 100 pieces, about 10 minutes left"];
        assert_eq!(lines, expected);
    }
}
