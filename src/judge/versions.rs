//! Tries an answer on the versions of its language that a site offers, and says what this machine lacks.

use super::answer::Answer;
use super::attempt::Attempt;
use super::code::regex;
use super::error::Error;
use super::judges::{Cure, Feature, Need, Version};
use super::toolchain;
use super::verdict::Verdict;

/// The attempt that came furthest. Also says why the real judge may give another verdict, and what to do.
///
/// No version is tried after an attempt that `is_hopeless`.
pub fn best_attempt<'a>(
    versions: &'static [Version],
    mut attempt: impl FnMut(&'static Version) -> Result<Attempt<'a>, Error>,
    is_hopeless: impl Fn(&Attempt) -> bool,
) -> Result<(Attempt<'a>, Option<String>), Error> {
    let (mut best, mut doubt) = (attempt(&versions[0])?, None);
    for version in &versions[1..] {
        if !could_cure(version, &best) || is_hopeless(&best) {
            continue;
        }
        match attempt(version) {
            Ok(next) if next.beats(&best) => best = next,
            Err(error) if version.tool.is_some() => {
                doubt = Some(format!(
                    "it may pass if you choose {} on the site, but we {}",
                    version.name,
                    cannot_try(&error)
                ));
            }
            // An error means that the compiler lacks this standard. A feature says when that matters.
            _ => {}
        }
    }
    let lacking = || {
        let Feature { name, remedy, .. } = lacking_feature(&best.answer, best.verdict())?;
        Some(format!("{} has {name}, and this machine does not; {remedy}", best.answer.judge.title))
    };
    let doubt = doubt.or_else(lacking);
    Ok((best, doubt))
}

fn cannot_try(error: &Error) -> String {
    match error {
        Error::BrokenTool { tool, variable, .. } => {
            format!("cannot run {tool}; repair it, or name another in {variable}")
        }
        _ => error.to_string(),
    }
}

/// Whether `version` might do better than an earlier attempt.
fn could_cure(version: &Version, attempt: &Attempt) -> bool {
    let may_cure = match (&version.cures, attempt.verdict()) {
        (_, Verdict::Ok) => false,
        (Cure::CompileError, verdict) => verdict == Verdict::CompileError,
        (Cure::TimeLimit, verdict) => verdict == Verdict::TimeLimit,
        (Cure::Code(sign), _) => regex(sign).is_match(&attempt.answer.source.code.uncommented),
    };
    may_cure
        && !version
            .tool
            .is_some_and(|tool| tool.find().is_ok_and(|path| path == attempt.answer.compiler))
}

/// Something that the site has and this machine lacks, if that may have changed the verdict.
fn lacking_feature(answer: &Answer, verdict: Verdict) -> Option<&'static Feature> {
    let matters = |feature: &&Feature| match feature.need {
        Need::ToPass => verdict == Verdict::Ok,
        Need::ByCode(sign) => {
            matches!(verdict, Verdict::CompileError | Verdict::RuntimeError)
                && regex(sign).is_match(&answer.source.code.uncommented)
        }
    };
    answer.rules().features.iter().filter(matters).find(|feature| !toolchain::has(answer, feature))
}
