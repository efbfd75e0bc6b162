//! Says why an answer failed.

mod boards;
mod c_faults;
mod habits;
mod mistakes;
mod search;

use std::time::Duration;

use crate::judge::Error;
use crate::judge::answer::Answer;
use crate::judge::program::Program;
use crate::judge::verdict::{self, Outcome, Verdict};

const LEFT_OVER: &str = "this case passes when it runs alone, so a value is left from the case before. \
    LeetCode runs all cases in one process: reset each global or static variable in the function";

/// A program that may have failed some cases.
pub struct Failed<'a> {
    pub program: &'a Program,
    /// `None` for an executable.
    pub answer: Option<&'a Answer<'a>>,
    pub time_limit: Duration,
}

impl Failed<'_> {
    /// Shows the first failure among `outcomes`, with all that can be found out about it.
    pub fn details(&self, outcomes: &[Outcome]) -> Result<String, Error> {
        let Some(place) = outcomes.iter().position(|outcome| outcome.verdict != Verdict::Ok) else {
            return Ok(String::new());
        };
        let (program, mut failure, mut hints) = (self.program, outcomes[place].clone(), Vec::new());
        if program.style.is_leetcode() && failure.verdict != Verdict::TimeLimit {
            let alone = verdict::judge(program, &failure.case, self.time_limit)?;
            if alone.verdict == Verdict::Ok && place > 0 {
                hints.push(LEFT_OVER.into());
            }
            // So that only what this case printed is shown.
            if alone.verdict == failure.verdict || failure.verdict == Verdict::WrongAnswer {
                failure.output = alone.output;
            }
        }
        let is_left_over = !hints.is_empty();
        let mut findings = String::new();
        if let Some(answer) = self.answer {
            if answer.language().is_c_or_cpp() {
                findings = c_faults::find(answer, &mut failure, self.time_limit)?;
            }
            hints.extend(
                habits::opens_a_file(answer).or_else(|| habits::reads_nothing(answer, &failure)),
            );
            hints.extend(habits::prints_its_result(answer, &failure));
        }
        hints.extend(mistakes::name(outcomes, program.format, self.answer).map(String::from));
        hints.extend(boards::draw(&failure, program.format).filter(|_| !is_left_over));

        // If the program was only slow, there is nothing to add to the verdict.
        let is_only_slow =
            failure.verdict == Verdict::TimeLimit && failure.messages(program).is_empty();
        let report =
            if is_only_slow { String::new() } else { failure.report(program, &failure.case.name) };
        Ok(report + &findings + &hint_lines(hints))
    }
}

/// What can be added to the compiler's own message.
pub fn compile_error(answer: &Answer) -> String {
    hint_lines(habits::returns_nothing(answer))
}

fn hint_lines(hints: impl IntoIterator<Item = String>) -> String {
    hints.into_iter().map(|hint| format!("hint: {hint}\n")).collect()
}
