//! Decides whether a program gives a case's answer.

use std::fmt;
use std::path::Path;
use std::process::Output;
use std::time::Duration;

use assert_cmd::assert::Assert;
use predicates::prelude::*;

use super::case::{self, Case};
use super::excerpt;
use super::judges::Style;
use super::layout::shown;
use super::process::{Limit, MAX_OUTPUT_BYTES, Run};
use super::program::{Origin, Program};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    CompileError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::RuntimeError => "runtime error",
            Self::CompileError => "compile error",
        })
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    pub time: Duration,
    /// What the verdict alone does not say.
    pub cause: Option<String>,
    /// Sections that show the input, the expected output and the actual one.
    pub comparison: String,
    /// Sections that show what else the program or its compiler wrote.
    pub messages: String,
}

impl Outcome {
    pub fn new(verdict: Verdict, time: Duration) -> Self {
        Self { verdict, time, cause: None, comparison: String::new(), messages: String::new() }
    }

    /// All that is known of a failure on `subject`.
    pub fn report(&self, subject: &str) -> String {
        let cause = self.cause.as_ref().map_or(String::new(), |cause| format!(" ({cause})"));
        format!("{}{cause}: {subject}\n{}{}", self.verdict, self.comparison, self.messages)
    }
}

type Failure = (Verdict, Option<String>);

/// Fails only if the case could not be run at all.
pub fn judge(program: &Program, case: &Case, time_limit: Duration) -> Result<Outcome, String> {
    let expected = read_expected(case.answer.as_ref().expect("the case is a pair"))?;
    let (run, returned) = program.run(case, time_limit)?;
    let Run { output, time, .. } = &run;
    let (actual, printed) = match program.style {
        Style::Stdin => (Some(&output.stdout[..]), &[][..]),
        Style::Function(_) => (returned.as_deref(), &output.stdout[..]),
    };
    let checked = check_limits(&run).and_then(|()| {
        check_ending(output, program.origin, printed)?;
        check_answer(actual, &expected)
    });
    let Err((verdict, cause)) = checked else {
        return Ok(Outcome::new(Verdict::Ok, *time));
    };
    let title = if program.style == Style::Stdin { "actual" } else { "returned" };
    Ok(Outcome {
        verdict,
        time: *time,
        cause,
        comparison: case.input_section()
            + &excerpt::data("expected", expected.as_bytes())
            + &actual.map_or(String::new(), |actual| excerpt::data(title, actual)),
        messages: program.section("printed", printed) + &program.section("stderr", &output.stderr),
    })
}

fn read_expected(path: &Path) -> Result<String, String> {
    let failed = |cause: &dyn fmt::Display| format!("{}: {cause}", shown(path));
    // Room for a CR on every line of the longest output.
    let limit = 2 * MAX_OUTPUT_BYTES;
    let bytes = case::start_of(path, limit + 1).map_err(|error| failed(&error))?;
    if bytes.len() > limit {
        return Err(failed(&"longer than a program may write"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

pub fn check_limits(run: &Run) -> Result<(), Failure> {
    let (verdict, cause) = match run.stopped_by {
        None => return Ok(()),
        Some(Limit::Time) => (Verdict::TimeLimit, format!("stopped after {:?}", run.time)),
        Some(Limit::Output) => (Verdict::WrongAnswer, "stopped for too much output".into()),
    };
    Err((verdict, Some(cause)))
}

fn check_ending(output: &Output, origin: Origin, printed: &[u8]) -> Result<(), Failure> {
    let error = |cause: &str| (Verdict::RuntimeError, Some(cause.into()));
    let ended = Assert::new(output.clone()).try_code(0).map_err(|_| error(&ending(output)))?;
    if origin == Origin::Ours {
        ended.try_stderr(predicate::str::is_empty()).map_err(|_| error("wrote to stderr"))?;
        if !printed.is_empty() {
            return Err(error("wrote to stdout"));
        }
    }
    Ok(())
}

fn check_answer(actual: Option<&[u8]>, expected: &str) -> Result<(), Failure> {
    let actual = actual.ok_or((Verdict::RuntimeError, Some("ended without returning".into())))?;
    let is_right = predicate::function(|actual: &str| lines(actual) == lines(expected));
    if is_right.from_utf8().eval(actual) { Ok(()) } else { Err((Verdict::WrongAnswer, None)) }
}

pub fn ending(output: &Output) -> String {
    match output.status.code() {
        Some(code) => format!("exit code {code}"),
        None => output.status.to_string(),
    }
}

/// The lines of a text, without trailing space or trailing blank lines.
pub fn lines(text: &str) -> Vec<String> {
    let text = text.trim_end().replace("\r\n", "\n");
    let lines = text.split_terminator(['\r', '\n']);
    lines.map(|line| line.trim_end().into()).collect()
}
