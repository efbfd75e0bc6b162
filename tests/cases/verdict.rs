//! Decides whether a program passes a case, and reports it if not.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Output;

use assert_cmd::assert::Assert;
use libtest_mimic::Failed;
use predicates::prelude::*;

use crate::case::{Case, Expected, shown};
use crate::execute::{self, Limit, Run};

const REFUSAL_CODE: i32 = 2;
const SHOWN_LINES: usize = 20;
const SHOWN_COLUMNS: usize = 100;

pub fn judge(program: &Path, case: &Case) -> Result<(), Failed> {
    let answer = match &case.expected {
        Expected::Answer(path) => Some(read_answer(path)?),
        Expected::Refusal => None,
    };
    let Run { output, stopped_by } = execute::run(program, &case.input)?;
    let verdict = match (stopped_by, &answer) {
        (Some(Limit::Time(limit)), _) => Err(format!("time limit (stopped after {limit:?})")),
        (Some(Limit::Output), _) => Err("wrong answer (stopped for too much output)".into()),
        (None, Some(answer)) => check_answer(&output, answer),
        (None, None) => check_refusal(&output),
    };
    if let Err(verdict) = verdict {
        let mut report = format!("{verdict}: {}\n", shown(&case.input));
        section(&mut report, "input", &fs::read(&case.input)?);
        let expected = answer.as_deref().unwrap_or_default();
        section(&mut report, "expected", expected.as_bytes());
        section(&mut report, "actual", &output.stdout);
        if !output.stderr.is_empty() {
            section(&mut report, "stderr", &output.stderr);
        }
        return Err(report.into());
    }
    if answer.is_none() {
        pin_refusal(case, &output)?;
    }
    Ok(())
}

fn read_answer(path: &Path) -> Result<String, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", shown(path)))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

fn check_answer(output: &Output, answer: &str) -> Result<(), String> {
    let is_right = predicate::function(|actual: &str| lines(actual) == lines(answer));
    Assert::new(output.clone())
        .try_code(0)
        .map_err(|_| format!("runtime error ({})", ending(output)))?
        .try_stderr(predicate::str::is_empty())
        .map_err(|_| "runtime error (wrote to stderr)")?
        .try_stdout(is_right.from_utf8())
        .map_err(|_| "wrong answer")?;
    Ok(())
}

/// Checked apart from the snapshot, so that accepting one can never bless a count or a crash.
fn check_refusal(output: &Output) -> Result<(), String> {
    let is_one_line = predicate::function(|text: &str| lines(text).len() == 1);
    Assert::new(output.clone())
        .try_code(REFUSAL_CODE)
        .map_err(|_| format!("not refused ({}, not {REFUSAL_CODE})", ending(output)))?
        .try_stdout(predicate::str::is_empty())
        .map_err(|_| "refused, but wrote to stdout")?
        .try_stderr(is_one_line.from_utf8())
        .map_err(|_| "refused, but not with one line on stderr")?;
    Ok(())
}

fn pin_refusal(case: &Case, output: &Output) -> Result<(), Failed> {
    let (folder, name) = case.name.rsplit_once('/').unwrap();
    let refusal = format!("{}\n{}", ending(output), str::from_utf8(&output.stderr)?);
    insta::with_settings!({
        snapshot_path => Path::new("../snapshots").join(folder),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, refusal) });
    Ok(())
}

fn ending(output: &Output) -> String {
    match output.status.code() {
        Some(code) => format!("exit code {code}"),
        None => output.status.to_string(),
    }
}

/// The lines of a text, without trailing space or trailing blank lines.
fn lines(text: &str) -> Vec<String> {
    let text = text.trim_end().replace("\r\n", "\n");
    let lines = text.split_terminator(['\r', '\n']);
    lines.map(|line| line.trim_end().into()).collect()
}

/// Adds the start of `bytes`, escaped so that texts that differ also look different.
fn section(report: &mut String, title: &str, bytes: &[u8]) {
    writeln!(report, "--- {title}").unwrap();
    let text = String::from_utf8_lossy(bytes);
    for line in text.lines().take(SHOWN_LINES) {
        let start: String = line.chars().take(SHOWN_COLUMNS).collect();
        let more = if start == line { "" } else { "..." };
        writeln!(report, "{}{more}", start.escape_debug()).unwrap();
    }
    if text.lines().count() > SHOWN_LINES {
        report.push_str("...\n");
    }
}
