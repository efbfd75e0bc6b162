//! Runs all the cases on one build of an answer.

use tempfile::TempDir;

use super::answer::Answer;
use super::case::Case;
use super::error::Error;
use super::limits::Limits;
use super::program::{Origin, Program};
use super::verdict::{self, Outcome, Verdict};
use super::{cleanup, toolchain};

/// Is told what is about to be done, in words.
pub type Progress<'a> = &'a mut dyn FnMut(&str);

/// How an answer did in one version of its language.
pub struct Attempt<'a> {
    pub answer: Answer<'a>,
    /// Where it is built.
    pub folder: TempDir,
    /// What the compiler said, if it failed.
    pub compile_error: Option<Vec<u8>>,
    pub outcomes: Vec<Outcome>,
}

impl<'a> Attempt<'a> {
    /// Fails if the tools are at fault.
    pub fn new(
        mut answer: Answer<'a>,
        cases: &[Case],
        limits: Limits,
        progress: Progress,
    ) -> Result<Self, Error> {
        let version = answer.version.name;
        let progress = &mut |step: &str| progress(format!("{step} {version}").trim_end());
        progress("compiling");
        for feature in answer.rules().features {
            if !feature.flags.is_empty() && toolchain::has(&answer, feature) {
                answer.add_flags(feature.flags);
            }
        }
        let folder = cleanup::scratch_folder()?;
        let compiled = answer.compile(folder.path())?;
        let program = answer.program(folder.path(), Origin::Outside);
        let outcomes =
            run_cases(&program, if compiled.succeeded { cases } else { &[] }, limits, progress);
        if !outcomes.iter().flatten().any(|outcome| outcome.verdict == Verdict::Ok) {
            toolchain::check(&answer, &[], "")?;
        }
        let compile_error = (!compiled.succeeded).then_some(compiled.said);
        Ok(Self { answer, folder, compile_error, outcomes: outcomes? })
    }

    /// That of the first failure.
    pub fn verdict(&self) -> Verdict {
        if self.compile_error.is_some() {
            Verdict::CompileError
        } else {
            first_verdict(&self.outcomes)
        }
    }

    /// Whether it came further than `other`.
    pub fn beats(&self, other: &Self) -> bool {
        let rank = |attempt: &Self| (attempt.compile_error.is_none(), passed(&attempt.outcomes));
        rank(self) > rank(other)
    }
}

pub fn passed(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Ok).count()
}

/// That of the first failure, if there is one.
pub fn first_verdict(outcomes: &[Outcome]) -> Verdict {
    let mut verdicts = outcomes.iter().map(|outcome| outcome.verdict);
    verdicts.find(|&verdict| verdict != Verdict::Ok).unwrap_or(Verdict::Ok)
}

/// Runs the cases in order. It goes on after a failure, unless that was a limit on time or memory.
pub fn run_cases(
    program: &Program,
    cases: &[Case],
    limits: Limits,
    progress: Progress,
) -> Result<Vec<Outcome>, Error> {
    let mut outcomes = Vec::<Outcome>::new();
    let met_a_limit =
        |outcome: &Outcome| matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    while outcomes.len() < cases.len() && !outcomes.last().is_some_and(met_a_limit) {
        let left = &cases[outcomes.len()..];
        progress(&format!("running {} ({} of {})", left[0].name, outcomes.len() + 1, cases.len()));
        let together = if program.style.is_leetcode() { left } else { &left[..1] };
        outcomes.extend(verdict::judge_together(program, together, limits)?);
    }
    Ok(outcomes)
}
