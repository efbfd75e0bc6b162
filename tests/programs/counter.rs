//! Runs the cases on `nqueens-count`, and the quick ones on each of its back ends.

use std::process::Command;

use assert_cmd::cargo::cargo_bin;
use libtest_mimic::{Completion, Failed, Trial};
use nqueens::Backend;
use nqueens::judge::cases::{Case, Project, Scope};

use crate::{harness, sequence};

const SCOPE: Scope = Scope::plain(1..=nqueens::MAX_N as u32);
const QUICK_SCOPE: Scope = Scope::plain(1..=if cfg!(debug_assertions) { 11 } else { 16 });

pub fn trials(project: &Project) -> Vec<Trial> {
    let pairs = project.cases_in(&SCOPE).filter(|case| case.is_pair());
    let mut trials = sequence::trials("count", pairs, |case| check(case, &[]));
    trials.extend(Backend::ALL.iter().map(|&backend| backend_trial(project, backend)));
    trials
}

fn backend_trial(project: &Project, backend: Backend) -> Trial {
    let cases = project.cases_in(&QUICK_SCOPE).filter(|case| case.is_for_anyone());
    let cases: Vec<_> = cases.cloned().collect();
    let run = move || {
        if !backend.is_supported() {
            return Ok(Completion::ignored_with("this CPU lacks it"));
        }
        for case in &cases {
            check(case, &["--backend", backend.name()])?;
        }
        Ok(Completion::Completed)
    };
    Trial::ignorable_test(format!("count::backend::{backend}"), run)
        .with_ignored_flag(!backend.is_supported())
}

fn check(case: &Case, options: &[&str]) -> Result<Completion, Failed> {
    let mut counter = Command::new(cargo_bin!("nqueens-count"));
    harness::check(counter.args(options), &case.input, case.expected_file.as_deref())?;
    Ok(Completion::Completed)
}
