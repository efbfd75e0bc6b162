//! Takes an answer in Java or Go out of the package that its author keeps it in.

use super::Source;
use crate::judge::code::{blank, regex, span};
use crate::judge::judges::{Judge, Style};
use crate::judge::languages::LanguageId;

/// LeetCode imports whichever of these a Go answer uses.
const GO_PACKAGES: [&str; 10] = [
    "bytes",
    "container/heap",
    "container/list",
    "fmt",
    "math",
    "math/bits",
    "slices",
    "sort",
    "strconv",
    "strings",
];

impl Source {
    pub(super) fn mend_package(&mut self, judge: &Judge) {
        let is_go = match self.code.language.id {
            LanguageId::Go => true,
            LanguageId::Java => false,
            _ => return,
        };
        let clause = regex(r"\bpackage\s+([^;\s]+)[ \t]*;?").captures(&self.code.bare);
        let clause = clause.map(|found| (span(&found), found[1].to_owned()));
        if let Some((range, _)) = &clause {
            let spaces = blank(&self.code.bare[range.clone()]);
            self.answer().replace_range(range.clone(), &spaces);
        }
        let title = judge.title;
        match clause {
            _ if judge.style != Style::Stdin => {}
            Some((range, _)) if !is_go && judge.main_class.is_some() => self.notes.push(format!(
                "{title} cannot run a class in a package; delete line {} before you submit",
                self.code.line_at(range.start)
            )),
            Some((_, name)) if name == "main" => {}
            _ if is_go => self.notes.push(format!("{title} wants the first line `package main`")),
            _ => {}
        }
        if is_go {
            let imports =
                if judge.style.is_leetcode() { self.missing_go_imports() } else { String::new() };
            self.answer().insert_str(0, &format!("package main; {imports}"));
        }
    }

    /// Go refuses an import that is not used, or is there twice.
    fn missing_go_imports(&self) -> String {
        let is_missing = |path: &&&str| {
            let name = path.rsplit('/').next().unwrap_or(path);
            regex(&format!(r"[^.\w]{name}\.[A-Z]")).is_match(&self.code.bare)
                && !self.code.uncommented.contains(&format!("\"{path}\""))
        };
        GO_PACKAGES.iter().filter(is_missing).map(|path| format!("import \"{path}\"; ")).collect()
    }
}
