//! Judges one file on all its cases.

use std::path::Path;
use std::time::Duration;

use crate::judge::answer::Answer;
use crate::judge::case::Case;
use crate::judge::code::{self, Code};
use crate::judge::judges::{Judge, PROGRAMMERS, Signature, Style};
use crate::judge::languages::Language;
use crate::judge::layout::shown;
use crate::judge::program::{Origin, Program};
use crate::judge::verdict::{self, Outcome, Verdict};
use crate::judge::{Error, cleanup};

use crate::judge::explain::{self, Failed};
use crate::judge::failure::Failure;
use crate::judge::path_clues::PathClues;
use crate::judge::suite::Suite;
use crate::judge::{choice, toolchain};

/// What the command line asks for.
pub struct Grader {
    pub suite: Suite,
    pub judge: Option<&'static Judge>,
    pub time_limit: Option<Duration>,
}

/// What happens while a file is judged.
pub enum Event<'a> {
    /// Why the file goes to its judge.
    Chosen(String),
    Note(String),
    /// The cases that are about to run.
    Cases(&'a [Case]),
    Verdict {
        name: &'a str,
        verdict: Verdict,
        time: Duration,
    },
    /// This many `cases` are not run, because they are larger than `n`, which ran out of time.
    TooLarge {
        cases: usize,
        n: u32,
    },
}

/// How a file did.
pub struct Grade {
    pub judge: &'static Judge,
    /// That of the first failure.
    pub verdict: Verdict,
    pub passed: usize,
    pub cases: usize,
    pub slowest: Option<(String, Duration)>,
    /// Shows and explains the first failure. It is empty if there is no more to say than the verdict.
    pub details: String,
}

type Listener<'a> = &'a mut dyn FnMut(Event);

impl Grader {
    pub fn grade(&self, file: &Path, tell: Listener) -> Result<Grade, Failure> {
        if !file.metadata().map_err(Error::reading(file))?.is_file() {
            return Err(Error::NotAFile(file.into()).into());
        }
        match Language::of(file) {
            Some(language) => self.grade_source(file, language, tell),
            None => self.grade_executable(file, tell),
        }
    }

    fn grade_executable(&self, file: &Path, tell: Listener) -> Result<Grade, Failure> {
        let judge = self.judge.unwrap_or(&PROGRAMMERS);
        let cases = self.cases(judge, Style::Stdin, tell)?;
        let program = Program::outside(file).map_err(|error| match error {
            Error::NotExecutable(_) => Failure::UnknownLanguage(error),
            _ => error.into(),
        })?;
        if program.copy_of_script.is_some() {
            tell(Event::Note(
                "a clean copy is run; to start the script yourself, save it with LF and no byte-order mark"
                    .into(),
            ));
        }
        let (program, time_limit) =
            (program.for_judge(judge), self.time_limit.unwrap_or(judge.time_limit));
        let outcomes = run_cases(&program, &cases, time_limit, tell)?;
        let failed = Failed { program: &program, answer: None, time_limit };
        Ok(Grade::new(judge, &cases, &outcomes, failed.details(&outcomes)?))
    }

    fn grade_source(
        &self,
        file: &Path,
        language: &'static Language,
        tell: Listener,
    ) -> Result<Grade, Failure> {
        let text = code::read(file)?;
        let judge = match self.judge {
            Some(judge) => judge,
            None => choose(file, &choice::submitted(&text, language), tell)?,
        };
        let cases = self.cases(judge, judge.style, tell)?;
        let mut answer = Answer::new(file, &text, language, judge)?;
        let mut notes = answer.source.notes.clone();
        if judge.style.is_leetcode() {
            notes.extend(toolchain::add_leetcode_flags(&mut answer)?);
        }
        notes.into_iter().for_each(|note| tell(Event::Note(note)));

        let scratch = cleanup::scratch_folder()?;
        let folder = scratch.path();
        let compiled = answer.compile(folder)?;
        if !compiled.succeeded {
            toolchain::check(&answer, &[])?;
            let verdict = Verdict::CompileError;
            tell(Event::Verdict { name: &shown(file), verdict, time: compiled.time });
            let details = answer.saved_as(folder).section("compiler", &compiled.said)
                + &explain::compile_error(&answer);
            return Ok(Grade { verdict, ..Grade::new(judge, &cases, &[], details) });
        }
        if judge.style == Style::Function(Signature::Solution) {
            toolchain::too_new(&answer, folder)?
                .into_iter()
                .for_each(|note| tell(Event::Note(note)));
        }

        let program = answer.program(folder, Origin::Outside);
        let time_limit = self.time_limit.unwrap_or(judge.time_limit_for(Some(language.id)));
        let outcomes = run_cases(&program, &cases, time_limit, tell);
        if !outcomes.iter().flatten().any(|outcome| outcome.verdict == Verdict::Ok) {
            toolchain::check(&answer, &[])?;
        }
        let outcomes = outcomes?;
        let failed = Failed { program: &program, answer: Some(&answer), time_limit };
        Ok(Grade::new(judge, &cases, &outcomes, failed.details(&outcomes)?))
    }

    fn cases(&self, judge: &Judge, style: Style, tell: Listener) -> Result<Vec<Case>, Failure> {
        let selection = self.suite.select(judge, style);
        if selection.left_out > 0 {
            let (least, most) = (judge.sizes.start(), judge.sizes.end());
            tell(Event::Note(format!(
                "{} of your cases left out: {} gives only an N from {least} to {most}",
                selection.left_out, judge.title
            )));
        }
        if selection.cases.is_empty() {
            return Err(Failure::NoCase(judge.title));
        }
        Ok(selection.cases)
    }
}

fn choose(file: &Path, code: &Code, tell: Listener) -> Result<&'static Judge, Failure> {
    let choice =
        choice::choose(code, &PathClues::of(file)).ok_or(Failure::UnknownJudge(file.into()))?;
    if let Some(reason) = choice.reason {
        tell(Event::Chosen(format!("judged as {}, because {reason}", choice.judge.title)));
    }
    Ok(choice.judge)
}

/// Runs the cases in order, and goes on after a failure.
fn run_cases(
    program: &Program,
    cases: &[Case],
    time_limit: Duration,
    tell: Listener,
) -> Result<Vec<Outcome>, Error> {
    tell(Event::Cases(cases));
    let (mut outcomes, mut too_slow) = (Vec::<Outcome>::new(), None);
    loop {
        let left = &cases[outcomes.len()..];
        let worth_running =
            left.iter().take_while(|case| too_slow.is_none() || case.n <= too_slow).count();
        if worth_running == 0 {
            if let Some(n) = too_slow.filter(|_| !left.is_empty()) {
                tell(Event::TooLarge { cases: left.len(), n });
            }
            return Ok(outcomes);
        }
        let together = if program.style.is_leetcode() { worth_running } else { 1 };
        for outcome in verdict::judge_together(program, &left[..together], time_limit)? {
            tell(Event::Verdict {
                name: &outcome.case.name,
                verdict: outcome.verdict,
                time: outcome.time,
            });
            if outcome.verdict == Verdict::TimeLimit {
                too_slow = outcome.case.n;
            }
            outcomes.push(outcome);
        }
    }
}

impl Grade {
    fn new(judge: &'static Judge, cases: &[Case], outcomes: &[Outcome], details: String) -> Self {
        let verdicts = || outcomes.iter().map(|outcome| outcome.verdict);
        let slowest = outcomes.iter().max_by_key(|outcome| outcome.time);
        Self {
            judge,
            verdict: verdicts().find(|&verdict| verdict != Verdict::Ok).unwrap_or(Verdict::Ok),
            passed: verdicts().filter(|&verdict| verdict == Verdict::Ok).count(),
            cases: cases.len(),
            slowest: slowest.map(|outcome| (outcome.case.name.clone(), outcome.time)),
            details,
        }
    }
}
