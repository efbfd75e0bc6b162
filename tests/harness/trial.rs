//! Makes named tests of cases and of layout faults.

use std::env;
use std::time::Duration;

use libtest_mimic::{Failed, Trial};

use crate::judging::case::Case;
use crate::judging::command::parse_seconds;
use crate::judging::layout::{Fault, shown};
use crate::judging::program::Program;
use crate::judging::verdict::{self, Verdict};
use crate::refusal;

/// The exit code of a test run that failed.
pub const FAILED: u8 = 101;

const TIME_LIMIT: Duration = Duration::from_secs(30);
/// More than any of our programs slows down from one N to the next.
const GROWTH: u32 = 8;

/// The time limit only catches a hang, so it grows past `quick_up_to`, the largest N that takes the
/// program about a second.
pub fn case(
    label: &str,
    case: &Case,
    quick_up_to: u32,
    program: impl FnOnce() -> Result<Program, String> + Send + 'static,
) -> Trial {
    let (name, case) = (format!("{label}::{}", case.name), case.clone());
    Trial::test(name, move || check(&program()?, &case, quick_up_to))
}

pub fn check(program: &Program, case: &Case, quick_up_to: u32) -> Result<(), Failed> {
    let time_limit = time_limit(case, quick_up_to)?;
    if !case.is_pair() {
        return refusal::check(program, case, time_limit);
    }
    let outcome = verdict::judge(program, case, time_limit)?;
    match outcome.verdict {
        Verdict::Ok => Ok(()),
        _ => Err(outcome.report(&shown(&case.input)).into()),
    }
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
