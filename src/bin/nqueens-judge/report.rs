//! What the command prints, for one file and for several.

use std::path::Path;

use nqueens::judge::excerpt::shown;
use nqueens::judge::finding::{Candidate, Choice, Found};
use nqueens::judge::grade::{Grade, Grader, Untried};
use nqueens::judge::judges::JUDGES;
use nqueens::judge::verdict::{Outcome, Verdict};
use textwrap::core::display_width;

use crate::screen::{self, COLUMNS, GREEN, RED, YELLOW, padded, painted, remark, say, shortened};

const NOT_JUDGED: &str = "not judged";
/// That of the longest verdict.
const VERDICT_WIDTH: usize = "runtime error".len();

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    fn of(grade: Option<&Grade>) -> Self {
        match grade {
            Some(Grade { doubt: None, verdict: Verdict::Ok, .. }) => Self::Passed,
            Some(Grade { doubt: None, .. }) => Self::Failed,
            _ => Self::NotJudged,
        }
    }
}

fn grade(grader: &Grader, file: &Path) -> Result<Grade, Untried> {
    let name = shortened(&shown(file), COLUMNS / 2);
    let grade = grader.grade(file, &mut |step| screen::show_progress(&format!("{name}: {step}")));
    screen::show_progress("");
    grade
}

/// Prints a row for each case, then the first failure, then how many cases passed.
pub fn one(grader: &Grader, file: &Path) -> Status {
    let grade = match grade(grader, file) {
        Ok(grade) => grade,
        Err(Untried { choice, error }) => {
            if let Some(Choice { judge, reason }) = choice {
                screen::complain(
                    "note",
                    format_args!("the judge is {}, because {reason}", judge.title),
                );
            }
            screen::complain(&shown(file), painted(YELLOW, NOT_JUDGED));
            screen::complain("error", error);
            return Status::NotJudged;
        }
    };
    let Grade { choice, outcomes, cases, .. } = &grade;
    remark("note", format_args!("judged as {}, because {}", choice.judge.title, choice.reason));
    let width = outcomes.iter().map(|outcome| display_width(&outcome.case.name)).max().unwrap_or(0);
    for Outcome { case, verdict, time, .. } in outcomes {
        row(&case.name, width, &format!("{} {:5.2} s", verdict_cell(*verdict), time.as_secs_f64()));
    }
    match outcomes.last() {
        None => say(painted(RED, Verdict::CompileError)),
        Some(last) if outcomes.len() < *cases => {
            say(format_args!("{} not run, after the {}", cases - outcomes.len(), last.verdict))
        }
        Some(_) => {}
    }
    if has_details(&grade) {
        if !outcomes.is_empty() {
            say("");
        }
        details(&grade);
        say("");
    }
    let ending = match Status::of(Some(&grade)) {
        Status::NotJudged => {
            format!(", but {} is {}", shortened(&shown(file), 0), painted(YELLOW, NOT_JUDGED))
        }
        Status::Failed if !grade.edits.is_empty() && !grader.allows_edits => {
            format!(" once edited, but as saved it {}", painted(RED, "fails"))
        }
        _ => String::new(),
    };
    say(format_args!("{} of {cases} passed on {}{ending}", grade.passed(), choice.judge.title));
    Status::of(Some(&grade))
}

/// Prints a row for each file, then the notes and the first failure of each, then a summary.
pub fn several(grader: &Grader, Found { candidates, others, excluded }: Found) -> Status {
    if candidates.is_empty() {
        let advice = "to have a file judged, name it, or put its problem's number in its name";
        let counted = format!("other source files: {others}; excluded: {excluded}");
        screen::complain(
            "error",
            format_args!("found no answer to an N-Queens problem ({counted}); {advice}"),
        );
        return Status::NotJudged;
    }
    let width = candidates
        .iter()
        .map(|candidate| display_width(&shown(&candidate.path)))
        .max()
        .unwrap_or(0);
    let mut results = Vec::new();
    for Candidate { path, obstacle } in candidates {
        let grade = obstacle.map_or_else(|| grade(grader, &path), |error| Err(error.into()));
        row(&shown(&path), width, &file_cells(&grade));
        results.push((shown(&path), grade));
    }
    for (path, grade) in
        results.iter().filter(|(_, grade)| !grade.as_ref().is_ok_and(|grade| !has_details(grade)))
    {
        say(format_args!("\n=== {path}"));
        match grade {
            Ok(grade) => details(grade),
            Err(Untried { error, .. }) => remark(&painted(YELLOW, NOT_JUDGED), error),
        }
    }
    let statuses: Vec<_> =
        results.iter().map(|(_, grade)| Status::of(grade.as_ref().ok())).collect();
    summary(&statuses, others, excluded);
    statuses.into_iter().fold(Status::Passed, Status::max)
}

/// Prints a name in a column of about this `width`, and then its cells. A long name gets a line of its own.
fn row(name: &str, width: usize, cells: &str) {
    /// The cells of a file need the rest of the line.
    const MOST_WIDTH: usize = 30;
    let (width, cells) = (width.min(MOST_WIDTH), cells.trim_end());
    if display_width(name) > width {
        say(shortened(name, COLUMNS));
    }
    say(format_args!(
        "{}  {cells}",
        padded(if display_width(name) > width { "" } else { name }, width)
    ));
}

fn verdict_cell(verdict: Verdict) -> String {
    padded(&painted(if verdict == Verdict::Ok { GREEN } else { RED }, verdict), VERDICT_WIDTH)
}

/// The judge, the verdict, and the first case that failed or else the time of the slowest.
fn file_cells(grade: &Result<Grade, Untried>) -> String {
    let width = JUDGES.iter().map(|judge| judge.name.len()).max().unwrap_or(0);
    let judge = match grade {
        Ok(Grade { choice, .. }) | Err(Untried { choice: Some(choice), .. }) => choice.judge.name,
        Err(_) => "-",
    };
    let Ok(Grade { verdict, outcomes, doubt: None, .. }) = grade else {
        return format!("{judge:width$}  {}", painted(YELLOW, NOT_JUDGED));
    };
    let slowest =
        outcomes.iter().map(|outcome| outcome.time).max().filter(|_| *verdict == Verdict::Ok);
    let last = match outcomes
        .iter()
        .find(|outcome| outcome.verdict == *verdict && slowest.is_none())
    {
        // The failure's own report has the whole name.
        Some(failure) => format!("on {}", failure.case.name.rsplit('/').next().unwrap_or_default()),
        None => slowest.map_or(String::new(), |time| format!("{:5.2} s", time.as_secs_f64())),
    };
    format!("{judge:width$}  {} {last}", verdict_cell(*verdict))
}

fn has_details(grade: &Grade) -> bool {
    Status::of(Some(grade)) != Status::Passed || !grade.notes.is_empty() || !grade.edits.is_empty()
}

fn details(Grade { explanation, edits, notes, doubt, verdict, .. }: &Grade) {
    if !explanation.evidence.is_empty() {
        say(explanation.evidence.trim_end_matches('\n'));
    }
    explanation.hints.iter().for_each(|hint| remark("hint", hint));
    edits.iter().for_each(|edit| remark("edit", edit));
    if *verdict == Verdict::NeedsEdit {
        remark("note", "if you make such edits as you paste, add --allow-edits");
    }
    notes.iter().for_each(|note| remark("note", note));
    doubt.iter().for_each(|doubt| remark(&painted(YELLOW, NOT_JUDGED), doubt));
}

fn summary(statuses: &[Status], others: usize, excluded: usize) {
    let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
    let files = |count: usize| if count == 1 { "file" } else { "files" };
    say("");
    if others > 0 {
        say(format_args!("left alone: {others} source {} for other problems", files(others)));
    }
    if excluded > 0 {
        say(format_args!("left out by --exclude: {excluded} {}", files(excluded)));
    }
    let mut text =
        format!("{} of {} {} passed", count(Status::Passed), statuses.len(), files(statuses.len()));
    for (status, style, words) in
        [(Status::Failed, RED, "failed"), (Status::NotJudged, YELLOW, NOT_JUDGED)]
    {
        if count(status) > 0 {
            text += &format!(", {}", painted(style, format_args!("{} {words}", count(status))));
        }
    }
    say(text);
}
