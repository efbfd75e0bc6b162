//! Finds what an attempt's verdict does not say: the edits that the site needs, notes, and reasons for doubt.

use super::attempt::Attempt;
use super::compile::Submission;
use super::error::Error;
use super::excerpt::display_path;
use super::problems::{Feature, GCC, RequiredFor};
use super::run::{self, MEGABYTE};
use super::source::regex;
use super::verdict::{Outcome, Verdict};

/// All that is reported beside the verdict and the hints.
#[derive(Default)]
pub struct Review {
    /// What must be changed before the site takes the file. The cases ran with these changes made.
    pub edits: Vec<String>,
    pub notes: Vec<String>,
    /// Why the site may give another verdict, and what to do. The file then counts as not judged.
    pub doubt: Option<String>,
}

impl Review {
    /// Reviews an attempt. That may run the compiler again, on the answer and on small probes.
    pub fn of(attempt: &Attempt) -> Result<Self, Error> {
        let doubt = attempt.failure().and_then(fault_of_machine).or(attempt.untried.clone());
        let Some(submission) = &attempt.submission else {
            let mut review = Self { doubt, ..Self::default() };
            // Only the clean copy of a script has a folder.
            if attempt.build.program.folder.is_some() {
                let remedy = "to start the script yourself, save it with LF and no byte-order mark";
                review.notes.push(format!("a clean copy is run; {remedy}"));
            }
            return Ok(review);
        };
        let verdict = attempt.verdict();
        let mut edits = submission.source.changes.edits.clone();
        if verdict != Verdict::CompileError {
            edits.extend(declared_twice(submission)?);
        }
        let doubt = doubt.or_else(|| lacking_feature(submission, verdict));
        Ok(Self { edits, notes: notes(submission, verdict)?, doubt })
    }
}

/// An edit for each name that both the site and the answer declare. The compiler decides: the answer builds alone,
/// but not with the site's declaration added.
fn declared_twice(submission: &Submission) -> Result<Vec<String>, Error> {
    let code = &submission.source.code;
    let mut edits = Vec::new();
    for (name, declaration) in submission.rules().declares {
        let words = regex(&format!(r"\b{}\b", name.replace(' ', r"\s+")));
        let mut places = words.find_iter(&code.bare).take(20).map(|found| found.start());
        let Some(offset) = places.find(|&offset| code.is_top_level(offset)) else {
            continue;
        };
        let with_both = submission.with_text(&format!("{}\n{declaration}", code.text))?;
        if with_both.build()?.compile_error.is_some() {
            let (site, line) = (submission.problem.title, code.line_at(offset));
            edits.push(format!("{site} declares `{name}` itself; delete yours, on line {line}"));
        }
    }
    Ok(edits)
}

/// What the author should know before submitting the answer.
fn notes(chosen: &Submission, verdict: Verdict) -> Result<Vec<String>, Error> {
    let mut notes = Vec::new();
    if verdict != Verdict::CompileError
        && let Some(note) = chosen.too_new()?
    {
        notes.push(note);
    }
    let name = chosen.version.name;
    let has_standards = chosen.rules().versions[1..].iter().any(|other| other.tool.is_none());
    let usual = chosen.rules().versions[0].name;
    // A version with no name stands in for one that this machine lacks.
    if name != usual && !name.is_empty() {
        notes.push(format!("choose {name} on the site, since it fails as {usual}"));
    } else if verdict == Verdict::Ok && has_standards {
        notes.push(format!("choose {name} on the site; no other standard was tried"));
    }
    let site_has_gcc =
        chosen.rules().compiler.is_some_and(|it| it.feature.name == GCC.feature.name);
    if verdict == Verdict::Ok && site_has_gcc && !chosen.has(&GCC.feature) {
        let path = display_path(&chosen.compiler);
        notes.push(format!("it was built with Clang ({path}), but the site uses GCC"));
    }
    notes.extend(chosen.source.changes.notes.clone());
    Ok(notes)
}

/// Says how this machine, and not the answer, may have caused a failure.
fn fault_of_machine(failure: &Outcome) -> Option<String> {
    let stderr = String::from_utf8_lossy(&failure.output.stderr);
    // For a real fault of the answer, the sanitizer prints this line only once.
    if stderr.matches("AddressSanitizer:DEADLYSIGNAL").nth(9).is_some() {
        let fault =
            "AddressSanitizer cannot start on this kernel, and prints `DEADLYSIGNAL` for ever";
        return Some(format!("{fault}; install a newer compiler, or set vm.mmap_rnd_bits to 28"));
    }
    let ending = format!("{} {stderr}", failure.cause.as_ref()?);
    let overflowed = regex("SIGSEGV|stack.overflow|overflowed its stack").is_match(&ending);
    let megabytes = run::too_small_stack().filter(|_| overflowed)? / MEGABYTE;
    Some(format!(
        "it may need more stack than the {megabytes} MB that this machine allows; raise `ulimit -Hs`"
    ))
}

/// Names something that the site has and this machine lacks, if that may have changed the verdict.
fn lacking_feature(submission: &Submission, verdict: Verdict) -> Option<String> {
    let matters = |feature: &&Feature| match feature.required_for {
        RequiredFor::Pass => verdict == Verdict::Ok,
        RequiredFor::Compiling => verdict == Verdict::CompileError,
        RequiredFor::Nothing => false,
        RequiredFor::Code(sign) => {
            matches!(verdict, Verdict::CompileError | Verdict::RuntimeError)
                && regex(sign).is_match(&submission.source.code.uncommented)
        }
    };
    let compiler = submission.rules().compiler.map(|compiler| &compiler.feature);
    let mut features = compiler.into_iter().chain(submission.rules().features).filter(matters);
    let Feature { name, remedy, .. } = features.find(|feature| !submission.has(feature))?;
    Some(format!("{} has {name}, and this machine does not; {remedy}", submission.problem.title))
}
