//! Says why an answer failed. A hint that might be false is not given.

mod boards;
mod c_faults;
mod counts;
mod experiments;
mod growth;
mod habits;
mod model;
mod slips;

use std::path::Path;

pub use experiments::Failed;
pub use growth::is_hopelessly_slow;

use super::answer::Answer;
use super::case::Case;
use super::error::Error;
use super::excerpt;
use super::verdict::{Outcome, Verdict};

/// All that can be found out about the first failure.
#[derive(Default)]
pub struct Explanation {
    /// What the program and the tools wrote, as whole lines.
    pub evidence: String,
    pub hints: Vec<String>,
}

/// `outcomes` are those of the first few of `cases`.
pub fn explain(
    failed: &Failed,
    outcomes: &[Outcome],
    cases: &[Case],
) -> Result<Explanation, Error> {
    let Some(place) = outcomes.iter().position(|outcome| outcome.verdict != Verdict::Ok) else {
        return Ok(Explanation::default());
    };
    let program = failed.program;
    let (mut failure, left_over) = failed.rerun_alone(&outcomes[place], place == 0)?;
    let mut findings = String::new();
    if let Some(answer) = failed.answer.filter(|answer| answer.language().is_c_or_cpp()) {
        findings = c_faults::find(answer, &failure, failed.limits)?;
        failure.output.stderr = c_faults::without_sanitizer_report(&failure.output.stderr);
    }

    // An experiment has shown the cause, or else the code or the output may.
    let mut hints: Vec<_> = left_over.or(failed.blame_trial_calls(&failure)?).into_iter().collect();
    if hints.is_empty() {
        hints.extend(failed.answer.and_then(|answer| habits::find(answer, &failure)));
    }
    if hints.is_empty() {
        let counts = counts::given(outcomes, program.format, program.style.is_leetcode());
        hints.extend(
            counts::among_other_text(outcomes, program.format).or_else(|| slips::name(counts?)),
        );
        hints.extend(boards::draw(&failure, program.format));
    }
    hints.extend(growth::describe(outcomes, cases));

    // If the program was only slow, there is nothing to add to the verdict.
    let is_only_slow =
        failure.verdict == Verdict::TimeLimit && failure.messages(program).is_empty();
    let mut report = failure.report(program, &failure.case.name);
    if is_only_slow {
        report = report.split_inclusive('\n').take(1).collect();
    }
    Ok(Explanation { evidence: report + &findings, hints })
}

/// For an answer that did not compile in `folder`, where the compiler `said` this.
pub fn explain_compile_error(
    answer: &Answer,
    folder: &Path,
    said: &[u8],
) -> Result<Explanation, Error> {
    let show = |folder: &Path, said: &[u8]| {
        let first_errors = excerpt::first_errors(&String::from_utf8_lossy(said));
        answer.saved_as(folder).section("compiler", first_errors.as_bytes())
    };
    let (evidence, pasted) = match experiments::compile_with_plain_spaces(answer)? {
        Some((hint, _, compiled)) if compiled.succeeded => (String::new(), Some(hint)),
        Some((hint, folder, compiled)) => (show(folder.path(), &compiled.said), Some(hint)),
        None => (show(folder, said), None),
    };
    Ok(Explanation {
        evidence,
        hints: pasted.into_iter().chain(habits::returns_nothing(answer)).collect(),
    })
}
