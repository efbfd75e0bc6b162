//! Turns a source file, as its author saved it, into the files to compile. Every line keeps its
//! number, so that a tool's message points into the author's file.

mod classes;
mod code;
mod go;
mod java;

use std::ops::Range;

pub use code::{Code, blank, regex};

use crate::judge::error::Error;
use crate::judge::languages::{Language, LanguageId, Signature};
use crate::judge::problems::{Problem, Style};

/// An answer, ready to be written to a build folder.
#[derive(Clone)]
pub struct Source {
    /// What the author would submit.
    pub code: Code,
    /// Names and contents of the files to compile.
    pub files: Vec<(&'static str, String)>,
    /// How `files` differ from what the author saved.
    pub changes: Changes,
}

impl Source {
    /// Makes the files to build from an answer's text. Fails if that is plainly not an answer for
    /// this site.
    pub fn new(text: &str, language: &'static Language, problem: &Problem) -> Result<Self, Error> {
        let rules = problem.rules_for(language.id);
        let driver = &language.driver;
        let text = if problem.style.is_leetcode() { marked_region(text) } else { text.into() };
        let code = Code::new(rewritten(&text, language.rewrites), language);
        let support = language.support.iter().chain(rules.files);
        let mut files: Vec<_> = support.map(|&(name, text)| (name, text.to_owned())).collect();
        if let Some((name, generate)) = language.generated {
            files.push((name, generate()));
        }
        let mut changes = Changes { prefix: rules.prefix.into(), ..Changes::default() };

        match language.id {
            LanguageId::Java => java::prepare(&code, problem, &mut changes),
            LanguageId::Go => go::prepare(&code, problem, &mut changes),
            _ => {}
        }
        let mut rewrites = rules.rewrites.to_vec();
        if let Style::Function(signature) = problem.style {
            let callee = callee(&code, problem, signature, &mut changes)?;
            let returns_boards = if signature == Signature::SolveNQueens { "1" } else { "0" };
            let fill = |text: &str| {
                text.replace("RETURNS_BOARDS", returns_boards).replace("FUNCTION", &callee)
            };
            files.push((driver.file, fill(driver.text)));
            changes.last_line = fill(driver.last_line);
            rewrites.extend(driver.rewrites);
        }
        files.push((language.file, rewritten(&changes.apply(&code.text), &rewrites)));
        Ok(Self { code, files, changes })
    }
}

/// The expression by which the driver calls the answer's function.
fn callee(
    code: &Code,
    problem: &Problem,
    signature: Signature,
    changes: &mut Changes,
) -> Result<String, Error> {
    let language = code.language;
    let name = language.function_name(signature);
    let definition = code.function(name).ok_or_else(|| match code.misspelling_of(name) {
        Some(found) => Error::MisspeltFunction { found: found.into(), name },
        None => Error::NoFunction { name, problem: problem.title },
    })?;
    let Some(call) = language.method_call(signature) else {
        return Ok(name.into());
    };
    let nesting = classes::find(code, Some(classes::SOLUTION), definition, problem, changes);
    let keyword = language.driver.class_keyword;
    let class = nesting.last().ok_or(Error::NoClass { name, problem: problem.title, keyword })?;
    let call = call.replace("{object}", &classes::new_object(&nesting));
    Ok(call.replace("{class}", &class.name).replace("{name}", name))
}

fn rewritten(text: &str, rewrites: &[(&str, &str)]) -> String {
    let rewrite = |text: String, &(pattern, new): &_| regex(pattern).replace_all(&text, new).into();
    rewrites.iter().fold(text.into(), rewrite)
}

/// The part of a file that LeetCode's editor plugins submit: the lines between two comments. A file
/// without those comments stays whole.
pub fn marked_region(text: &str) -> String {
    let start = r"(leetcode submit region begin|@lc code=(start|begin)).*\n";
    let end = r"^.*(leetcode submit region end|@lc code=end)";
    let found = regex(&format!(r"(?m){start}(?<region>(?s:.*?)){end}")).captures(text);
    match found.and_then(|found| found.name("region")) {
        Some(region) => blank(&text[..region.start()]) + region.as_str(),
        None => text.into(),
    }
}

/// What must change before the file builds here. Each offset is into the file as it was saved, so the order of the changes does not matter.
#[derive(Clone, Default)]
pub struct Changes {
    blanked: Vec<Range<usize>>,
    /// Code that goes before the answer on its first line, so that the line numbers do not change.
    prefix: String,
    /// Code that goes on a line after the answer.
    pub last_line: String,
    /// The Java class that has `main`.
    pub main_class: String,
    /// The edits without which the site refuses the file.
    pub edits: Vec<String>,
    /// The edits that the site may need, by its users' reports.
    pub notes: Vec<String>,
}

/// The `package` line of a file.
struct Package {
    name: String,
    line: usize,
}

impl Changes {
    /// Blanks the file's `package` line, if it has one.
    fn remove_package(&mut self, code: &Code, problem: &Problem) -> Option<Package> {
        let clause = regex(r"\bpackage\s+([^;\s]+)[ \t]*;?").captures(&code.bare)?;
        let line = code.line_at(code::span(&clause).start);
        if problem.style != Style::Stdin {
            let advice = "leave it out as you paste";
            self.notes.push(format!(
                "{} may refuse the `package` on line {line}; {advice}",
                problem.title
            ));
        }
        self.blanked.push(code::span(&clause));
        Some(Package { name: clause[1].into(), line })
    }

    fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for range in &self.blanked {
            text.replace_range(range.clone(), &blank(&text[range.clone()]));
        }
        format!("{}{}\n{}", self.prefix, text.trim_end(), self.last_line)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::judge::problems::named;

    #[test]
    #[rustfmt::skip]
    fn a_file_needs_an_edit_only_where_its_site_refuses_it() {
        const MAIN: &str = "{ public static void main(String[] a) {} }";
        for (problem, file, text, edit) in [
            ("baekjoon", "a.java", format!("final public strictfp class Main {MAIN}"), ""),
            ("baekjoon", "a.java", format!("public class B9663 {MAIN}"), "found `B9663`; the site calls `Main`"),
            ("baekjoon", "a.java", format!("class Main {MAIN} public class B {{}}"), "delete its `public`"),
            ("luogu", "a.java", format!("\npackage a;\nclass Main {MAIN}"), "in a package; delete line 2"),
            ("kattis", "a.java", format!("package a;\npublic class Queens {MAIN}"), ""),
            ("baekjoon", "a.go", "package boj".into(), "`package main`"),
            ("baekjoon", "a.go", "package main".into(), ""),
            ("programmers", "a.java", "class A { class Solution { int solution(int n) {} } }".into(), "inside `A`"),
            ("programmers", "a.cs", "class Soluton { int solution(int n) => 4; }".into(), "found `Soluton`"),
            ("programmers", "a.c", "int solution(int n) {} int main() {}".into(), ""),
            ("leetcode", "a.py", "class A: pass\nclass Q:\n def totalNQueens(self, n): pass".into(), "found `Q`"),
        ] {
            let language = Language::of(Path::new(file)).unwrap();
            let edits = Source::new(&text, language, named(problem).unwrap()).unwrap().changes.edits.concat();
            assert!(edits.contains(edit) && edits.is_empty() == edit.is_empty(), "{text}: {edits}");
        }
    }
}
