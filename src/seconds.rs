//! How `nqueens-count` and `nqueens-judge` read and word a length of time.

use std::time::Duration;

/// Reads a number of seconds as users type it, such as `0.5`.
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds from 0 up")
}

/// The same time in the largest unit of which it has two or more, such as `(2.5, "hours")`.
///
/// The caller rounds it. indicatif would round to a whole unit, which is too coarse beside an error of a few percent.
pub fn in_largest_unit(seconds: f64) -> (f64, &'static str) {
    let units =
        [("years", 365.25 * 86400.0), ("days", 86400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let unit = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (name, length) = unit.unwrap_or(("seconds", 1.0));
    (seconds / length, name)
}
