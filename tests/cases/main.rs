//! Runs every case under `cases/` as a named test. `docs/testing.md` is the manual.
//!
//! Paths are relative to the package root, which is where cargo and nextest start a test.

mod blocked_boards;
mod case;
mod compile;
mod execute;
mod self_test;
mod submission;
mod verdict;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

use case::{Case, Fault};
use submission::Submission;

fn main() -> ExitCode {
    let (cases, mut faults) = case::discover(Path::new("cases"));
    let submissions = submission::discover(&mut faults);
    let (formatted, plain): (Vec<_>, Vec<_>) = cases
        .into_iter()
        .partition(|case| submissions.iter().any(|file| file.owns(case)));

    let mut trials = Vec::new();
    if let Some(program) = env::var_os("NQUEENS_BIN").filter(|path| !path.is_empty()) {
        let program = Path::new(".").join(program);
        trials.extend(pair_trials("attempt", &program, &plain));
        // An attempt speaks one format, so the other judges' cases wait for `--ignored`.
        trials.extend(
            pair_trials("attempt", &program, &formatted).map(|trial| trial.with_ignored_flag(true)),
        );
    } else {
        for file in &submissions {
            let own = formatted.iter().filter(|case| file.owns(case));
            let borrowed = plain.iter().filter(|case| file.takes_plain(case));
            let reached: Vec<_> = own.chain(borrowed).collect();
            if !reached.iter().any(|case| case.is_pair()) {
                faults.push(Fault::new(&file.source, "no case reaches this file"));
            }
            trials.extend(reached.into_iter().map(|case| submission_trial(file, case)));
        }
        let counter = assert_cmd::cargo::cargo_bin!("nqueens-count");
        trials.extend(pair_trials("count", counter, &plain));
        trials.extend(blocked_boards::trials());
        trials.extend(self_test::trials());
    }
    trials.extend(faults.into_iter().map(fault_trial));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Holds a program that is already built to the cases that have an answer.
fn pair_trials(label: &str, program: &Path, cases: &[Case]) -> impl Iterator<Item = Trial> {
    cases.iter().filter(|case| case.is_pair()).map(move |case| {
        let (program, case) = (PathBuf::from(program), case.clone());
        Trial::test(format!("{label}::{}", case.name), move || {
            verdict::judge(&program, &case)
        })
    })
}

fn submission_trial(file: &Submission, case: &Case) -> Trial {
    let ignored = file.language.may_be_skipped();
    let (file, case) = (file.clone(), case.clone());
    Trial::test(format!("{}::{}", file.judge, case.name), move || {
        verdict::judge(&compile::executable(&file)?, &case)
    })
    .with_ignored_flag(ignored)
}

fn fault_trial(fault: Fault) -> Trial {
    Trial::test(format!("layout::{}", fault.path), move || {
        Err(format!("{}: {}", fault.path, fault.problem).into())
    })
}
