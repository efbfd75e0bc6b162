//! Takes one file through the judge's steps, to what its site would say of it, or why we cannot tell.

use std::path::Path;
use std::thread;
use std::time::Duration;

use super::attempt::{Progress, Runner};
use super::cases::{Selection, Suite};
use super::compile::Submission;
use super::detect::{self, Choice};
use super::error::Error;
use super::hints::Explanation;
use super::languages::Language;
use super::problems::{Problem, Style};
use super::review::Review;
use super::run::Program;
use super::verdict::{Outcome, Verdict};

/// Grades files with the options of the command line.
pub struct Grader {
    pub suite: Suite,
    pub problem: Option<&'static Problem>,
    pub time_limit: Option<Duration>,
    /// Whether to pass a file that the site takes only after an edit, such as a new name for its
    /// class.
    pub allows_edits: bool,
}

/// How a file did.
pub struct Grade {
    /// The verdict on the whole file, which is that of its first failure.
    pub verdict: Verdict,
    /// A row for each case that was run.
    pub rows: Vec<Row>,
    pub case_count: usize,
    pub review: Review,
    pub explanation: Explanation,
}

/// How one case ended. It lacks the output, because a run keeps the grade of every file.
pub struct Row {
    pub case_name: String,
    pub verdict: Verdict,
    pub time: Duration,
}

impl Grader {
    /// Finds which problem the file answers.
    pub fn detect(&self, file: &Path) -> Result<Choice, Error> {
        detect::choose(file, self.problem)
    }

    /// Builds the file, runs the problem's cases on it, and explains a failure. Fails if no case
    /// can be tried.
    pub fn grade(
        &self,
        file: &Path,
        problem: &Problem,
        progress: Progress,
    ) -> Result<Grade, Error> {
        let language = Language::of(file);
        let style = language.map_or(Style::Stdin, |_| problem.style);
        let Selection { cases, notes } = self.suite.select(problem, style)?;
        let mut runner = Runner { problem, cases: &cases, time_limit: self.time_limit, progress };
        let attempt = match language {
            Some(language) => runner.source(Submission::read(file, language, problem)?)?,
            None => runner.executable(Program::outside(file)?.for_problem(problem))?,
        };

        // Each of these may take seconds, so they run at the same time.
        (runner.progress)("checking the result");
        let (later, review, explanation) = thread::scope(|scope| {
            let later = scope.spawn(|| attempt.run_later_cases(&cases));
            let review = scope.spawn(|| Review::of(&attempt));
            let explanation = Explanation::of(&attempt);
            (later.join().unwrap(), review.join().unwrap(), explanation)
        });
        let mut verdict = attempt.verdict();
        let mut outcomes = attempt.outcomes;
        outcomes.extend(later?);
        let mut explanation = explanation?;
        explanation.add_pattern(&attempt.build.program, &outcomes, &cases);

        let mut review = review?;
        review.notes.splice(..0, notes);
        if verdict == Verdict::TimeLimit && problem.is_limit_guessed && self.time_limit.is_none() {
            let seconds = attempt.limits.time.as_secs();
            review.notes.push(format!("the time limit of {seconds} s is our guess"));
        }
        // A file that the site refuses has failed, whatever else is in doubt.
        let is_refused = !review.edits.is_empty() && !self.allows_edits;
        if is_refused && (review.doubt.take().is_some() || verdict == Verdict::Ok) {
            verdict = Verdict::NeedsEdit;
        }
        let row = |Outcome { case, verdict, time, .. }| Row { case_name: case.name, verdict, time };
        let rows = outcomes.into_iter().map(row).collect();
        Ok(Grade { verdict, rows, case_count: cases.len(), review, explanation })
    }
}
