//! Finds a cause by changing one thing, and trying again.

use crate::judge::attempt::Attempt;
use crate::judge::compile::{Build, Submission};
use crate::judge::error::Error;
use crate::judge::source::{blank, regex};
use crate::judge::verdict::{Outcome, Verdict};

const LEFT_OVER: &str = "this case passes when it runs alone, so a value is left from the case before. \
    LeetCode runs all cases in one process: reset each global or static variable in the function";

/// On LeetCode, runs the failed case in a process of its own. Gives the `failure` with only what
/// that case printed, and a hint if the earlier cases caused it.
pub fn rerun_alone(
    attempt: &Attempt,
    failure: &Outcome,
) -> Result<(Outcome, Option<String>), Error> {
    let program = &attempt.build.program;
    let has_shared_process = program.style.is_leetcode() && failure.verdict != Verdict::TimeLimit;
    let alone = if has_shared_process { attempt.retry(program, attempt.limits)? } else { None };
    let Some(alone) = alone else {
        return Ok((failure.clone(), None));
    };
    let is_first_case = attempt.outcomes[0].verdict != Verdict::Ok;
    let hint = (alone.verdict == Verdict::Ok && !is_first_case).then(|| LEFT_OVER.into());
    let shows_it = alone.verdict == failure.verdict || failure.verdict == Verdict::WrongAnswer;
    let output = if shows_it { alone.output } else { failure.output.clone() };
    Ok((Outcome { output, ..failure.clone() }, hint))
}

/// A hint if the failed case passes without lines such as `n = int(input())` and `print(solution(n))`. In the languages that are
/// compiled, those stand in a `main` that is never run.
pub fn blame_trial_lines(
    attempt: &Attempt,
    submission: &Submission,
) -> Result<Option<String>, Error> {
    let Some(name) = submission.function_name().filter(|_| submission.language().is_script) else {
        return Ok(None);
    };
    let code = &submission.source.code;
    let reads = submission.language().patterns.reads_input;
    let calls = regex(&format!(r"(?m)^(\S.*)?(\b{name}\(|{reads}).*"));
    let calls = calls
        .find_iter(&code.bare)
        .filter(|line| !regex(r"\b(def|function)\b|=>").is_match(line.as_str()));
    let mut text = code.text.clone();
    let mut lines = Vec::new();
    for call in calls.take(10) {
        text.replace_range(call.range(), &blank(call.as_str()));
        lines.push(code.line_at(call.start()).to_string());
    }
    let Some(without) = submission.with_text(&text).ok().filter(|_| !lines.is_empty()) else {
        return Ok(None);
    };
    let outcome = attempt.retry(&without.build()?.program, attempt.limits)?;
    Ok(outcome.is_some_and(|outcome| outcome.verdict == Verdict::Ok).then(|| {
        format!(
            "this case passes without line {}. The site calls `{name}` itself, and gives nothing on stdin. \
             It also runs each line outside a function, so delete those that try your answer out",
            lines.join(" and line ")
        )
    }))
}

/// Builds the code again if it has spaces that only look plain, with plain ones in their place.
/// Gives a hint that names the first, and that build.
pub fn build_with_plain_spaces(submission: &Submission) -> Result<Option<(String, Build)>, Error> {
    let name_of = |space| match space {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("no-break"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => Some("wide"),
        '\u{200b}' | '\u{feff}' => Some("zero-width"),
        _ => None,
    };
    let code = &submission.source.code;
    if code.language.takes_any_space {
        return Ok(None);
    }
    let first =
        code.bare.char_indices().find_map(|(offset, space)| Some((offset, space, name_of(space)?)));
    let Some((offset, space, name)) = first else {
        return Ok(None);
    };
    let hint = format!(
        "line {} has a {name} space (U+{:04X}), as text from a web page often has. Replace each with a plain space",
        code.line_at(offset),
        u32::from(space)
    );
    let plain = code.text.replace(|c| name_of(c).is_some(), " ");
    Ok(Some((hint, submission.with_text(&plain)?.build()?)))
}
