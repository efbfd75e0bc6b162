//! Works out which judge a source file is for.

use crate::judge::code::{Code, regex};
use crate::judge::judges::{Judge, LEETCODE, LEETCODE_51, PROGRAMMERS, Style};
use crate::judge::languages::Language;
use crate::judge::source::marked_region;

use crate::judge::path_clues::{Clue, PathClues};

pub struct Choice {
    pub judge: &'static Judge,
    /// Why this judge was chosen, unless it is the default.
    pub reason: Option<String>,
}

/// The part of a file that is submitted, since an editor plugin may keep other code around it.
pub fn submitted(text: &str, language: &'static Language) -> Code {
    Code::new(marked_region(text), language)
}

/// Tries the rules in the order of `docs/judges.md`.
pub fn choose(code: &Code, path: &PathClues) -> Option<Choice> {
    let default = || Choice { judge: &PROGRAMMERS, reason: None };
    let by_function = |judge: &'static Judge| Choice {
        judge,
        reason: function_name(code, judge).map(|name| format!("the file has `{name}`")),
    };
    let by_path = |clue: Clue| Choice {
        judge: clue.judge,
        reason: Some(format!("the path has `{}`", clue.word)),
    };
    // A function that is defined in an unusual way, or wrongly. Judging it will show which.
    let may_have = |judge: &&Judge| !code.reads_input() && has_function(code, judge);

    if defines_function(code, &PROGRAMMERS) && !code.reads_input() {
        return Some(default());
    }
    (leetcode_problem(code, path).map(by_function))
        .or_else(|| may_have(&&PROGRAMMERS).then(default))
        .or_else(|| [&LEETCODE, &LEETCODE_51].into_iter().find(may_have).map(by_function))
        .or_else(|| path.nearest().map(by_path))
        .or_else(|| has_function(code, &PROGRAMMERS).then(default))
}

/// The problem of LeetCode whose function the file defines.
pub fn leetcode_problem(code: &Code, path: &PathClues) -> Option<&'static Judge> {
    // Programs for other judges use the same names for their helpers.
    let is_stdin_judge = path.nearest().is_some_and(|clue| clue.judge.style == Style::Stdin);
    if is_stdin_judge && code.reads_input() && !code.bare.contains("Solution") {
        return None;
    }
    // An answer to 52 may count the boards of 51, so 52 wins unless the path says otherwise.
    let order =
        if path.has_number("51") { [&LEETCODE_51, &LEETCODE] } else { [&LEETCODE, &LEETCODE_51] };
    order.into_iter().find(|judge| defines_function(code, judge))
}

/// Whether the file clearly defines the judge's function, with N as the only argument that it needs.
/// A variable or a helper of the same name does not count.
pub fn defines_function(code: &Code, judge: &Judge) -> bool {
    let Some(name) = function_name(code, judge) else {
        return false;
    };
    let receiver = if judge.style.is_leetcode() { r"(\s*self\s*,)?" } else { "" };
    let only_n = r"[^,()]+(\)|,[^,()]+=)";
    let after_keyword = format!(r"\b(def|fn|func|function)\s+{name}\s*\({receiver}{only_n}");
    let assigned = format!(r"\b{name}\s*=\s*(function\b|lambda\b|(\([^)]*\)|\w+)\s*=>)");
    // In C, LeetCode 51 has two more arguments for the sizes.
    let typed = format!(r"\b{name}\s*\((\s*(const|final))?\s*(int|long)\s+\w+\s*(\)|,\s*int\s*\*)");
    regex(&format!("{after_keyword}|{assigned}|{typed}")).is_match(&code.bare)
}

/// Whether `judge` calls a function, and the file may have one of that name.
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
