//! What the command prints, for one file and for several.

use std::path::{Path, PathBuf};

use nqueens::judge::detect::{Candidate, Choice, Found};
use nqueens::judge::error::Error;
use nqueens::judge::excerpt::display_path;
use nqueens::judge::grade::{Grade, Grader, Row};
use nqueens::judge::problems::{PROBLEMS, Problem};
use nqueens::judge::review::Review;
use nqueens::judge::verdict::Verdict;
use textwrap::core::display_width;

use crate::screen::{self, COLUMNS, GREEN, RED, YELLOW, padded, painted, remark, say, shortened};

const NOT_JUDGED: &str = "not judged";
/// The width of the longest verdict.
const VERDICT_WIDTH: usize = "runtime error".len();

/// How a file or a whole run ended. Its number is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    fn of(grade: &Grade) -> Self {
        match grade {
            Grade { review: Review { doubt: Some(_), .. }, .. } => Self::NotJudged,
            Grade { verdict: Verdict::Ok, .. } => Self::Passed,
            _ => Self::Failed,
        }
    }
}

/// Grades a file, under a line of progress.
fn grade(grader: &Grader, file: &Path, problem: &Problem) -> Result<Grade, Error> {
    let name = shortened(&display_path(file), COLUMNS / 2);
    let grade =
        grader.grade(file, problem, &mut |step| screen::show_progress(&format!("{name}: {step}")));
    screen::show_progress("");
    grade
}

/// Prints a row for each case, then the first failure, then how many cases passed.
pub fn one(grader: &Grader, file: &Path) -> Result<Status, Error> {
    let not_judged = |_: &Error| screen::complain(&display_path(file), painted(YELLOW, NOT_JUDGED));
    let Choice { problem, reason } = grader.detect(file).inspect_err(not_judged)?;
    let title = problem.title;
    let note =
        |_: &Error| screen::complain("note", format!("the problem is {title}, because {reason}"));
    let grade = grade(grader, file, problem).inspect_err(note).inspect_err(not_judged)?;
    let Grade { rows, case_count, review, .. } = &grade;
    remark("note", format_args!("judged as {title}, because {reason}"));
    let width = rows.iter().map(|row| display_width(&row.case_name)).max().unwrap_or(0);
    for Row { case_name, verdict, time } in rows {
        row(case_name, width, &format!("{} {:5.2} s", verdict_cell(*verdict), time.as_secs_f64()));
    }
    match rows.iter().find(|row| row.verdict != Verdict::Ok) {
        _ if rows.is_empty() => say(painted(RED, Verdict::CompileError)),
        Some(first) if rows.len() < *case_count => {
            say(format_args!("{} not run, after the {}", case_count - rows.len(), first.verdict))
        }
        _ => {}
    }
    if has_details(&grade) {
        if !rows.is_empty() {
            say("");
        }
        details(&grade);
        say("");
    }
    let ending = match Status::of(&grade) {
        Status::NotJudged => {
            let name = shortened(&display_path(file), 0);
            format!(", but {name} is {}", painted(YELLOW, NOT_JUDGED))
        }
        Status::Failed if !review.edits.is_empty() && !grader.allows_edits => {
            format!(" once edited, but as saved it {}", painted(RED, "fails"))
        }
        _ => String::new(),
    };
    let passed = rows.iter().filter(|row| row.verdict == Verdict::Ok).count();
    say(format_args!("{passed} of {case_count} passed on {title}{ending}"));
    Ok(Status::of(&grade))
}

/// Prints a row for each file, then the notes and the first failure of each, then a summary.
pub fn several(grader: &Grader, found: Found) -> Result<Status, Error> {
    let Found { candidates, listed, others, excluded } = found;
    if candidates.is_empty() {
        list(listed);
        return Err(Error::NoAnswer { others, excluded });
    }
    let widths = candidates.iter().map(|candidate| display_width(&display_path(&candidate.path)));
    let width = widths.max().unwrap_or(0);
    let mut results = Vec::new();
    for Candidate { path, obstacle } in candidates {
        let problem =
            obstacle.map_or_else(|| grader.detect(&path), Err).map(|choice| choice.problem);
        let name = problem.as_ref().map_or("-", |problem| problem.name);
        let grade = problem.and_then(|problem| grade(grader, &path, problem));
        row(&display_path(&path), width, &file_cells(name, grade.as_ref().ok()));
        results.push((display_path(&path), grade));
    }
    let detailed = results.iter().filter(|(_, grade)| grade.as_ref().map_or(true, has_details));
    for (path, grade) in detailed {
        say(format_args!("\n=== {path}"));
        match grade {
            Ok(grade) => details(grade),
            Err(error) => remark(&painted(YELLOW, NOT_JUDGED), error),
        }
    }
    let statuses =
        results.iter().map(|(_, grade)| grade.as_ref().map_or(Status::NotJudged, Status::of));
    let statuses: Vec<_> = statuses.collect();
    list(listed);
    summary(&statuses, others, excluded);
    Ok(statuses.into_iter().fold(Status::Passed, Status::max))
}

/// Prints a name in a column of about this `width`, and then its cells. A long name gets a line of its own.
fn row(name: &str, width: usize, cells: &str) {
    /// The widest that the column of names may be. The cells need the rest of the line.
    const MOST_WIDTH: usize = 30;
    let width = width.min(MOST_WIDTH);
    let is_long = display_width(name) > width;
    if is_long {
        say(shortened(name, COLUMNS));
    }
    say(format_args!("{}  {}", padded(if is_long { "" } else { name }, width), cells.trim_end()));
}

fn verdict_cell(verdict: Verdict) -> String {
    padded(&painted(if verdict == Verdict::Ok { GREEN } else { RED }, verdict), VERDICT_WIDTH)
}

/// The cells of a file's row: the problem, the verdict, and the first case that failed or else the
/// time of the slowest.
fn file_cells(problem: &str, grade: Option<&Grade>) -> String {
    let width = PROBLEMS.iter().map(|problem| problem.name.len()).max().unwrap_or(0);
    let Some(Grade { verdict, rows, review: Review { doubt: None, .. }, .. }) = grade else {
        return format!("{problem:width$}  {}", painted(YELLOW, NOT_JUDGED));
    };
    let last = if *verdict == Verdict::Ok {
        let slowest = rows.iter().map(|row| row.time).max();
        slowest.map(|time| format!("{:5.2} s", time.as_secs_f64()))
    } else {
        // The failure's own report has the whole name.
        let failure = rows.iter().find(|row| row.verdict == *verdict);
        failure.and_then(|it| it.case_name.rsplit('/').next()).map(|name| format!("on {name}"))
    };
    format!("{problem:width$}  {} {}", verdict_cell(*verdict), last.unwrap_or_default())
}

fn has_details(grade: &Grade) -> bool {
    let Review { edits, notes, .. } = &grade.review;
    Status::of(grade) != Status::Passed || !notes.is_empty() || !edits.is_empty()
}

fn details(Grade { explanation, review, verdict, .. }: &Grade) {
    let Review { edits, notes, doubt } = review;
    if !explanation.evidence.is_empty() {
        say(explanation.evidence.trim_end_matches('\n'));
    }
    for hint in &explanation.hints {
        remark("hint", hint);
    }
    for edit in edits {
        remark("edit", edit);
    }
    if *verdict == Verdict::NeedsEdit {
        remark("note", "if you make such edits as you paste, add --allow-edits");
    }
    for note in notes {
        remark("note", note);
    }
    if let Some(doubt) = doubt {
        remark(&painted(YELLOW, NOT_JUDGED), doubt);
    }
}

/// Names the files that may be about N-Queens, but answer none of our problems.
fn list(files: Vec<(PathBuf, String)>) {
    const MOST_FILES: usize = 10;
    if !files.is_empty() {
        say("\nleft alone, though they may be about N-Queens:");
    }
    for (path, reason) in files.iter().take(MOST_FILES) {
        remark(&display_path(path), reason);
    }
    if let more @ 1.. = files.len().saturating_sub(MOST_FILES) {
        say(format_args!("and {more} more; search a smaller folder to see them"));
    }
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
    let faults = [(Status::Failed, RED, "failed"), (Status::NotJudged, YELLOW, NOT_JUDGED)];
    for (status, style, words) in faults {
        if count(status) > 0 {
            text += &format!(", {}", painted(style, format_args!("{} {words}", count(status))));
        }
    }
    say(text);
}
