//! Makes a named test of each case of one program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use libtest_mimic::{Completion, Failed, Trial};
use nqueens::judge::cases::{Case, is_in_folder};

/// One test for each case, named `LABEL::CASE`. The smallest boards come first, and the inputs to refuse last.
/// After a failure, the later cases show as not run.
pub fn trials<'a>(
    label: &str,
    cases: impl Iterator<Item = &'a Case>,
    check: impl Fn(&Case) -> Result<Completion, Failed> + Send + Sync + 'static,
) -> Vec<Trial> {
    let mut cases: Vec<_> = cases.cloned().collect();
    cases.sort_by_key(|case| (!case.is_pair(), case.n));
    let check = Arc::new(check);
    let has_failed = Arc::new(AtomicBool::new(false));
    let trial = |case: Case| {
        let name = format!("{label}::{}", case.name);
        let is_slow = is_in_folder(&case.name, "slow");
        let (check, has_failed) = (Arc::clone(&check), Arc::clone(&has_failed));
        let run = move || {
            if has_failed.load(Ordering::Relaxed) {
                return Ok(Completion::ignored_with("not run, because an earlier case failed"));
            }
            check(&case).inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        };
        Trial::ignorable_test(name, run).with_ignored_flag(is_slow)
    };
    cases.into_iter().map(trial).collect()
}
