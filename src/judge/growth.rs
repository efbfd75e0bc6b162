//! Says how fast the time grew with N, after a time limit.

use super::cases::Case;
use super::verdict::{Outcome, Verdict};

/// The shortest time that is used to measure growth. Shorter times are mostly noise.
const LEAST_SECONDS: f64 = 0.1;

struct Growth {
    /// How many times longer each N takes than the one before.
    factor: f64,
    /// Whether `factor` was measured. If not, it is only the least that the time limit implies.
    is_measured: bool,
    is_factorial: bool,
    largest_n: u32,
    /// The time that `largest_n` would take.
    seconds: f64,
}

/// Measures the growth of the time. `None` unless the last case ran out of time, and an earlier one
/// took long enough to measure.
fn measure(outcomes: &[Outcome], cases: &[Case]) -> Option<Growth> {
    let (last, earlier) =
        outcomes.split_last().filter(|(last, _)| last.verdict == Verdict::TimeLimit)?;
    let start_up = earlier.iter().map(|outcome| outcome.time).min()?;
    let point = |outcome: &Outcome| {
        Some((outcome.case.n?, outcome.time.saturating_sub(start_up).as_secs_f64()))
    };
    let stopped = point(last)?;
    let mut points: Vec<_> = earlier.iter().filter_map(point).collect();
    points.retain(|&(n, seconds)| n < stopped.0 && seconds >= LEAST_SECONDS);
    points.dedup_by_key(|&mut (n, _)| n);
    let (&first, &latest) = (points.get(points.len().saturating_sub(3))?, points.last()?);

    let rate = |from: (u32, f64), to: (u32, f64)| {
        ((to.1 / from.1).powf(1.0 / f64::from(to.0 - from.0)), f64::from(from.0 + 1 + to.0) / 2.0)
    };
    let is_measured = first.0 < latest.0;
    let (factor, at_n) = if is_measured { rate(first, latest) } else { rate(latest, stopped) };
    // N! grows by a factor of N. A search that leaves a branch at once grows by about half of that.
    let is_factorial = factor >= 0.8 * at_n && at_n >= 6.0;
    let step = |n: u32| if is_factorial { factor * f64::from(n) / at_n } else { factor };
    let largest_n = cases.last()?.n?;
    let at_limit =
        ((latest.0 + 1..=stopped.0).map(step).product::<f64>() * latest.1).max(stopped.1);
    let seconds = at_limit * (stopped.0 + 1..=largest_n).map(step).product::<f64>();
    (factor > 1.5).then_some(Growth { factor, is_measured, is_factorial, largest_n, seconds })
}

/// A hint on the time limit that ended these outcomes, if one did.
pub fn describe(outcomes: &[Outcome], cases: &[Case]) -> Option<String> {
    /// Even a search of every set of squares is quick up to this size.
    const TINY_N: u32 = 4;
    let last = outcomes.last().filter(|last| last.verdict == Verdict::TimeLimit)?;
    if let Some(n @ ..=TINY_N) = last.case.n {
        return Some(format!("N = {n} needs almost no time, so look for a loop that never ends"));
    }
    let Growth { factor, is_measured, is_factorial, largest_n, seconds } =
        measure(outcomes, cases)?;
    let (amount, unit) = crate::seconds::in_largest_unit(seconds);
    let about = if is_measured { "about" } else { "at least" };
    let mut hint = format!(
        "the time grew {about} {factor:.0} times with each step of N, so N = {largest_n} would take {about} {:.0} {unit}",
        amount.ceil()
    );
    if is_factorial {
        hint += ". That is about as fast as N! grows, or faster";
    }
    Some(hint)
}

/// Whether a time limit was missed by more than any other interpreter could gain.
pub fn is_hopeless(outcomes: &[Outcome], cases: &[Case]) -> bool {
    const MOST_GAIN: f64 = 100.0;
    /// Even a search of all full boards is quick below this.
    const SMALL_N: u32 = 7;
    outcomes.last().filter(|last| last.verdict == Verdict::TimeLimit).is_some_and(|last| {
        last.case.n.is_some_and(|n| n < SMALL_N)
            || measure(outcomes, cases)
                .is_some_and(|growth| growth.seconds > MOST_GAIN * last.time.as_secs_f64())
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::judge::problems::Format;
    use crate::judge::verdict::tests::outcome;

    /// The hint, and whether it is hopeless, for a program whose N = 1 to 14 take these times. The
    /// limit is 10 s.
    fn project(seconds: impl Fn(i32) -> f64) -> (Option<String>, bool) {
        let mut outcomes: Vec<_> = (1..=14).map(|n| outcome(n, Format::Count, "", "")).collect();
        let cases: Vec<_> = outcomes.iter().map(|outcome| outcome.case.clone()).collect();
        outcomes.truncate((1..).find(|&n| seconds(n) > 10.0).unwrap() as usize);
        for (n, outcome) in (1..).zip(&mut outcomes) {
            outcome.time = Duration::from_secs_f64((0.1 + seconds(n)).min(10.0));
        }
        outcomes.last_mut().unwrap().verdict = Verdict::TimeLimit;
        (describe(&outcomes, &cases), is_hopeless(&outcomes, &cases))
    }

    #[test]
    fn the_largest_case_is_projected_from_the_growth() {
        let hint =
            "the time grew about 6 times with each step of N, so N = 14 would take about 3 minutes";
        assert_eq!(project(|n| 4.0 * 6_f64.powi(n - 12)), (Some(hint.into()), false));

        let (hint, has_no_hope) = project(|n| (1..=n).map(f64::from).product::<f64>() / 1e6);
        // 14! microseconds are 24.2 hours.
        let hint = hint.unwrap();
        assert!(has_no_hope && hint.contains("25 hours. That is about as fast as N!"), "{hint}");
    }

    #[test]
    fn an_endless_loop_has_no_growth() {
        let hint = "N = 4 needs almost no time, so look for a loop that never ends";
        assert_eq!(project(|n| if n < 4 { 0.0 } else { 99.0 }), (Some(hint.into()), true));
        assert_eq!(project(|n| if n < 6 { 0.0 } else { 99.0 }), (None, true));
    }
}
