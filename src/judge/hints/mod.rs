//! Says why an answer failed. A hint that might be false is called a guess.

mod boards;
mod counts;
mod experiments;
mod guesses;
mod habits;
mod mistakes;
mod model;
mod tools;

use crate::judge::attempt::Attempt;
use crate::judge::cases::Case;
use crate::judge::compile::Submission;
use crate::judge::error::Error;
use crate::judge::growth;
use crate::judge::run::Program;
use crate::judge::source::regex;
use crate::judge::verdict::{Outcome, Verdict};
use tools::Findings;

/// All that can be found out about the first failure.
#[derive(Default)]
pub struct Explanation {
    /// What the program and the tools wrote, as whole lines.
    pub evidence: String,
    pub hints: Vec<String>,
    /// Whether the evidence has a line that a sanitizer or strict mode has found at fault.
    shows_fault: bool,
}

impl Explanation {
    /// Examines the first failure alone: by experiments, by the language's own tools, and by reading the code.
    pub fn of(attempt: &Attempt) -> Result<Self, Error> {
        let program = &attempt.build.program;
        if let (Some(submission), Some(output)) =
            (&attempt.submission, &attempt.build.compile_error)
        {
            return explain_compile_error(submission, program, output);
        }
        let Some(failure) = attempt.failure() else {
            return Ok(Self::default());
        };
        let (mut failure, mut cause) = experiments::rerun_alone(attempt, failure)?;
        let mut findings = Findings::default();
        if let Some(submission) = &attempt.submission {
            findings = tools::ask(attempt, submission, &mut failure)?;
            if cause.is_none() {
                cause = experiments::blame_trial_lines(attempt, submission)?;
            }
            cause = cause.or_else(|| habits::find(submission, &failure));
        }
        let mut report = failure.report(program, &failure.case.name);
        // If the program was only slow, there is nothing to add to the verdict.
        if failure.verdict == Verdict::TimeLimit && failure.messages(program).is_empty() {
            report = report.split_inclusive('\n').take(1).collect();
        }
        let Findings { warnings, fault } = findings;
        Ok(Self {
            shows_fault: fault.is_some(),
            evidence: report + &warnings + &fault.unwrap_or_default(),
            hints: cause.into_iter().collect(),
        })
    }

    /// Adds what the outcomes of all the cases show, unless the cause is known already.
    pub fn add_pattern(&mut self, program: &Program, outcomes: &[Outcome], cases: &[Case]) {
        let failure = outcomes.iter().find(|outcome| outcome.verdict != Verdict::Ok);
        let Some(failure) = failure.filter(|_| self.hints.is_empty()) else {
            return;
        };
        let counts = counts::given(outcomes, program.format, program.style.is_leetcode());
        let counts = counts.unwrap_or_default();
        let mistake = counts::among_other_text(outcomes, program.format);
        if let Some(hint) = mistake.or_else(|| mistakes::name(counts.clone())) {
            self.hints.push(hint);
        }
        if let Some(drawing) = boards::draw(failure, program.format) {
            self.hints.push(drawing);
        }
        let general = match failure.verdict {
            // A general line yields to anything specific.
            _ if !self.hints.is_empty() => None,
            // The fault that a tool has found may be harmless, so the guesses still have their use.
            Verdict::WrongAnswer if self.shows_fault => guesses::name(&counts),
            Verdict::WrongAnswer => {
                guesses::name(&counts).or_else(|| counts::too_many_or_few(&counts))
            }
            _ => growth::describe(outcomes, cases),
        };
        if let Some(hint) = general {
            self.hints.push(hint);
        }
    }
}

fn explain_compile_error(
    submission: &Submission,
    program: &Program,
    output: &[u8],
) -> Result<Explanation, Error> {
    let show = |program: &Program, output: &[u8]| {
        program.section("compiler", first_errors(&String::from_utf8_lossy(output)).as_bytes())
    };
    let mut explanation = Explanation { evidence: show(program, output), ..Explanation::default() };
    if let Some((hint, build)) = experiments::build_with_plain_spaces(submission)? {
        explanation.evidence = show(&build.program, &build.compile_error.unwrap_or_default());
        explanation.hints.push(hint);
    }
    if let Some(hint) = habits::returns_nothing(submission) {
        explanation.hints.push(hint);
    }
    Ok(explanation)
}

/// A compiler's first errors. The later ones often only follow from those.
fn first_errors(output: &str) -> String {
    const ERRORS: usize = 3;
    const LINES: usize = 24;
    /// Python names the line before it names the error.
    const CONTEXT: usize = 8;
    let lines: Vec<_> = output.trim_end().lines().collect();
    // A linker gives the cause first, and says "error" only at the end.
    let sign =
        regex(r"\berror\b|Error\b|undefined reference|multiple definition|Undefined symbols");
    let is_error = |line: &str| !line.starts_with(' ') && sign.is_match(line);
    let mut errors = (0..lines.len()).filter(|&at| is_error(lines[at]));
    let start = errors.next().filter(|&first| first > CONTEXT).unwrap_or(0);
    let end = errors.nth(ERRORS - 1).unwrap_or(lines.len()).min(start + LINES);
    let more = (end < lines.len()).then(|| format!("\n... and {} more lines", lines.len() - end));
    lines[start..end].join("\n") + &more.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_compiler_output_is_cut_to_its_first_errors() {
        let error = |line| format!("a.c:{line}: error: no\n  int error;\n");
        let output = "a.c:1: warning: odd\n".repeat(30) + &(2..50).map(error).collect::<String>();
        let first: String = (2..5).map(error).collect();
        assert_eq!(first_errors(&output), first + "... and 90 more lines");
        let linker = "a.c:(.text+0x9): undefined reference to `f'\nerror: ld returned 1";
        assert_eq!(first_errors(&("a.c:1: warning: odd\n".repeat(30) + linker)), linker);
        let python = "  File \"a.py\", line 3\n    n = = 1\n        ^\nSyntaxError: invalid syntax";
        assert_eq!(first_errors(python), python);
    }
}
