//! Finds the functions and classes of a source file, without parsing it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

use regex_lite::{Captures, Regex};

use crate::judge::languages::{Blocks, Language, Signature};

/// Compiles one of the judge's own patterns, once. It is shared, because a clone of a `Regex` must
/// allocate its working memory again.
pub fn regex(pattern: &str) -> Arc<Regex> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let compile = || Arc::new(Regex::new(pattern).expect("the judge's patterns are valid"));
    COMPILED.lock().unwrap().entry(pattern.into()).or_insert_with(compile).clone()
}

/// Spaces that take the place of `text`, so that every offset and line number stays.
pub fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

/// Three views of one source file. An offset means the same in each.
#[derive(Clone)]
pub struct Code {
    pub language: &'static Language,
    pub text: String,
    /// The text with spaces in place of its comments.
    pub uncommented: String,
    /// The text with spaces in place of its comments and its literals.
    pub bare: String,
}

/// A class, a struct, or in Rust an `impl`.
#[derive(Clone)]
pub struct Class {
    pub name: String,
    /// The offsets from the class's keyword to the end of its body.
    pub span: Range<usize>,
    /// The offset of the class's modifier `public`, if it has one.
    pub public: Option<usize>,
    pub is_static: bool,
}

impl Code {
    pub fn new(text: String, language: &'static Language) -> Self {
        let patterns = &language.patterns;
        let not_code = regex(&format!("(?<comment>{})|{}", patterns.comment, patterns.literal));
        let mut uncommented = text.clone();
        let mut bare = text.clone();
        for found in not_code.captures_iter(&text) {
            let spaces = blank(&found[0]);
            bare.replace_range(span(&found), &spaces);
            if found.name("comment").is_some() {
                uncommented.replace_range(span(&found), &spaces);
            }
        }
        Self { language, text, uncommented, bare }
    }

    /// The number, from 1, of the line that has this offset.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }

    /// Whether it seems to read stdin or a file. Literals count, because an f-string may hold code.
    pub fn reads_input(&self) -> bool {
        regex(self.language.patterns.reads_input).is_match(&self.uncommented)
            || self.uncommented.contains("dev/stdin")
    }

    /// The offset where a function of this name, with an argument, seems to be defined. A doubtful
    /// match counts.
    pub fn function(&self, name: &str) -> Option<usize> {
        // A digit or a bracket after `=` marks a counter or a list, and a digit after `(` a call.
        let takes_argument = r"(=\s*)?\(\s*[^\s\d)]|<|=\s*[^\s\d=\[(]";
        let definition = regex(&format!(r"(^|[^.\w])(?<name>{name})\s*({takes_argument})"));
        Some(definition.captures(&self.bare)?.name("name")?.start())
    }

    /// The name and the offset of each function that clearly has a body, and needs no argument but N.
    fn definitions(&self) -> Vec<(&str, usize)> {
        let only_n = r"(?:\s*self\s*,)?[^,()]+(?:\)|,[^,()]+=)";
        let after_keyword = format!(r"\b(?:def|fn|fun|func|function)\s+(\w+)\s*\({only_n}");
        let assigned = r"\b(\w+)\s*=\s*(?:function\b|lambda\b|(?:\([^()]*\)|\w+)\s*=>)";
        // In C, LeetCode 51 has two more arguments for the sizes.
        let typed = r"\b(\w+)\s*\((?:\s*(?:const|final))?\s*(?:(?:unsigned|const|u?int\w*|long|short|size_t|Integer|auto)[\s&]+)+\w+\s*(?:\)|,\s*int\s*\*)";
        let may_declare = !self.language.is_script;
        let has_body = |found: &Captures| {
            let mut rest = self.bare[span(found).end..].chars().take(200);
            !may_declare || rest.find(|c| matches!(c, ';' | '{' | '=')) != Some(';')
        };
        let pattern = regex(&format!("{after_keyword}|{assigned}|{typed}"));
        let definitions = pattern.captures_iter(&self.bare).filter(has_body);
        let names = definitions.filter_map(|found| found.iter().flatten().nth(1));
        names.map(|name| (name.as_str(), name.start())).collect()
    }

    /// Whether the code clearly defines the function that a site calls.
    pub fn defines(&self, signature: Signature) -> bool {
        let name = self.language.function_name(signature);
        // A helper inside LeetCode's function may be called `solution` too.
        let may_be_inner =
            signature != Signature::Solution || self.language.method_call(signature).is_some();
        let named = self.definitions().into_iter().filter(|&(found, _)| found == name);
        named.take(10).any(|(_, offset)| may_be_inner || self.is_top_level(offset))
    }

    /// The name of a function that differs from `wanted` only in capitals, underscores or a letter
    /// or two.
    pub fn misspelling_of(&self, wanted: &str) -> Option<&str> {
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let most = if wanted.len() > "solution".len() { 2 } else { 1 };
        let is_near = |name: &&str| {
            *name != wanted
                && name.len() < 2 * wanted.len()
                && strsim::osa_distance(&plain(name), &plain(wanted)) <= most
        };
        self.definitions().into_iter().map(|(name, _)| name).find(is_near)
    }

    /// Whether this offset lies in no class or function.
    pub fn is_top_level(&self, offset: usize) -> bool {
        let before = &self.bare[..offset];
        match self.language.blocks {
            Blocks::Indented => !before.rsplit('\n').next().unwrap_or("").starts_with([' ', '\t']),
            Blocks::InBraces => before.matches('{').count() <= before.matches('}').count(),
        }
    }

    /// Whether the compiler may skip this offset: it is inside an `#if`.
    pub fn is_conditional(&self, offset: usize) -> bool {
        let before = &self.bare[..offset];
        let count = |directive| regex(directive).find_iter(before).count();
        count(r"#\s*if") > count(r"#\s*endif")
    }

    /// All the classes of the file, in the order in which they start.
    pub fn classes(&self) -> Vec<Class> {
        const NAME: &str = r"(?<name>[^\s{}<>()\[\].,:;=*&/\\]+)";
        if self.language.blocks == Blocks::Indented {
            let with_body = regex(&format!(r"(?m)^class\s+{NAME}.*(\n([ \t].*)?$)*"));
            let class = |found: Captures| Class {
                name: found["name"].into(),
                span: span(&found),
                public: None,
                is_static: false,
            };
            return with_body.captures_iter(&self.bare).map(class).collect();
        }
        let head = regex(&format!(r"\b(class|struct|impl|interface|enum)\s+{NAME}[^;{{}}()]*\{{"));
        let [public, is_static] = [r"\bpublic\b", r"\bstatic\b"].map(regex);
        let closing = closing_braces(&self.bare);
        let class = |found: Captures| {
            let Range { start, end } = span(&found);
            let first = self.bare[..start].rfind([';', '{', '}']).map_or(0, |end| end + 1);
            let modifiers = &self.bare[first..start];
            Class {
                name: found["name"].into(),
                span: start..closing.get(&(end - 1)).copied().unwrap_or(self.bare.len()),
                public: public.find(modifiers).map(|word| first + word.start()),
                is_static: is_static.is_match(modifiers),
            }
        };
        head.captures_iter(&self.bare).map(class).collect()
    }

    /// The classes that hold this offset, the outermost first.
    pub fn classes_around(&self, offset: usize) -> Vec<Class> {
        self.classes().into_iter().filter(|class| class.span.contains(&offset)).collect()
    }
}

/// Where a whole match lies.
pub fn span(found: &Captures) -> Range<usize> {
    found.get(0).expect("group 0 is the whole match").range()
}

/// Maps the offset of each `{` to the offset of its `}`.
fn closing_braces(code: &str) -> HashMap<usize, usize> {
    let mut open = Vec::new();
    let mut closing = HashMap::new();
    for (offset, brace) in code.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(offset);
        } else if let Some(start) = open.pop() {
            closing.insert(start, offset);
        }
    }
    closing
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn code(file: &str, text: &str) -> Code {
        Code::new(text.into(), Language::of(Path::new(file)).unwrap())
    }

    /// If the search went back to the next character instead, each opener would scan the whole file.
    #[test]
    fn a_comment_or_literal_that_is_not_closed_runs_to_its_end() {
        for (file, text) in [
            ("a.c", "x /* a\n/* 'b' y"),
            ("a.c", r#"x " \" 'a' \" y"#),
            ("a.js", "x ` a\n'b' y"),
            ("a.py", "x '''a\n\"b\" y"),
        ] {
            assert_eq!(code(file, text).bare.trim(), "x", "{text}");
        }
    }

    #[test]
    fn a_class_is_public_among_any_modifiers() {
        let text = "import a.b; final public @Old strictfp class Main { static class In {} }";
        let code = code("a.java", text);
        let classes =
            code.classes().into_iter().map(|class| (class.name, class.public, class.is_static));
        assert!(classes.eq([("Main".into(), Some(18), false), ("In".into(), None, true)]));
    }

    #[test]
    fn a_name_that_nearly_matches_is_found() {
        for (name, wanted, is_near) in [
            ("totalNqueens", "totalNQueens", true),
            ("total_n_queen", "totalNQueens", true),
            ("solveNQueens", "totalNQueens", false),
            ("Solution", "solution", true),
            ("soultion", "solution", true),
            ("solve", "solution", false),
        ] {
            let code =
                code("a.py", &format!("class Solution(object):\n  def {name}(self, n): pass"));
            assert_eq!(code.misspelling_of(wanted), is_near.then_some(name));
        }
    }
}
