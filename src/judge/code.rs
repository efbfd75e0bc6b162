//! Reads a source file, and finds its functions and classes without parsing it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use regex_lite::{Captures, Regex};

use super::languages::{Language, LanguageId};
use super::{Error, case};

/// Judges accept far less.
const MAX_SOURCE_BYTES: usize = 1 << 20;

/// The text of a source file, with LF at the end of each line.
pub fn read(path: &Path) -> Result<String, Error> {
    let bytes = case::start_of(path, MAX_SOURCE_BYTES + 1).map_err(Error::reading(path))?;
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(Error::SourceTooLong(path.into()));
    }
    Ok(text_of(&bytes))
}

/// Decodes a file as any editor may have saved it.
pub fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Compiles one of the judge's own patterns.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the judge's patterns are valid")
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
    /// With spaces in place of the comments.
    pub uncommented: String,
    /// With spaces in place of the literals too.
    pub bare: String,
}

/// A class, a struct, or in Rust an `impl`.
#[derive(Clone)]
pub struct Class {
    pub name: String,
    /// From its first modifier to the end of its body.
    pub span: Range<usize>,
    /// Where its modifier `public` stands.
    pub public: Option<usize>,
    pub is_static: bool,
}

impl Code {
    pub fn new(text: String, language: &'static Language) -> Self {
        let patterns = &language.patterns;
        let not_code = regex(&format!("(?<comment>{})|{}", patterns.comment, patterns.literal));
        let (mut uncommented, mut bare) = (text.clone(), text.clone());
        for found in not_code.captures_iter(&text) {
            let (range, spaces) = (span(&found), blank(&found[0]));
            bare.replace_range(range.clone(), &spaces);
            if found.name("comment").is_some() {
                uncommented.replace_range(range, &spaces);
            }
        }
        Self { language, text, uncommented, bare }
    }

    /// The number, from 1, of the line that has this offset.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }

    pub fn reads_input(&self) -> bool {
        regex(self.language.patterns.reads_input).is_match(&self.bare)
            || self.uncommented.contains("dev/stdin")
    }

    /// Where this name may be given to a function that takes an argument. When in doubt, it counts as a match.
    pub fn function(&self, name: &str) -> Option<usize> {
        // A digit or a bracket after `=` marks a counter or a list, and a digit after `(` a call.
        let takes_argument = r"(=\s*)?\(\s*[^\s\d)]|<|=\s*[^\s\d=\[(]";
        let definition = regex(&format!(r"(^|[^.\w])(?<name>{name})\s*({takes_argument})"));
        Some(definition.captures(&self.bare)?.name("name")?.start())
    }

    /// In the order in which they start.
    pub fn classes(&self) -> Vec<Class> {
        const NAME: &str = r"(?<name>[^\s{}<>()\[\].,:;=*&/\\]+)";
        if self.language.id == LanguageId::Python {
            let with_body = regex(&format!(r"(?m)^class\s+{NAME}.*(\n([ \t].*)?$)*"));
            let class = |found: Captures| Class {
                name: found["name"].into(),
                span: span(&found),
                public: None,
                is_static: false,
            };
            return with_body.captures_iter(&self.bare).map(class).collect();
        }
        let modifiers = r"((?<public>public)\s+|(?<static>static)\s+|(final|abstract|private)\s+)*";
        let head = regex(&format!(r"\b{modifiers}(class|struct|impl)\s+{NAME}[^;{{}}()]*\{{"));
        let closing = closing_braces(&self.bare);
        let class = |found: Captures| {
            let Range { start, end } = span(&found);
            Class {
                name: found["name"].into(),
                span: start..closing.get(&(end - 1)).copied().unwrap_or(self.bare.len()),
                public: found.name("public").map(|word| word.start()),
                is_static: found.name("static").is_some(),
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

/// For the offset of each `{`, that of its `}`.
fn closing_braces(code: &str) -> HashMap<usize, usize> {
    let (mut open, mut closing) = (Vec::new(), HashMap::new());
    for (offset, brace) in code.match_indices(['{', '}']) {
        match brace {
            "{" => open.push(offset),
            _ => closing.extend(open.pop().map(|start| (start, offset))),
        }
    }
    closing
}
