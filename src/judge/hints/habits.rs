//! Habits that work on the author's machine, but not on a site.

use crate::judge::compile::Submission;
use crate::judge::problems::Style;
use crate::judge::source::{Code, regex};
use crate::judge::verdict::{Outcome, Verdict};

/// The habit that explains a failure, if any.
pub fn find(submission: &Submission, failure: &Outcome) -> Option<String> {
    // Only C and C++ fail to open a file in silence, and let a program go on to a wrong answer.
    let is_silent = failure.actual.as_ref().is_none_or(|actual| actual.trim_ascii().is_empty());
    let reopens = || regex(r"\b(freopen|ifstream)").is_match(&submission.source.code.bare);
    (opens_a_file(submission).filter(|_| is_silent || reopens()))
        .or_else(|| reads_nothing(submission, failure))
        .or_else(|| prints_its_result(submission, failure))
}

/// Names the first line that opens a file by name, unless the site would skip that line.
fn opens_a_file(submission: &Submission) -> Option<String> {
    let code = &submission.source.code;
    let opener = concat!(
        r"\b(f?open|freopen|freopen_s|[io]?fstream\s+\w+|Open|Create|ReadFile|readFileSync|createReadStream",
        r"|File|File\w*(Stream|Reader|Writer)|Stream(Reader|Writer)|ReadAll\w+|read_to_string)\s*\(",
    );
    // The name is in the call itself, or else it has a usual ending and the call gets it from a variable.
    let in_call = format!(r#"{opener}[^"'`\n)]*["'`](?<name>[^"'`\n]*[./][^"'`\n]*)["'`]"#);
    let anywhere = r#"["'`](?<name>[^"'`\n]*\.(txt|in|out))["'`]"#;
    if !regex(opener).is_match(&code.bare) {
        return None;
    }
    let name = [&in_call, anywhere].into_iter().find_map(|pattern| {
        let pattern = regex(pattern);
        let names = pattern.captures_iter(&code.uncommented).filter_map(|it| it.name("name"));
        names.take(20).find(|it| !it.as_str().contains("dev/std") && !is_guarded(code, it.start()))
    })?;
    Some(format!(
        "line {} opens the file `{}`, but the site has no files: read stdin and write to stdout",
        code.line_at(name.start()),
        name.as_str().escape_debug()
    ))
}

/// Whether the code at `offset` seems to run only on the author's machine.
fn is_guarded(code: &Code, offset: usize) -> bool {
    if code.language.has_preprocessor {
        return code.is_conditional(offset);
    }
    regex(r"ONLINE_JUDGE|\bplatform\b|BOJ|dev/stdin|(?i:exists)").is_match(&code.uncommented)
}

/// A hint for a program that reads no input, such as one with a fixed N or with only a function.
fn reads_nothing(submission: &Submission, failure: &Outcome) -> Option<String> {
    let is_cause =
        submission.problem.style == Style::Stdin && failure.verdict == Verdict::WrongAnswer;
    (is_cause && !submission.source.code.reads_input()).then(|| {
        let site = submission.problem.title;
        format!("the program seems to read no input, but {site} gives it on stdin")
    })
}

/// A hint for a function that ran, and printed what it should have returned.
fn prints_its_result(submission: &Submission, failure: &Outcome) -> Option<String> {
    let name = submission.function_name()?;
    let printed = String::from_utf8_lossy(&failure.output.stdout);
    let expected = failure.expected.trim();
    let returned = failure.actual.as_deref().map(<[u8]>::trim_ascii);
    let returned_nothing = matches!(returned, Some(b"None" | b"undefined" | b"null" | b"()"));
    let printed_the_count = printed.split_whitespace().last() == Some(expected);
    match (returned_nothing, printed_the_count) {
        (true, true) => Some(must_return(name, "prints the count, but returns nothing")),
        (true, false) => Some(must_return(name, "returns nothing")),
        _ if printed.trim() == expected => {
            Some(must_return(name, "prints the count, but does not return it"))
        }
        _ => None,
    }
}

/// A hint for a function that does not compile, because it is declared without a result.
pub fn returns_nothing(submission: &Submission) -> Option<String> {
    let code = &submission.source.code;
    let name = submission.function_name()?;
    let without_result = regex(&format!(r"\bvoid\s+{name}\s*\(|\bfunc\s+{name}\([^)]*\)\s*\{{"));
    without_result.is_match(&code.bare).then(|| must_return(name, "returns nothing"))
}

fn must_return(name: &str, fault: &str) -> String {
    format!("`{name}` {fault}. The site takes what it returns, and ignores what it prints")
}
