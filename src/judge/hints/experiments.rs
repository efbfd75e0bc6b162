//! Finds a cause by changing one thing, and trying again.

use tempfile::TempDir;

use crate::judge::answer::{Answer, Compiled};
use crate::judge::cleanup;
use crate::judge::code::{blank, regex};
use crate::judge::error::Error;
use crate::judge::judges::Style;
use crate::judge::languages::LanguageId;
use crate::judge::limits::Limits;
use crate::judge::program::{Origin, Program};
use crate::judge::verdict::{self, Outcome, Verdict};

const LEFT_OVER: &str = "this case passes when it runs alone, so a value is left from the case before. \
    LeetCode runs all cases in one process: reset each global or static variable in the function";

/// A program that may have failed some cases.
pub struct Failed<'a> {
    pub program: &'a Program,
    /// `None` for an executable.
    pub answer: Option<&'a Answer<'a>>,
    pub limits: Limits,
}

impl Failed<'_> {
    /// The failure with only what its own case printed, and a hint if the earlier cases caused it.
    pub(super) fn rerun_alone(
        &self,
        failure: &Outcome,
        is_first: bool,
    ) -> Result<(Outcome, Option<String>), Error> {
        if !self.program.style.is_leetcode() || failure.verdict == Verdict::TimeLimit {
            return Ok((failure.clone(), None));
        }
        let alone = verdict::judge(self.program, &failure.case, self.limits)?;
        let hint = (alone.verdict == Verdict::Ok && !is_first).then(|| LEFT_OVER.into());
        let shows_it = alone.verdict == failure.verdict || failure.verdict == Verdict::WrongAnswer;
        let output = if shows_it { alone.output } else { failure.output.clone() };
        Ok((Outcome { output, ..failure.clone() }, hint))
    }

    /// A hint if the case passes without the lines such as `print(solution(4))`. In the languages that are
    /// compiled, those stand in a `main` that is never run.
    pub(super) fn blame_trial_calls(&self, failure: &Outcome) -> Result<Option<String>, Error> {
        let is_script = |answer: &&Answer| {
            matches!(answer.language().id, LanguageId::Python | LanguageId::JavaScript)
        };
        let (Some(answer), Style::Function(signature)) =
            (self.answer.filter(is_script), self.program.style)
        else {
            return Ok(None);
        };
        let (code, name) = (&answer.source.code, answer.language().function_name(signature));
        let calls = regex(&format!(r"(?m)^(\S.*)?\b{name}\(.*"));
        let calls = calls
            .find_iter(&code.bare)
            .filter(|line| !regex(r"\b(def|function)\b|=>").is_match(line.as_str()));
        let (mut text, mut lines) = (code.text.clone(), Vec::new());
        for call in calls.take(10) {
            text.replace_range(call.range(), &blank(call.as_str()));
            lines.push(code.line_at(call.start()).to_string());
        }
        let Some(without) = answer.with_text(&text).ok().filter(|_| !lines.is_empty()) else {
            return Ok(None);
        };
        let folder = cleanup::scratch_folder()?;
        without.write_files(folder.path())?;
        let outcome = verdict::judge(
            &without.program(folder.path(), Origin::Outside),
            &failure.case,
            self.limits,
        )?;
        Ok((outcome.verdict == Verdict::Ok).then(|| {
            format!(
                "line {} calls `{name}`, and this case passes without that. The site runs such a line too, \
                 and what it leaves in a global variable stays there. Delete it",
                lines.join(" and line ")
            )
        }))
    }
}

/// If the code has spaces that only look plain: a hint, and what the compiler does without them.
pub fn compile_with_plain_spaces(
    answer: &Answer,
) -> Result<Option<(String, TempDir, Compiled)>, Error> {
    let name_of = |space| match space {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("no-break"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => Some("wide"),
        '\u{200b}' | '\u{feff}' => Some("zero-width"),
        _ => None,
    };
    let code = &answer.source.code;
    // These two languages take such spaces.
    let minds = !matches!(code.language.id, LanguageId::CSharp | LanguageId::JavaScript);
    let first =
        code.bare.char_indices().find_map(|(offset, space)| Some((offset, space, name_of(space)?)));
    let Some((offset, space, name)) = first.filter(|_| minds) else {
        return Ok(None);
    };
    let hint = format!(
        "line {} has a {name} space (U+{:04X}), as text from a web page often has. Replace each with a plain space",
        code.line_at(offset),
        u32::from(space)
    );
    let folder = cleanup::scratch_folder()?;
    let compiled = answer
        .with_text(&code.text.replace(|c| name_of(c).is_some(), " "))?
        .compile(folder.path())?;
    Ok(Some((hint, folder, compiled)))
}
