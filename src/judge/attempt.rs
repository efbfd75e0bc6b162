//! Runs the cases on an answer, in each version of its language that is worth trying.

use std::slice;
use std::time::{Duration, Instant};

use super::cases::Case;
use super::compile::{Build, Submission};
use super::error::Error;
use super::growth;
use super::problems::{Problem, RetryOn, Version};
use super::run::{Limits, Program};
use super::source::regex;
use super::verdict::{self, Outcome, Verdict};

/// Called with a short description of each step, before it starts.
pub type Progress<'a> = &'a mut dyn FnMut(&str);

/// How one build of an answer did, up to its first failure.
pub struct Attempt {
    /// The source file that was built. `None` if the answer is an executable.
    pub submission: Option<Submission>,
    pub build: Build,
    pub limits: Limits,
    pub outcomes: Vec<Outcome>,
    /// Says which other version of the language might pass, if this machine cannot run that version.
    pub untried: Option<String>,
    /// When the cases after the first failure must end.
    deadline: Option<Instant>,
}

impl Attempt {
    /// The outcome of the first case that failed.
    pub fn failure(&self) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.verdict != Verdict::Ok)
    }

    /// The verdict on the whole answer, which is that of its first failure.
    pub fn verdict(&self) -> Verdict {
        if self.build.compile_error.is_some() {
            return Verdict::CompileError;
        }
        self.failure().map_or(Verdict::Ok, |failure| failure.verdict)
    }

    /// Goes on with `cases` after a failure, until the deadline or a limit on time or memory.
    pub fn run_later_cases(&self, cases: &[Case]) -> Result<Vec<Outcome>, Error> {
        let mut later = Vec::new();
        while let left @ [_, ..] = &cases[self.outcomes.len() + later.len()..]
            && self.deadline.is_some_and(|deadline| Instant::now() < deadline)
            && !later.last().or(self.outcomes.last()).is_some_and(is_over_a_limit)
        {
            later.extend(
                self.run_next(left, &mut self.deadline.clone())?.into_iter().map(without_messages),
            );
        }
        Ok(later)
    }

    /// Runs a program on the case that failed, as an experiment. `None` if that would delay the report.
    pub fn retry(&self, program: &Program, limits: Limits) -> Result<Option<Outcome>, Error> {
        let Some(failure) = self.failure() else {
            return Ok(None);
        };
        let mut deadline = self.deadline.max(Some(Instant::now() + Duration::from_secs(1)));
        let case = slice::from_ref(&failure.case);
        Ok(verdict::judge_together(program, case, limits, &mut deadline)?.pop())
    }

    /// Starts one process, on as many of `cases` as the site would give it.
    fn run_next(
        &self,
        cases: &[Case],
        deadline: &mut Option<Instant>,
    ) -> Result<Vec<Outcome>, Error> {
        let program = &self.build.program;
        let together = if program.style.is_leetcode() { cases } else { &cases[..1] };
        verdict::judge_together(program, together, self.limits, deadline)
    }

    /// The greater of two ranks belongs to the attempt that came further.
    fn rank(&self) -> (bool, usize) {
        (self.build.compile_error.is_none(), verdict::passed(&self.outcomes))
    }
}

fn is_over_a_limit(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// Only the first failure's messages are shown. To keep all the others would make the judge itself large.
fn without_messages(mut outcome: Outcome) -> Outcome {
    (outcome.output.stdout, outcome.output.stderr) = Default::default();
    outcome
}

/// Makes attempts at the same cases.
pub struct Runner<'a> {
    pub problem: &'a Problem,
    pub cases: &'a [Case],
    /// The limit from `--time-limit`, which replaces the site's.
    pub time_limit: Option<Duration>,
    pub progress: Progress<'a>,
}

impl Runner<'_> {
    /// Makes the one attempt of a program that needs no build.
    pub fn executable(&mut self, program: Program) -> Result<Attempt, Error> {
        self.run(Build { program, compile_error: None }, None)
    }

    /// The attempt that came furthest, of those in the versions that the site offers.
    pub fn source(&mut self, usual: Submission) -> Result<Attempt, Error> {
        let usual = &usual.with_site_compiler();
        let mut best = self.build_and_run(usual.clone())?;
        let mut untried = None;
        for version in usual.rules().versions.iter().filter(|it| it.name != usual.version.name) {
            if !is_worth_trying(version, usual, &best, self.cases) {
                continue;
            }
            match usual.in_version(version).and_then(|other| self.build_and_run(other)) {
                Ok(next) if next.rank() > best.rank() => best = next,
                Err(error) if version.tool.is_some() => untried = Some(cannot_try(version, &error)),
                // An error means that the compiler lacks this standard. A feature says when that matters.
                _ => {}
            }
        }
        Ok(Attempt { untried, ..best })
    }

    /// Builds one version of the answer and runs it. Fails if the compiler or the runtime is at
    /// fault.
    fn build_and_run(&mut self, mut submission: Submission) -> Result<Attempt, Error> {
        (self.progress)(&format!("compiling {}", submission.version.name));
        for feature in submission.rules().features {
            if !feature.flags.is_empty() && submission.has(feature) {
                submission.add_flags(feature.flags);
            }
        }
        let attempt = self.run(submission.build()?, Some(submission.clone()));
        if !attempt.as_ref().is_ok_and(|attempt| attempt.outcomes.iter().any(shows_working_tools)) {
            submission.check_tools(&[], "")?;
        }
        attempt
    }

    /// Runs the cases in order, up to the first failure.
    fn run(&mut self, build: Build, submission: Option<Submission>) -> Result<Attempt, Error> {
        let written_in = submission.as_ref().map(|it| (it.language(), it.version));
        let limits = Limits::of(self.problem, written_in, self.time_limit);
        let version = written_in.map_or("", |(_, version)| version.name);
        let mut attempt = Attempt {
            submission,
            build,
            limits,
            outcomes: Vec::new(),
            untried: None,
            deadline: None,
        };
        while let left @ [next, ..] = &self.cases[attempt.outcomes.len()..]
            && attempt.verdict() == Verdict::Ok
        {
            let place = format!("{} of {}", attempt.outcomes.len() + 1, self.cases.len());
            (self.progress)(&format!("running {} ({place}) {version}", next.name));
            let mut deadline = None;
            for outcome in attempt.run_next(left, &mut deadline)? {
                let has_passed = outcome.verdict == Verdict::Ok;
                attempt.outcomes.push(if has_passed { without_messages(outcome) } else { outcome });
            }
            attempt.deadline = deadline;
        }
        Ok(attempt)
    }
}

/// Whether the program passed, or at least ran to its end and gave a number.
fn shows_working_tools(outcome: &Outcome) -> bool {
    let actual = String::from_utf8_lossy(outcome.actual.as_deref().unwrap_or_default());
    let has_number =
        actual.split_whitespace().last().is_some_and(|word| word.parse::<i64>().is_ok());
    outcome.verdict == Verdict::Ok || (outcome.verdict == Verdict::WrongAnswer && has_number)
}

/// Whether `version` might do better than the best attempt so far.
fn is_worth_trying(version: &Version, usual: &Submission, best: &Attempt, cases: &[Case]) -> bool {
    let may_help = match (&version.retry_on, best.verdict()) {
        (_, Verdict::Ok) => false,
        (RetryOn::CompileError, verdict) => verdict == Verdict::CompileError,
        (RetryOn::TimeLimit, verdict) => verdict == Verdict::TimeLimit,
        (RetryOn::Code(sign), _) => regex(sign).is_match(&usual.source.code.uncommented),
    };
    may_help && !growth::is_hopeless(&best.outcomes, cases)
}

fn cannot_try(version: &Version, error: &Error) -> String {
    let cause = match error {
        Error::BrokenTool { tool, variable, .. } => {
            format!("cannot run {tool}; repair it, or name another in {variable}")
        }
        _ => error.to_string(),
    };
    format!("it may pass if you choose {} on the site, but we {cause}", version.name)
}
