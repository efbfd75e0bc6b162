//! Makes named tests of cases and of layout faults.

use std::env;
use std::time::Duration;

use assert_cmd::assert::Assert;
use libtest_mimic::{Failed, Trial};
use predicates::prelude::*;

use crate::refusal;
use nqueens::judge::case::{Case, is_in_folder};
use nqueens::judge::excerpt::shown;
use nqueens::judge::judges::{Style, parse_seconds};
use nqueens::judge::layout::Fault;
use nqueens::judge::limits::{Limits, MOST_MEMORY, TimeLimit};
use nqueens::judge::program::{Origin, Program};
use nqueens::judge::verdict::{self, Outcome, Verdict};

/// The exit code of a test run that failed.
pub const FAILED: u8 = 101;

const TIME_LIMIT: Duration = Duration::from_secs(30);
/// From one N to the next, none of our programs slows down by this factor.
const GROWTH: u32 = 8;

/// The time limit only catches a hang, so it grows past `quick_up_to`, the largest N that takes the
/// program about a second.
pub fn case(
    label: &str,
    case: &Case,
    quick_up_to: u32,
    is_ignored: bool,
    program: impl FnOnce() -> Result<Program, String> + Send + 'static,
) -> Trial {
    let is_ignored = is_ignored || is_in_folder(&case.name, "slow");
    let (name, case) = (format!("{label}::{}", case.name), case.clone());
    Trial::test(name, move || check(&program()?, &case, quick_up_to)).with_ignored_flag(is_ignored)
}

pub fn check(program: &Program, case: &Case, quick_up_to: u32) -> Result<(), Failed> {
    // The counter needs memory for each thread, on boards that no answer takes.
    let memory = if case.n > Some(16) { u64::MAX } else { MOST_MEMORY };
    let limits = Limits { time: TimeLimit::Clock(time_limit(case, quick_up_to)?), memory };
    if !case.is_pair() {
        return refusal::check(program, case, limits);
    }
    let mut outcome = verdict::judge(program, case, limits)?;
    if program.origin == Origin::Ours
        && outcome.verdict == Verdict::Ok
        && let Err(cause) = check_silence(&outcome, program.style)
    {
        (outcome.verdict, outcome.cause) = (Verdict::RuntimeError, Some(cause.into()));
    }
    match outcome.verdict {
        Verdict::Ok => Ok(()),
        _ => Err(outcome.report(program, &shown(&case.input)).into()),
    }
}

/// Our own programs may write nothing but their answer, though a judge would not mind.
fn check_silence(outcome: &Outcome, style: Style) -> Result<(), &'static str> {
    let ended = Assert::new(outcome.output.clone());
    let ended = ended.try_stderr(predicate::str::is_empty()).or(Err("wrote to stderr"))?;
    if style != Style::Stdin {
        ended.try_stdout(predicate::str::is_empty()).or(Err("wrote to stdout"))?;
    }
    Ok(())
}

fn time_limit(case: &Case, quick_up_to: u32) -> Result<Duration, Failed> {
    if let Ok(text) = env::var("NQUEENS_TIME_LIMIT") {
        let limit = parse_seconds(&text);
        return limit.map_err(|cause| format!("NQUEENS_TIME_LIMIT is {text:?}; {cause}").into());
    }
    let n = case.n.filter(|_| case.is_pair()).unwrap_or(0);
    Ok(TIME_LIMIT.saturating_mul(GROWTH.saturating_pow(n.saturating_sub(quick_up_to))))
}

pub fn fault(fault: &Fault) -> Trial {
    let message = format!("{}: {}", fault.path, fault.problem);
    Trial::test(format!("layout::{}", fault.path), || Err(message.into()))
}
