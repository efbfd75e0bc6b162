//! Handles the lines that people leave in a file after they have tried their function out.

use regex_lite::Captures;

use super::Source;
use crate::judge::code::{regex, span};

impl Source {
    /// The answer without lines such as `print(solution(4))`, which would add to a count that is kept
    /// in a global. A line that keeps the result must stay, and only gets its note.
    pub(super) fn without_trial_calls(&mut self, name: &str) -> String {
        let printed = format!(r"(print|console\.log)\(.*\b{name}\(.*\).*\)");
        let callee = format!(r"(\w+(\(\))?\.)?{name}");
        let asserted = format!(r"assert {callee}\(\d+\) *== *\d+");
        let kept = format!(r"(?<kept>((const|let|var) +)?\w+ *= *{callee}\(.*)");
        let call = regex(&format!(
            r"(?m)^({printed}|{asserted}|{callee}\(\d+\)|{kept})[ \t;]*((#|//).*)?$"
        ));
        let rest = call.replace_all(&self.code.text, |call: &Captures| {
            let (range, text) = (span(call), call[0].to_owned());
            let code = &self.code.bare[range.clone()];
            // It lies in a comment, or goes on in the next line.
            if code.starts_with(' ') || code.matches('(').count() != code.matches(')').count() {
                return text;
            }
            let (fate, rest) = match call.name("kept") {
                Some(_) => (", which spoils a count kept in a global", text),
                None => (" and was left out", String::new()),
            };
            let line = self.code.line_at(range.start);
            self.notes
                .push(format!("line {line} calls the function{fate}; delete it before you submit"));
            rest
        });
        rest.into()
    }
}
