//! Judges one file: what the real judge would say of it, or why we cannot tell.

use std::path::Path;
use std::time::Duration;

use super::answer::Answer;
use super::attempt::{self, Attempt, Progress};
use super::code::{self, Code};
use super::error::Error;
use super::finding::{self, Choice};
use super::hints::{self, Explanation, Failed};
use super::judges::{Judge, Style};
use super::languages::{self, Language};
use super::program::{Origin, Program};
use super::suite::{Selection, Suite};
use super::verdict::{Outcome, Verdict};
use super::{toolchain, versions};

/// What the command line asks for.
pub struct Grader {
    pub suite: Suite,
    pub judge: Option<&'static Judge>,
    pub time_limit: Option<Duration>,
    /// Whether a file passes that the site takes only after an edit, such as a new name for its class.
    pub allows_edits: bool,
}

/// How a file did.
pub struct Grade {
    pub choice: Choice,
    /// That of the first failure.
    pub verdict: Verdict,
    /// Why the real judge may say otherwise, and what to do. The file then counts as not judged.
    pub doubt: Option<String>,
    /// One for each case that was run.
    pub outcomes: Vec<Outcome>,
    pub cases: usize,
    /// What must be changed before the site takes the file. The cases ran with these changes made.
    pub edits: Vec<String>,
    pub notes: Vec<String>,
    pub explanation: Explanation,
}

impl Grade {
    fn new(
        choice: Choice,
        selection: Selection,
        outcomes: Vec<Outcome>,
        explanation: Explanation,
    ) -> Self {
        let (verdict, cases) = (attempt::first_verdict(&outcomes), selection.cases.len());
        Self {
            choice,
            verdict,
            doubt: None,
            outcomes,
            cases,
            edits: Vec::new(),
            notes: selection.notes,
            explanation,
        }
    }

    pub fn passed(&self) -> usize {
        attempt::passed(&self.outcomes)
    }
}

/// Why no case of a file could be tried.
pub struct Untried {
    /// `None` if no judge had been chosen yet.
    pub choice: Option<Choice>,
    pub error: Box<Error>,
}

impl From<Error> for Untried {
    fn from(error: Error) -> Self {
        Self { choice: None, error: error.into() }
    }
}

impl Grader {
    /// Chooses the judge of `file`, and runs that judge's cases.
    pub fn grade(&self, file: &Path, progress: Progress) -> Result<Grade, Untried> {
        if !file.metadata().map_err(Error::reading(file))?.is_file() {
            return Err(Error::NotAFile.into());
        }
        let (grade, choice) = if let Some(language) = Language::of(file) {
            let text = code::read(file)?;
            let code = finding::submitted(&text, language);
            if code.bare.trim().is_empty() {
                return Err(Error::NoCode.into());
            }
            let choice = self.choose(file, Some(&code))?;
            (self.grade_source(file, &text, language, choice.clone(), progress), choice)
        } else {
            let program = Program::outside(file).map_err(|error| match error {
                Error::NotExecutable(_) => Error::UnknownLanguage(languages::extensions()),
                _ => error,
            })?;
            let choice = self.choose(file, None)?;
            (self.grade_executable(program, choice.clone(), progress), choice)
        };
        let mut grade =
            grade.map_err(|error| Untried { choice: Some(choice), error: error.into() })?;
        let judge = grade.choice.judge;
        if grade.verdict == Verdict::TimeLimit
            && judge.is_limit_guessed
            && self.time_limit.is_none()
        {
            grade
                .notes
                .push(format!("the time limit of {} s is our guess", judge.time_limit.as_secs()));
        }
        Ok(grade)
    }

    fn choose(&self, file: &Path, code: Option<&Code>) -> Result<Choice, Error> {
        let given = self.judge.map(|judge| Ok(Choice { judge, reason: "--as says so".into() }));
        given.unwrap_or_else(|| finding::choose(file, code))
    }

    fn grade_executable(
        &self,
        program: Program,
        choice: Choice,
        progress: Progress,
    ) -> Result<Grade, Error> {
        let mut selection = self.suite.select(choice.judge, Style::Stdin)?;
        if program.copy_of_script.is_some() {
            let note = "a clean copy is run; to start the script yourself, save it with LF and no byte-order mark";
            selection.notes.push(note.into());
        }
        let (program, limits) =
            (program.for_judge(choice.judge), choice.judge.limits(None, self.time_limit));
        let outcomes = attempt::run_cases(&program, &selection.cases, limits, progress)?;
        let failed = Failed { program: &program, answer: None, limits };
        let explanation = hints::explain(&failed, &outcomes, &selection.cases)?;
        Ok(Grade::new(choice, selection, outcomes, explanation))
    }

    fn grade_source(
        &self,
        file: &Path,
        text: &str,
        language: &'static Language,
        choice: Choice,
        progress: Progress,
    ) -> Result<Grade, Error> {
        let judge = choice.judge;
        let mut selection = self.suite.select(judge, judge.style)?;
        let (cases, limits) = (&selection.cases, judge.limits(Some(language.id), self.time_limit));

        let offered = judge.rules_for(language.id).versions;
        let (best, doubt) = versions::best_attempt(
            offered,
            |version| {
                Attempt::new(
                    Answer::new(file, text, language, judge, version)?,
                    cases,
                    limits,
                    progress,
                )
            },
            |attempt| hints::is_hopelessly_slow(&attempt.outcomes, cases),
        )?;
        progress("checking the result");
        let (answer, folder) = (&best.answer, best.folder.path());
        let explanation = match &best.compile_error {
            Some(said) => hints::explain_compile_error(answer, folder, said)?,
            None => {
                selection.notes.extend(toolchain::too_new(answer, folder)?);
                let program = &answer.program(folder, Origin::Outside);
                hints::explain(
                    &Failed { program, answer: Some(answer), limits },
                    &best.outcomes,
                    cases,
                )?
            }
        };
        let (name, usual) = (answer.version.name, offered[0].name);
        if name != usual {
            selection.notes.push(format!("choose {name} on the site, since it fails as {usual}"));
        } else if best.verdict() == Verdict::Ok
            && offered[1..].iter().any(|other| other.tool.is_none())
        {
            selection.notes.push(format!("choose {name} on the site; no other standard was tried"));
        }
        selection.notes.extend(answer.source.notes.clone());

        // A file that the site refuses has failed, whatever else is in doubt.
        let edits = answer.source.edits.clone();
        let (verdict, doubt) = match best.verdict() {
            verdict if edits.is_empty() || self.allows_edits => (verdict, doubt),
            verdict if verdict == Verdict::Ok || doubt.is_some() => (Verdict::NeedsEdit, None),
            verdict => (verdict, None),
        };
        Ok(Grade {
            verdict,
            doubt,
            edits,
            ..Grade::new(choice, selection, best.outcomes, explanation)
        })
    }
}
