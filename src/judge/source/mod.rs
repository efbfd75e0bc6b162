//! Turns a source file, as its author saved it, into the files to compile. Every line keeps its
//! number, so that a tool's message points into the author's file.

mod classes;
mod packages;
mod trial_calls;

use std::path::Path;

use super::Error;
use super::code::{Code, blank, regex};
use super::judges::{Judge, Signature, Style};
use super::languages::{Language, LanguageId};

/// An answer, ready to be written to a build folder.
#[derive(Clone)]
pub struct Source {
    /// What the author would submit.
    pub code: Code,
    /// Names and contents of the files to compile. The answer comes first.
    pub files: Vec<(&'static str, String)>,
    /// For an interpreter: what is run in place of the answer, once that has passed its syntax check.
    pub to_run: Option<String>,
    /// The Java class that has `main`.
    pub main_class: String,
    /// What the author must change before submitting.
    pub notes: Vec<String>,
    /// The line that follows the answer's last, to call it.
    pub appended: String,
    /// What the judge imports for the answer.
    pub implied: &'static str,
}

impl Source {
    /// Fails if the file is plainly not an answer for this judge. `path` is only for the message.
    pub fn new(
        path: &Path,
        text: &str,
        language: &'static Language,
        judge: &Judge,
    ) -> Result<Self, Error> {
        let text = if judge.style.is_leetcode() { marked_region(text) } else { text.into() };
        let code = Code::new(rewritten(&text, language.rewrites), language);
        let support = language.support.iter().map(|&(name, text)| (name, text.to_owned()));
        let mut source = Self {
            files: [(language.file, code.text.clone())].into_iter().chain(support).collect(),
            code,
            to_run: None,
            main_class: String::new(),
            notes: Vec::new(),
            appended: String::new(),
            implied: if judge.style.is_leetcode() { language.driver.leetcode_imports } else { "" },
        };
        // These two steps use offsets in `code`, so they must come before anything is inserted.
        if language.id == LanguageId::Java {
            source.mend_java_classes(judge);
        }
        source.mend_package(judge);
        if let Style::Function(signature) = judge.style {
            source.add_driver(path, judge, signature)?;
        }
        Ok(source)
    }

    fn answer(&mut self) -> &mut String {
        &mut self.files[0].1
    }

    fn add_driver(
        &mut self,
        path: &Path,
        judge: &Judge,
        signature: Signature,
    ) -> Result<(), Error> {
        let language = self.code.language;
        let (driver, name) = (&language.driver, language.function_name(signature));
        let missing = || Error::NoFunction { path: path.into(), name, judge: judge.title };
        let definition = self.code.function(name).ok_or_else(missing)?;
        let callee = match language.method_call(signature) {
            None => name.into(),
            Some(call) => {
                let keyword = if language.id == LanguageId::Rust { "impl" } else { "class" };
                let missing =
                    || Error::NoClass { path: path.into(), name, judge: judge.title, keyword };
                let class = self.class_to_call(definition, judge).ok_or_else(missing)?;
                call.replace("{class}", &class).replace("{name}", name)
            }
        };
        let (implied, returns_boards) = (self.implied, signature == Signature::SolveNQueens);
        let fill = |text: &str| {
            let text = text.replace("RETURNS_BOARDS", if returns_boards { "1" } else { "0" });
            text.replace("IMPLIED", implied).replace("FUNCTION", &callee)
        };
        let [before, after] = driver.around.map(fill);
        let joined = |text: &str| {
            format!("{before}{}\n{after}", rewritten(text.trim_end(), driver.rewrites))
        };
        // In the other languages, a trial call stands in a `main` that is never run.
        if matches!(language.id, LanguageId::Python | LanguageId::JavaScript) {
            self.to_run = Some(joined(&self.without_trial_calls(name)));
        } else {
            *self.answer() = joined(self.answer());
        }
        self.files.push((driver.file, fill(driver.text)));
        self.appended = after;
        Ok(())
    }
}

fn rewritten(text: &str, rewrites: &[(&str, &str)]) -> String {
    let rewrite = |text: String, &(pattern, new): &_| regex(pattern).replace_all(&text, new).into();
    rewrites.iter().fold(text.into(), rewrite)
}

/// LeetCode's editor plugins submit only the lines between two comments.
pub fn marked_region(text: &str) -> String {
    let start = r"(leetcode submit region begin|@lc code=(start|begin)).*\n";
    let end = r"^.*(leetcode submit region end|@lc code=end)";
    let found = regex(&format!(r"(?m){start}(?<region>(?s:.*?)){end}")).captures(text);
    match found.and_then(|found| found.name("region")) {
        Some(region) => blank(&text[..region.start()]) + region.as_str(),
        None => text.into(),
    }
}
