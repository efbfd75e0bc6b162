//! What the command prints, for one file and for several.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use nqueens::judge::judges::JUDGES;
use nqueens::judge::layout::shown;
use nqueens::judge::verdict::Verdict;
use unicode_width::UnicodeWidthStr;

use nqueens::judge::failure::Failure;
use nqueens::judge::folders::Found;
use nqueens::judge::grade::{Event, Grade, Grader};

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    fn of(grade: &Grade) -> Self {
        if grade.verdict == Verdict::Ok { Status::Passed } else { Status::Failed }
    }
}

/// Prints a row for each case, then the first failure, then how many cases passed.
pub fn one(grader: &Grader, file: &Path) -> Result<Status, Failure> {
    let mut width = 0;
    let grade = grader.grade(file, &mut |event| match event {
        Event::Chosen(note) | Event::Note(note) => say(format_args!("note: {note}")),
        Event::Cases(cases) => {
            width = cases.iter().map(|case| case.name.width()).max().unwrap_or(0)
        }
        Event::Verdict { name, verdict, time } => {
            let (name, verdict) = (padded(name, width), verdict.to_string());
            say(format_args!(
                "{name}  {verdict} {:1$.2} s",
                time.as_secs_f64(),
                17 - verdict.len()
            ));
        }
        Event::TooLarge { cases, n } => {
            say(format_args!("{cases} not run: larger than N = {n}, which ran out of time"));
        }
    })?;
    let Grade { judge, verdict, passed, cases, details, .. } = &grade;
    match verdict {
        _ if details.is_empty() => {}
        Verdict::CompileError => say(details),
        _ => say(format_args!("\n{details}")),
    }
    if judge.is_limit_guessed && grader.time_limit.is_none() {
        say(format_args!("note: the time limit of {} s is our guess", judge.time_limit.as_secs()));
    }
    say(format_args!("{passed} of {cases} passed on {}", judge.title));
    Ok(Status::of(&grade))
}

/// Prints a row for each file, then the notes and the first failure of each, then a summary.
pub fn several(grader: &Grader, found: &Found) -> Result<Status, Failure> {
    found.warnings.iter().for_each(|warning| warn(format_args!("warning: {warning}")));
    if found.answers.is_empty() {
        return Err(Failure::NoAnswer(found.passed_over));
    }
    let paths: Vec<_> = found.answers.iter().map(|path| shown(path)).collect();
    let path_width = paths.iter().map(|path| path.width()).max().unwrap_or(0);
    let judge_width = JUDGES.iter().map(|judge| judge.name.len()).max().unwrap_or(0);
    let mut results = Vec::new();
    for (file, path) in found.answers.iter().zip(&paths) {
        let mut notes = String::new();
        let grade = grader.grade(file, &mut |event| {
            if let Event::Note(note) = event {
                notes += &format!("note: {note}\n");
            }
        });
        let row = match &grade {
            Ok(Grade { judge, verdict, slowest, .. }) => {
                let slowest = slowest
                    .as_ref()
                    .map(|(case, time)| format!("{:5.2} s on {case}", time.as_secs_f64()));
                format!("{:judge_width$}  {verdict:13} {}", judge.name, slowest.unwrap_or_default())
            }
            Err(_) => format!("{:judge_width$}  not judged", "-"),
        };
        say(format_args!("{}  {}", padded(path, path_width), row.trim_end()));
        results.push((path, notes, grade));
    }

    let mut statuses = Vec::new();
    for (path, notes, grade) in results {
        let details = notes + grade.as_ref().map_or("", |grade| &grade.details);
        if !details.is_empty() || grade.is_err() {
            say(format!("\n=== {path}\n{details}").trim_end());
        }
        statuses
            .push(grade.map_or_else(|failure| not_judged(&failure), |grade| Status::of(&grade)));
    }
    say(summary(&statuses, found.passed_over));
    Ok(statuses.into_iter().fold(Status::Passed, Status::max))
}

fn not_judged(failure: &Failure) -> Status {
    warn(format_args!("error: {failure}"));
    Status::NotJudged
}

fn summary(statuses: &[Status], passed_over: usize) -> String {
    let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
    let files = |count: usize| if count == 1 { "file" } else { "files" };
    let all = statuses.len();
    let mut text = format!("\n{} of {all} {} passed", count(Status::Passed), files(all));
    for (status, words) in [(Status::Failed, "failed"), (Status::NotJudged, "not judged")] {
        if count(status) > 0 {
            text += &format!(", {} {words}", count(status));
        }
    }
    if passed_over > 0 {
        text += &format!("; passed over {passed_over} other source {}", files(passed_over));
    }
    text
}

/// Korean and Chinese letters take two columns each.
fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// With a closed pipe, the exit code still gives the result.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
