//! Runs the cases on our own programs: `src/main.rs`, the examples and `nqueens-count`.

use std::env;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use libtest_mimic::{Completion, Trial};
use nqueens::Backend;

use crate::support::cache;
use crate::trial;
use nqueens::judge::case::Case;
use nqueens::judge::judges::{self, BAEKJOON, Judge, Style, UNLISTED};
use nqueens::judge::languages::{Language, LanguageId};
use nqueens::judge::layout::Fault;
use nqueens::judge::program::{Origin, Program};
use nqueens::judge::project::{Example, Project, Scope};

pub const MAIN_SCOPE: Scope =
    Scope { folder: None, is_plain: true, sizes: 1..=16, style: Style::Stdin };
pub const MAIN_QUICK_UP_TO: u32 = 14;

const COUNTER_SCOPE: Scope = Scope { sizes: 1..=nqueens::MAX_N as u32, ..MAIN_SCOPE };
const COUNTER_QUICK_UP_TO: u32 = if cfg!(debug_assertions) { 15 } else { 19 };
/// Each back end gets only the cases that are quick.
const BACKEND_SCOPE: Scope =
    Scope { sizes: 1..=if cfg!(debug_assertions) { 11 } else { 16 }, ..MAIN_SCOPE };

pub fn trials(project: &Project) -> Vec<Trial> {
    let in_scope = |scope: &Scope| -> Vec<&Case> {
        let cases = project.cases.iter();
        cases.filter(|case| project.is_in_scope(case, scope)).collect()
    };
    let mut reached = in_scope(&MAIN_SCOPE);
    let mut trials = source_trials("nqueens", Path::new("src/main.rs"), &BAEKJOON, &reached);

    for example in &project.examples {
        let judge = judges::named(&example.judge).unwrap_or(&UNLISTED);
        let cases = in_scope(&Scope::of(judge, &example.judge));
        trials.extend(source_trials(&label(example), &example.path, judge, &cases));
        reached.extend(cases);
    }

    let counter = assert_cmd::cargo::cargo_bin!("nqueens-count");
    trials.extend(
        Backend::ALL
            .iter()
            .map(|&backend| backend_trial(counter, backend, &in_scope(&BACKEND_SCOPE))),
    );
    for case in in_scope(&COUNTER_SCOPE).into_iter().filter(|case| case.is_pair()) {
        let program = || Ok(Program::new(counter.into(), Origin::Ours));
        trials.push(trial::case("count", case, COUNTER_QUICK_UP_TO, false, program));
        reached.push(case);
    }

    for case in &project.cases {
        if !reached.iter().any(|reached| reached.input == case.input) {
            let problem = "no program takes a case of this size, in this folder";
            trials.push(trial::fault(&Fault::new(&case.input, problem)));
        }
    }
    trials
}

/// Runs the cases on one back end, and shows as ignored on a CPU that lacks it.
fn backend_trial(counter: &Path, backend: Backend, cases: &[&Case]) -> Trial {
    let program = Program {
        arguments: vec!["--backend".into(), backend.name().into()],
        ..Program::new(counter.into(), Origin::Ours)
    };
    let cases: Vec<_> =
        cases.iter().filter(|case| case.is_for_anyone()).map(|&case| case.clone()).collect();
    let check = move || {
        if !backend.is_supported() {
            return Ok(Completion::ignored_with("this CPU lacks it"));
        }
        cases.iter().try_for_each(|case| trial::check(&program, case, COUNTER_QUICK_UP_TO))?;
        Ok(Completion::Completed)
    };
    Trial::ignorable_test(format!("count::backend::{backend}"), check)
        .with_ignored_flag(!backend.is_supported())
}

/// Whether tests in this language run only with `--include-ignored`. A missing tool then fails them.
fn is_on_request(language: &Language) -> bool {
    let is_linux_ci = cfg!(target_os = "linux") && env::var_os("CI").is_some();
    match language.id {
        LanguageId::Rust => false,
        LanguageId::Cpp => !is_linux_ci && language.compiler.find().is_err(),
        _ => true,
    }
}

/// The judge's name, and the extension too for the further languages of one judge.
fn label(example: &Example) -> String {
    match example.language.extensions[0] {
        "rs" | "cpp" => example.judge.clone(),
        extension => format!("{}.{extension}", example.judge),
    }
}

fn source_trials(label: &str, path: &Path, judge: &'static Judge, cases: &[&Case]) -> Vec<Trial> {
    let is_ignored = Language::of(path).is_some_and(is_on_request);
    let source = path.to_owned();
    let built = Arc::new(LazyLock::new(move || cache::program(&source, judge)));
    let trial = |case: &&Case| {
        let built = Arc::clone(&built);
        trial::case(label, case, MAIN_QUICK_UP_TO, is_ignored, move || (**built).clone())
    };
    let mut trials: Vec<_> = cases.iter().map(trial).collect();
    if !cases.iter().any(|case| case.is_pair()) {
        trials.push(trial::fault(&Fault::new(path, "no case reaches this file")));
    }
    trials
}
