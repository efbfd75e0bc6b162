//! Runs the cases on the answers in `examples/`. The judge's code builds and calls each as its site does.

use std::process::Command;
use std::sync::{Arc, LazyLock};

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use nqueens::judge::cases::{Case, Example, Project};
use nqueens::judge::compile::Submission;
use nqueens::judge::error::Error;
use nqueens::judge::excerpt::display_path;
use nqueens::judge::languages::LanguageId;
use nqueens::judge::problems::Style;
use nqueens::judge::run::{Limits, Program};
use nqueens::judge::verdict::{self, Verdict};

use crate::support::cache;
use crate::{harness, sequence};

pub fn trials(project: &Project, arguments: &Arguments) -> Vec<Trial> {
    let examples = project.examples.iter();
    examples.flat_map(|example| trials_of(example, project, arguments)).collect()
}

fn trials_of(example: &Example, project: &Project, arguments: &Arguments) -> Vec<Trial> {
    let (path, problem) = (example.path.clone(), example.problem());
    let built = LazyLock::new(move || cache::program(&path, problem));
    let lacking = Arc::new(LazyLock::new({
        let example = example.clone();
        move || lacking_tool(&example)
    }));
    // nextest shows a test as ignored only if the list says so.
    let is_ignored = (arguments.list || arguments.ignored) && lacking.is_some();
    let needs_tools = arguments.include_ignored || arguments.ignored;

    let run = move |case: &Case| {
        let result = built.as_ref().map_err(Failed::from).and_then(|program| check(program, case));
        // The tools are tried only after a failure, because that takes seconds.
        result.or_else(|failure| match &**lacking {
            Some(reason) if !needs_tools => Ok(Completion::ignored_with(reason)),
            _ => Err(failure),
        })
    };
    let trials = sequence::trials(&label(example), project.cases_in(&example.scope()), run);
    let flagged = |trial: Trial| if is_ignored { trial.with_ignored_flag(true) } else { trial };
    trials.into_iter().map(flagged).collect()
}

/// The file's name. The extension is there only for the further languages of one site.
fn label(example: &Example) -> String {
    match example.language.extensions[0] {
        "rs" | "cpp" => example.name.clone(),
        extension => format!("{}.{extension}", example.name),
    }
}

/// Why this machine cannot run the example's language. Rust must always work.
fn lacking_tool(example: &Example) -> Option<String> {
    if example.language.id == LanguageId::Rust {
        return None;
    }
    let submission = Submission::read(&example.path, example.language, example.problem());
    match submission.and_then(|submission| submission.check_tools(&[], "")).err()? {
        error @ (Error::NoTool { .. } | Error::NoNamedTool { .. }) => Some(error.to_string()),
        Error::BrokenTool { tool, .. } => Some(format!("{tool} does not work")),
        Error::Run { path, source } => Some(format!("cannot run {}: {source}", path.display())),
        _ => None,
    }
}

/// Our own answers may write nothing but their result, though a site would not mind.
fn check(program: &Program, case: &Case) -> Result<Completion, Failed> {
    if !case.is_pair() {
        let mut command = Command::new(&program.executable);
        harness::check(command.args(&program.arguments), &case.input, None)?;
        return Ok(Completion::Completed);
    }
    let limits = Limits::with_time(harness::time_limit(&case.input)?);
    let mut outcome = verdict::judge(program, case, limits)?;
    let printed = program.style != Style::Stdin && !outcome.output.stdout.is_empty();
    if outcome.verdict == Verdict::Ok && (printed || !outcome.output.stderr.is_empty()) {
        outcome.verdict = Verdict::RuntimeError;
        outcome.cause = Some("wrote more than its result".into());
    }
    match outcome.verdict {
        Verdict::Ok => Ok(Completion::Completed),
        _ => Err(outcome.report(program, &display_path(&case.input)).into()),
    }
}
