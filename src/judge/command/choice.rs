//! Works out which judge a source file is for.

use nqueens::judge::code::{Code, regex};
use nqueens::judge::judges::{Judge, LEETCODE, LEETCODE_51, PROGRAMMERS, Style};

use crate::path_clues::PathClues;

pub struct Choice {
    pub judge: &'static Judge,
    /// What pointed to it, unless it is the default.
    pub reason: Option<String>,
}

/// Tries the rules in the order of `docs/judges.md`.
pub fn choose(code: &Code, path: &PathClues) -> Option<Choice> {
    let default =
        || has_function(code, &PROGRAMMERS).then_some(Choice { judge: &PROGRAMMERS, reason: None });
    let by_function = |judge: &'static Judge| Choice {
        judge,
        reason: function_name(code, judge).map(|name| format!("the file has `{name}`")),
    };
    let by_path = || {
        let clue = path.nearest()?;
        Some(Choice { judge: clue.judge, reason: Some(format!("the path has `{}`", clue.word)) })
    };
    // Judging it says what is wrong with the function.
    let by_name_alone =
        || [&LEETCODE, &LEETCODE_51].into_iter().find(|judge| has_function(code, judge));

    (default().filter(|_| !code.reads_input()))
        .or_else(|| leetcode_problem(code, path).map(by_function))
        .or_else(|| by_name_alone().filter(|_| !code.reads_input()).map(by_function))
        .or_else(by_path)
        .or_else(default)
}

/// The problem whose function the file defines as LeetCode calls it. A helper of the same name in a
/// program for another judge usually takes other arguments.
pub fn leetcode_problem(code: &Code, path: &PathClues) -> Option<&'static Judge> {
    let is_defined = |judge: &&Judge| {
        let name = function_name(code, judge).unwrap_or_default();
        let after_keyword =
            format!(r"\b(def|fn|func|function)\s+{name}\s*\((\s*self\s*,)?[^,()]+\)");
        let assigned = format!(r"\b{name}\s*=\s*(function\s*\w*\s*)?\(?[^,()]+(\)|=>)");
        let typed =
            format!(r"\b{name}\s*\((\s*(const|final))?\s*(int|long)\s+\w+\s*(\)|,\s*int\s*\*)");
        regex(&format!("{after_keyword}|{assigned}|{typed}")).is_match(&code.bare)
    };
    // An answer to 52 may count the boards of 51, so 52 wins unless the path says otherwise.
    let order =
        if path.has_number("51") { [&LEETCODE_51, &LEETCODE] } else { [&LEETCODE, &LEETCODE_51] };
    order.into_iter().find(is_defined)
}

/// Whether `judge` calls a function, and the file has one of that name.
pub fn has_function(code: &Code, judge: &Judge) -> bool {
    function_name(code, judge).and_then(|name| code.function(name)).is_some()
}

/// `None` if the judge calls no function.
pub fn function_name(code: &Code, judge: &Judge) -> Option<&'static str> {
    match judge.style {
        Style::Stdin => None,
        Style::Function(signature) => Some(code.language.function_name(signature)),
    }
}
