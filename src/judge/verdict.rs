//! Decides whether a program gives a case's answer.

use std::process::Output;
use std::time::{Duration, Instant};
use std::{fmt, slice};

use super::cases::Case;
use super::error::Error;
use super::excerpt;
use super::problems::{Format, Style};
use super::run::{Exceeded, Limits, MEGABYTE, MOST_FILE_BYTES, Program, Run};

/// How long an answer's other cases may run after its first failure. Hints need only the counts of small boards.
const GRACE: Duration = Duration::from_secs(2);

/// What a site says of one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
    /// The site refuses the file until some edit is made.
    NeedsEdit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::NeedsEdit => "needs an edit",
            Self::RuntimeError => "runtime error",
            Self::CompileError => "compile error",
        })
    }
}

/// How a program did on one case.
#[derive(Clone)]
pub struct Outcome {
    pub case: Case,
    pub verdict: Verdict,
    /// Details of the verdict, such as the exit code.
    pub cause: Option<String>,
    pub time: Duration,
    pub expected: String,
    /// What a program printed, or what a function returned. `None` if the function did not return.
    pub actual: Option<Vec<u8>>,
    /// The output of the whole process, which may have run other cases too.
    pub output: Output,
}

impl Outcome {
    /// All that is known of a failure, under a heading that ends with `subject`.
    pub fn report(&self, program: &Program, subject: &str) -> String {
        let cause = self.cause.as_ref().map_or(String::new(), |cause| format!(" ({cause})"));
        let title = if program.style == Style::Stdin { "actual" } else { "returned" };
        let show = |title, bytes: &[u8]| match program.format {
            // A board to a line, since LeetCode's one line would be cut off.
            Format::AllBoards => {
                let text =
                    String::from_utf8_lossy(bytes).replace(", ", ",").replace("],[", "],\n [");
                excerpt::data(title, text.as_bytes())
            }
            _ => excerpt::data(title, bytes),
        };
        format!("{}{cause}: {subject}\n", self.verdict)
            + &program.input_section(&self.case)
            + &show("expected", self.expected.as_bytes())
            + &self.actual.as_ref().map_or(String::new(), |actual| show(title, actual))
            + &self.messages(program)
    }

    /// Shows what the program wrote beside its answer.
    pub fn messages(&self, program: &Program) -> String {
        let printed = if program.style == Style::Stdin { &[][..] } else { &self.output.stdout };
        program.section("printed", printed) + &program.section("stderr", &self.output.stderr)
    }
}

pub fn passed(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Ok).count()
}

/// Runs one case in a process of its own. Fails only if it could not be run at all.
pub fn judge(program: &Program, case: &Case, limits: Limits) -> Result<Outcome, Error> {
    let mut outcomes = judge_together(program, slice::from_ref(case), limits, &mut None)?;
    Ok(outcomes.remove(0))
}

/// Runs `cases` in one process, and gives an outcome for each that ended before the `deadline`.
///
/// If there is no deadline yet, the first failure sets it, at most two seconds later.
pub fn judge_together(
    program: &Program,
    cases: &[Case],
    limits: Limits,
    deadline: &mut Option<Instant>,
) -> Result<Vec<Outcome>, Error> {
    let expected: Vec<_> = cases.iter().map(Case::expected).collect::<Result<_, _>>()?;
    // The search for the cause cannot start until this process ends, and needs time of its own.
    let grace = if cases.len() > 1 { GRACE / 2 } else { GRACE };
    let mut wrong_since = None;
    let is_late = |returned: &[Vec<u8>]| {
        // The last case is left out, because no case after it could be cut short.
        let mut results = cases[..cases.len() - 1].iter().zip(returned).zip(&expected);
        let has_wrong = results.any(|((case, actual), expected)| {
            matches!(is_right(program.format, case, actual, expected), Ok(false))
        });
        // A result that is only half written looks wrong for a moment.
        wrong_since = has_wrong.then(|| wrong_since.unwrap_or_else(Instant::now));
        deadline.or(wrong_since.map(|since| since + grace)).is_some_and(|end| Instant::now() > end)
    };
    let (run, returned) = program.run(cases, limits, is_late)?;
    let last = run.earlier_times.len();
    let outcome = |(place, (case, expected)): (usize, (&Case, String))| {
        let actual = match program.style {
            Style::Stdin => Some(run.output.stdout.clone()),
            Style::Function(_) => returned.get(place).cloned(),
        };
        let (verdict, cause) = match (bad_ending(&run).filter(|_| place == last), &actual) {
            (Some((verdict, cause)), _) => (verdict, Some(cause)),
            (_, None) => (Verdict::RuntimeError, Some("ended without returning".into())),
            (_, Some(actual)) if is_right(program.format, case, actual, &expected)? => {
                (Verdict::Ok, None)
            }
            _ => (Verdict::WrongAnswer, None),
        };
        let time = run.earlier_times.get(place).copied().unwrap_or(run.time);
        let output = run.output.clone();
        Ok(Outcome { case: case.clone(), verdict, cause, time, expected, actual, output })
    };
    let is_cut = run.stopped_by == Some(Exceeded::Deadline);
    let ended = if is_cut { last } else { last + 1 };
    let outcomes = cases.iter().zip(expected).enumerate().take(ended).map(outcome);
    let outcomes: Vec<_> = outcomes.collect::<Result<_, Error>>()?;
    if passed(&outcomes) < outcomes.len() {
        deadline.get_or_insert(wrong_since.unwrap_or_else(Instant::now) + grace);
    }
    Ok(outcomes)
}

/// The verdict and its cause, if the program had to be stopped or did not end well.
fn bad_ending(run: &Run) -> Option<(Verdict, String)> {
    let status = run.output.status;
    let verdict = match run.stopped_by {
        None if status.success() => return None,
        None => return Some((Verdict::RuntimeError, crash(status.code(), status))),
        Some(Exceeded::Time(_) | Exceeded::Asleep | Exceeded::Deadline) => Verdict::TimeLimit,
        Some(Exceeded::Memory(_)) => Verdict::MemoryLimit,
        Some(Exceeded::Output) => Verdict::WrongAnswer,
    };
    Some((verdict, run.stopped_by?.to_string()))
}

/// How a process failed, in words. Unix gives a `signal` for a crash, and Windows a special code.
fn crash(code: Option<i32>, signal: impl fmt::Display) -> String {
    match code.map(i32::cast_unsigned) {
        None if signal.to_string().contains("SIGXFSZ") => {
            format!("stopped for a file of more than {} MB", MOST_FILE_BYTES / MEGABYTE)
        }
        None => signal.to_string(),
        Some(0xC000_0005) => "access violation, as from a bad index or pointer".into(),
        Some(0xC000_0094) => "division by zero".into(),
        Some(0xC000_00FD) => "stack overflow".into(),
        Some(code @ 0xC000_0000..=0xCFFF_FFFF) => format!("crash with the code {code:#X}"),
        Some(code) => format!("exit code {}", code.cast_signed()),
    }
}

fn is_right(format: Format, case: &Case, actual: &[u8], expected: &str) -> Result<bool, Error> {
    let Ok(actual) = str::from_utf8(actual) else {
        return Ok(false);
    };
    Ok(match format {
        Format::ManyBoards => actual.split_whitespace().eq(expected.split_whitespace()),
        Format::AllBoards => {
            let sorted = |text| {
                let mut boards = parse_boards(text)?;
                boards.sort_unstable();
                Some(boards)
            };
            let no_boards =
                || Error::ExpectedNoBoards(case.expected_file.clone().unwrap_or_default());
            Some(sorted(expected).ok_or_else(no_boards)?) == sorted(actual)
        }
        _ => lines(actual) == lines(expected),
    })
}

/// The lines of a text, without trailing space or trailing blank lines.
pub fn lines(text: &str) -> Vec<String> {
    let text = text.trim_end().replace("\r\n", "\n");
    let lines = text.split_terminator(['\r', '\n']);
    lines.map(|line| line.trim_end().into()).collect()
}

/// The boards in a text such as `[["Q"]]`, each as its rows. `None` if it is not a list of lists of strings.
pub fn parse_boards(text: &str) -> Option<Vec<Vec<String>>> {
    serde_json::from_str(text).ok()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The outcome of a program that prints `actual` for this N.
    pub fn outcome(n: u32, format: Format, expected: &str, actual: &str) -> Outcome {
        let case =
            Case { name: format!("n{n}"), input: "".into(), expected_file: None, n: Some(n) };
        let is_right = is_right(format, &case, actual.as_bytes(), expected).unwrap();
        Outcome {
            case,
            verdict: if is_right { Verdict::Ok } else { Verdict::WrongAnswer },
            cause: None,
            time: Duration::ZERO,
            expected: expected.into(),
            actual: Some(actual.into()),
            output: Output { status: Default::default(), stdout: Vec::new(), stderr: Vec::new() },
        }
    }

    #[test]
    fn a_crash_on_windows_is_named() {
        assert!(crash(Some(-1_073_741_819), "").starts_with("access violation"));
        assert_eq!(crash(Some(-1_073_740_791), ""), "crash with the code 0xC0000409");
        assert_eq!(crash(Some(-1), ""), "exit code -1");
    }

    #[test]
    fn each_format_has_its_own_way_to_compare() {
        for (format, expected, actual, is_right) in [
            (Format::Count, "92\n", "92 \r\n\n", true),
            (Format::Count, "92\n", " 92", false),
            (Format::FirstThree, "1 2\n3", "1 2 3", false),
            (Format::ManyBoards, "92\n50\n", "92 50", true),
            (Format::AllBoards, r#"[["a"],["b"]]"#, r#"[ ["b"], ["\u0061"] ]"#, true),
            (Format::AllBoards, r#"[["a"]]"#, r#"[["a"],["a"]]"#, false),
            (Format::AllBoards, "[]", "null", false),
        ] {
            let verdict = outcome(1, format, expected, actual).verdict;
            assert_eq!(verdict == Verdict::Ok, is_right, "{actual}");
        }
    }
}
