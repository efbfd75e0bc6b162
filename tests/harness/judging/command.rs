//! The `cargo judge` command. `docs/judges.md` is its manual.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::answer::Answer;
use super::case::Case;
use super::cleanup;
use super::judges::{self, JUDGES, Judge, Style};
use super::languages::{self, Language};
use super::layout::shown;
use super::program::{Origin, Program};
use super::project::{Project, Scope};
use super::verdict::{self, Outcome, Verdict};

const FAILED: u8 = 1;
const NOTHING_JUDGED: u8 = 2;

/// Checks your own answer as the judge would
#[derive(Parser)]
#[command(name = "cargo judge", bin_name = "cargo judge")]
struct Args {
    /// An answer in Python, Java, C++, C#, JavaScript or Rust, or any executable that reads stdin
    file: PathBuf,

    /// Whose style, cases, sizes and time limit to use
    #[arg(long = "as", value_name = "JUDGE", default_value = JUDGES[0].name)]
    #[arg(value_parser = judge_parser(), ignore_case = true)]
    judge: &'static Judge,

    /// The time for each case [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

fn judge_parser() -> impl TypedValueParser<Value = &'static Judge> {
    PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name))
        .try_map(|name| judges::named(&name.to_lowercase()).ok_or("unknown"))
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn main() -> ExitCode {
    match judge_file(&Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(FAILED),
        Err(message) => {
            warn(format_args!("error: {message}"));
            ExitCode::from(NOTHING_JUDGED)
        }
    }
}

/// Whether every case passed.
fn judge_file(args: &Args) -> Result<bool, String> {
    let Args { file, judge, .. } = args;
    let metadata = fs::metadata(file);
    if !metadata.map_err(|error| format!("cannot read {}: {error}", shown(file)))?.is_file() {
        return Err(format!("{}: not a regular file", shown(file)));
    }
    let language = Language::of(file);
    let style = language.map_or(Style::Stdin, |_| judge.style);
    let cases = cases_of(judge, style)?;
    let folder = cleanup::scratch_folder()?;
    let passed = match build(file, language, judge, folder.path())? {
        Some(program) => run_cases(&program, &cases, args.time_limit.unwrap_or(judge.time_limit))?,
        None => 0,
    };
    if judge.is_limit_guessed && args.time_limit.is_none() {
        say(format_args!("note: the time limit of {} s is our guess", judge.time_limit.as_secs()));
    }
    say(format_args!("{passed} of {} passed on {}", cases.len(), judge.title));
    Ok(passed == cases.len())
}

/// What the judge would send, the smallest first.
fn cases_of(judge: &Judge, style: Style) -> Result<Vec<Case>, String> {
    // Read at run time, since a copied `target` folder would keep the old path.
    let root = env::var_os("CARGO_MANIFEST_DIR").ok_or("run this through `cargo judge`")?;
    let project = Project::discover(root.as_ref());
    for fault in &project.faults {
        warn(format_args!("warning: {}: {}", fault.path, fault.problem));
    }
    let scope = Scope { style, ..Scope::of(judge, judge.name) };
    let is_sent = |case: &&Case| case.is_for_anyone() && project.is_in_scope(case, &scope);
    let mut cases: Vec<_> = project.cases.iter().filter(is_sent).cloned().collect();
    cases.sort_by_key(|case| case.n);
    if cases.is_empty() {
        return Err(format!("there is no case for {}", judge.title));
    }
    Ok(cases)
}

/// `None` after a compile error, which it shows.
fn build(
    file: &Path,
    language: Option<&'static Language>,
    judge: &Judge,
    folder: &Path,
) -> Result<Option<Program>, String> {
    let Some(language) = language else {
        let known = languages::extensions();
        let program =
            Program::outside(file).map_err(|error| format!("{error}, nor one of {known}"));
        return program.map(Some);
    };
    let answer = Answer::read(file, language, judge)?;
    for note in &answer.source.notes {
        say(format_args!("note: {note}"));
    }
    let outcome = answer.compile(folder)?;
    if outcome.verdict == Verdict::Ok {
        return Ok(Some(answer.program(folder, Origin::Outside)));
    }
    say(row(&shown(file), 0, &outcome));
    say(outcome.messages);
    Ok(None)
}

/// Shows a row for each case and then the first failure, and gives how many passed.
fn run_cases(program: &Program, cases: &[Case], time_limit: Duration) -> Result<usize, String> {
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let (mut passed, mut first_failure, mut too_slow) = (0, None, None);
    for (done, case) in cases.iter().enumerate() {
        if let Some(n) = too_slow.filter(|&n| case.n > Some(n)) {
            let left = cases.len() - done;
            say(format_args!("{left} not run: larger than N = {n}, which ran out of time"));
            break;
        }
        let outcome = verdict::judge(program, case, time_limit)?;
        say(row(&case.name, width, &outcome));
        if outcome.verdict == Verdict::TimeLimit {
            too_slow = case.n;
        }
        if outcome.verdict == Verdict::Ok {
            passed += 1;
        } else {
            first_failure.get_or_insert((case, outcome));
        }
    }
    // Of a program that was only slow, the row has said it all.
    let says_more = |(_, failure): &(_, Outcome)| {
        failure.verdict != Verdict::TimeLimit || !failure.messages.is_empty()
    };
    if let Some((case, failure)) = first_failure.filter(says_more) {
        say(format_args!("\n{}", failure.report(&case.name)));
    }
    Ok(passed)
}

fn row(name: &str, width: usize, outcome: &Outcome) -> String {
    let (verdict, seconds) = (outcome.verdict.to_string(), outcome.time.as_secs_f64());
    format!("{name:width$}  {verdict} {seconds:0$.2} s", 17 - verdict.len())
}

/// With a closed pipe, the exit code still gives the result.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
