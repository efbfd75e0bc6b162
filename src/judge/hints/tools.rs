//! Asks a language's own tools what is wrong with an answer.

use std::thread;

use crate::judge::attempt::Attempt;
use crate::judge::compile::{Build, Submission};
use crate::judge::error::Error;
use crate::judge::files;
use crate::judge::languages::Checker;
use crate::judge::problems::Style;
use crate::judge::run::{Limits, scratch_folder};
use crate::judge::source::regex;
use crate::judge::verdict::{Outcome, Verdict};

/// The flags for a build with sanitizers. It is not optimised, because that would remove some
/// faults and blur the lines of others.
const SANITIZERS: &[&str] =
    &["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// What a language's tools have found, as sections of the report.
#[derive(Default)]
pub struct Findings {
    pub warnings: String,
    /// The line that a sanitizer or strict mode has found at fault.
    pub fault: Option<String>,
}

/// Runs the language's tools. Takes a sanitizer's long report out of the `failure`.
pub fn ask(
    attempt: &Attempt,
    submission: &Submission,
    failure: &mut Outcome,
) -> Result<Findings, Error> {
    match submission.language().checker {
        Checker::None => Ok(Findings::default()),
        Checker::StrictMode => Ok(Findings {
            fault: run_strictly(attempt, submission, failure)?,
            ..Findings::default()
        }),
        Checker::WarningsAndSanitizers => thread::scope(|scope| {
            let warnings = scope.spawn(|| warnings(submission));
            // On LeetCode, the sanitizers have run already.
            let mut fault = sanitizer_section(submission, &failure.output.stderr);
            if fault.is_none()
                && matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            {
                fault = run_sanitized(attempt, submission)?;
            }
            failure.output.stderr = without_sanitizer_report(&failure.output.stderr);
            Ok(Findings { warnings: warnings.join().unwrap()?, fault })
        }),
    }
}

/// The error that JavaScript gives only in strict mode, as for a variable that was never declared.
fn run_strictly(
    attempt: &Attempt,
    submission: &Submission,
    failure: &Outcome,
) -> Result<Option<String>, Error> {
    // A `#!` line may only come first.
    let text = regex("^#!").replace(&submission.source.code.text, "//");
    let Build { program, compile_error } =
        submission.with_text(&format!("'use strict'; {text}"))?.build()?;
    let stderr = match compile_error {
        Some(output) => Some(output),
        None => attempt.retry(&program, attempt.limits)?.map(|outcome| outcome.output.stderr),
    };
    let report = String::from_utf8_lossy(stderr.as_deref().unwrap_or_default());
    let error =
        regex(r"(?mR)^(Reference|Syntax|Type)Error: .*").find(&report).map(|it| it.as_str());
    let is_new = |error: &&str| !String::from_utf8_lossy(&failure.output.stderr).contains(error);
    Ok(error.filter(is_new).map(|error| fault_section("strict mode", submission, error, &report)))
}

/// What the program itself wrote to stderr, before a sanitizer's report.
fn without_sanitizer_report(stderr: &[u8]) -> Vec<u8> {
    let stderr = String::from_utf8_lossy(stderr);
    let start =
        regex(r"(?m)^((AddressSanitizer:.*\n)?={20,}\n==\d+==|.*: runtime error: )").find(&stderr);
    stderr[..start.map_or(stderr.len(), |start| start.start())].into()
}

/// A section with the compiler's warnings. The answer is compiled without its driver, which would
/// cause warnings of its own.
fn warnings(submission: &Submission) -> Result<String, Error> {
    let scratch = scratch_folder()?;
    let folder = scratch.path();
    // If the site supplies its own `implied.h`, that overwrites this empty one.
    files::write(&folder.join("implied.h"), "")?;
    let mut arguments: Vec<_> = submission.compiler_arguments.iter().map(String::as_str).collect();
    arguments.retain(|flag| {
        ["-O", "-std", "-Wall", "-Wno-", "-D"].iter().any(|kept| flag.starts_with(kept))
    });
    arguments.extend([
        "-Wshadow",
        "-idirafter",
        ".",
        "-include",
        "implied.h",
        "-c",
        submission.language().file,
    ]);
    if submission.problem.style != Style::Stdin {
        arguments.push("-Dmain=leftover_main");
    }
    let (_, output) = submission.run_compiler(folder, &arguments)?;
    Ok(submission.saved_as(folder).section("warnings", &output))
}

/// Builds the answer with the sanitizers, if this machine has them, and runs the failed case again.
fn run_sanitized(attempt: &Attempt, submission: &Submission) -> Result<Option<String>, Error> {
    let mut sanitized = submission.clone();
    sanitized.add_flags(SANITIZERS);
    let Build { mut program, compile_error: None } = sanitized.build()? else {
        return Ok(None);
    };
    // A fault inside a header of the library then leads back to the author's line.
    program.environment.push(("UBSAN_OPTIONS", "print_stacktrace=1"));
    // Such a build is several times as slow, and as large, so the site's limits do not apply.
    let outcome = attempt.retry(&program, Limits::with_time(Limits::PATIENT.time))?;
    Ok(outcome.and_then(|outcome| sanitizer_section(submission, &outcome.output.stderr)))
}

/// The fault that a sanitizer reports in `stderr`, if any.
fn sanitizer_section(submission: &Submission, stderr: &[u8]) -> Option<String> {
    let report = String::from_utf8_lossy(stderr);
    let fault = regex(r"(?mR)^.*(?:: runtime error: (.*)|ERROR: AddressSanitizer: (\S+))")
        .captures(&report)?;
    let what = fault.get(1).or(fault.get(2))?.as_str();
    Some(fault_section("sanitizer", submission, what, &report[fault.get(0)?.start()..]))
}

/// Shows a fault with the first of the author's lines that the tool's `report` names.
fn fault_section(title: &str, submission: &Submission, fault: &str, report: &str) -> String {
    let with_line = || {
        let line: usize = regex(r"\banswer\.\w+:(\d+)").captures(report)?[1].parse().ok()?;
        let text = submission.source.code.text.lines().nth(line.checked_sub(1)?)?;
        Some(format!("{}:{line}: {fault}\n{line:5} | {text}", submission.language().file))
    };
    let text = with_line().unwrap_or(fault.into());
    submission.saved_as("built".as_ref()).section(title, text.as_bytes())
}
