//! Gathers all that a file and its path say of its problem.

use std::ffi::OsStr;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::judge::files;
use crate::judge::languages::{JAVASCRIPT, Language, OTHER_EXTENSIONS, Signature};
use crate::judge::problems::{OTHER_SITES, PROBLEMS, Problem, Style};
use crate::judge::source::{Code, marked_region, regex};

/// The word "queen" in the languages of our problems' titles.
const QUEEN: [&str; 3] = ["queen", "퀸", "皇后"];
/// Names of files and folders that say nothing of the problem. The name of the folder above is used
/// instead.
const GENERAL_NAMES: &str = r"^(answer|app|index|main|program|sol|solution|solve|src)\d?$";

/// How many names of a path, from the file upwards, may hold a title.
pub const NEAR_NAMES: usize = 4;

/// What sort of program a file is.
#[derive(Clone, Copy)]
pub enum FileKind {
    Source(&'static Language),
    OtherLanguage,
    /// A source file with a second ending, such as `9663.py.txt`.
    Misnamed,
    Script,
    Executable,
}

impl FileKind {
    /// The kind of this file. `None` if it is no program.
    pub fn of(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_string_lossy().to_lowercase();
        let endings: Vec<_> = name.split('.').skip(1).collect();
        let is_known = |ending: &&str| Language::with_extension(ending).is_some();
        let is_executable = is_executable::is_executable(file);
        let has_interpreter =
            || files::start_of(file, 5).is_ok_and(|start| files::text_of(&start).starts_with("#!"));
        match (Language::of(file), endings.last()) {
            _ if file.is_dir() => None,
            (Some(language), _) => Some(Self::Source(language)),
            (_, Some(&"sh")) => Some(Self::Script),
            _ if is_executable && has_interpreter() => Some(Self::Script),
            (_, Some(ending)) if OTHER_EXTENSIONS.contains(ending) => Some(Self::OtherLanguage),
            _ if is_executable => Some(Self::Executable),
            _ => endings.iter().any(is_known).then_some(Self::Misnamed),
        }
    }
}

/// A quick test that lets through every file which might be about N-Queens.
pub fn may_be_about_queens(file: &Path, text: &str) -> bool {
    let path = names(file).join("/");
    let text = text.to_lowercase();
    let is_named = |problem: &Problem| {
        let has_site = problem.site_names.iter().any(|site| path.contains(site));
        let has_it =
            has_number(&path, problem) || (!problem.is_number_common && has_number(&text, problem));
        cites(&text, problem) || (has_it && (has_site || !problem.is_number_common))
    };
    has_queen(&path) || has_queen(&text) || has_any_title(&path) || PROBLEMS.iter().any(is_named)
}

/// What a file's path and text say of the problem that it answers.
pub struct Clues {
    pub kind: FileKind,
    /// The path as the report shows it, in lower case.
    pub shown_path: String,
    /// The names of the file and of the folders above it, as [`names`] gives them.
    pub names: Vec<String>,
    /// The names that may hold a title, joined by `/`: the file's own, and those up to a nearby
    /// site's name.
    pub title_names: String,
    /// The site whose name is nearest to the file in its path.
    pub site: Option<Site>,
    /// The file's text, in lower case.
    text: String,
    pub has_code: bool,
    /// Whether the code reads input. Code in a language that we lack is assumed to.
    pub reads_input: bool,
    /// The problems whose function the code defines. If there are none, those whose function it
    /// misspells.
    pub defines: Vec<&'static Problem>,
    /// Whether the code has a class, in a language where LeetCode wants one. If the code also reads
    /// stdin, only a class named `Solution` counts.
    has_class: bool,
}

impl Clues {
    pub fn new(file: &Path, kind: FileKind, text: &str) -> Self {
        // Most other languages define a function much as JavaScript does.
        let language = if let FileKind::Source(language) = kind { language } else { &JAVASCRIPT };
        let text = if let FileKind::Script | FileKind::Executable = kind { "" } else { text };
        let code = Code::new(marked_region(text), language);
        let those = |has: &dyn Fn(Signature) -> bool| -> Vec<_> {
            let fits = |problem: &&Problem| matches!(problem.style, Style::Function(it) if has(it));
            PROBLEMS.iter().filter(fits).collect()
        };
        let mut defines = those(&|signature| code.defines(signature));
        if defines.is_empty() {
            defines = those(&|it| code.misspelling_of(language.function_name(it)).is_some());
        }
        let reads_input = code.reads_input();
        let class = match language.method_call(Signature::TotalNQueens) {
            _ if reads_input => r"\b(class|struct|impl)\s+Solution\b",
            Some(_) => r"\b(class|struct|impl)\b",
            None => "",
        };
        let names = names(file);
        let near_site =
            names.iter().take(NEAR_NAMES).position(|name| Site::in_name(name).is_some());
        Self {
            kind,
            shown_path: composed(file.as_os_str()).to_lowercase(),
            title_names: names[..names.len().min(near_site.unwrap_or(0) + 1)].join("/"),
            site: names.iter().find_map(|name| Site::in_name(name)),
            names,
            text: text.to_lowercase(),
            has_code: !code.bare.trim().is_empty(),
            reads_input: reads_input
                || matches!(kind, FileKind::OtherLanguage | FileKind::Misnamed),
            defines,
            has_class: regex(class).is_match(&code.bare),
        }
    }

    /// Whether the code looks like an answer: it reads input, or has a function that a site calls.
    pub fn has_form(&self) -> bool {
        self.reads_input || !self.defines.is_empty()
    }

    /// Whether the code could answer this problem. Code of no known form could answer any.
    pub fn fits(&self, problem: &Problem) -> bool {
        let reads_for_it = problem.style == Style::Stdin && self.reads_input;
        reads_for_it || self.defines.contains(&problem) || !self.has_form()
    }

    /// The LeetCode problem whose function the code has, inside a class if LeetCode wants one.
    pub fn leetcode_function(&self) -> Option<&'static Problem> {
        self.defines.iter().copied().find(|problem| problem.style.is_leetcode() && self.has_class)
    }

    /// Whether the word "queen" is in the text, or near the file in its path.
    pub fn has_queen(&self) -> bool {
        has_queen(&self.title_names) || has_queen(&self.text)
    }

    /// Whether the problem's title is in the text, or near the file in its path.
    pub fn has_title(&self, problem: &Problem) -> bool {
        let title = regex(problem.title_pattern);
        title.is_match(&self.title_names) || title.is_match(&self.text)
    }

    /// Whether the file's own name has the problem's number or title. For `main.py` and the like, its folder's counts.
    pub fn is_named_after(&self, problem: &Problem) -> bool {
        let has_it = |name: &String| {
            has_number(name, problem) || regex(problem.title_pattern).is_match(name)
        };
        self.names.first().is_some_and(has_it)
    }

    /// Whether the text has the problem's web address, or its site's name with its number.
    pub fn cites(&self, problem: &Problem) -> bool {
        cites(&self.text, problem)
    }
}

/// Whether a text in lower case has the problem's web address, or its site's name close to its number.
fn cites(text: &str, problem: &Problem) -> bool {
    let mut after_address = text.split(problem.address).skip(1);
    if after_address.any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())) {
        return true;
    }
    let Some(number) =
        problem.number.filter(|number| text.contains(number) && has_number(text, problem))
    else {
        return false;
    };
    let site = problem.site_names.join("|");
    let pattern = format!(r"({site})\D{{0,20}}0*{number}(\D|$)|(^|\D)0*{number}\D{{0,20}}({site})");
    regex(&pattern).is_match(text)
}

pub fn has_any_title(text: &str) -> bool {
    PROBLEMS.iter().any(|problem| regex(problem.title_pattern).is_match(text))
}

fn has_queen(text: &str) -> bool {
    QUEEN.iter().any(|word| text.contains(word))
}

/// The file's name without its ending, and then that of each folder up to the repository's top, in lower case.
/// General names are left out.
fn names(file: &Path) -> Vec<String> {
    let folder = Path::new(".").join(file).with_file_name(".");
    let folder = folder.canonicalize().unwrap_or(folder);
    let top = folder.ancestors().position(|folder| folder.join(".git").exists());
    let folders = folder.iter().rev().take(top.map_or(usize::MAX, |top| top + 1));
    let names =
        file.file_stem().into_iter().chain(folders).map(|name| composed(name).to_lowercase());
    let general = regex(GENERAL_NAMES);
    names.filter(|name| !general.is_match(name)).collect()
}

/// A file's name in Unicode's composed form. macOS may store a Korean name with its letters apart.
pub fn composed(name: &OsStr) -> String {
    name.to_string_lossy().nfc().collect()
}

/// Whether the problem's number is in `name`, as a whole number.
pub fn has_number(name: &str, problem: &Problem) -> bool {
    numbers(name).any(|number| Some(number) == problem.number)
}

/// The numbers in a name, without their leading zeros.
pub fn numbers(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_digit()).map(|digits| digits.trim_start_matches('0'))
}

/// A site that is mentioned in the name of a file or a folder.
pub struct Site {
    pub name: String,
    pub word: &'static str,
    /// Our problems on the sites that the name mentions. Empty for a site whose rules we lack.
    pub problems: Vec<&'static Problem>,
}

impl Site {
    fn in_name(name: &str) -> Option<Self> {
        let words = || name.split(|c: char| !c.is_alphabetic());
        let letters: String = words().collect();
        // A short name must be a whole word, since it could be part of any other.
        let is_there = |site: &&str| {
            if site.len() <= 4 { words().any(|word| word == *site) } else { letters.contains(site) }
        };
        let is_named = |problem: &&Problem| problem.site_names.iter().any(is_there);
        let ours = PROBLEMS.iter().flat_map(|problem| problem.site_names);
        let word = ours.chain(OTHER_SITES).copied().find(is_there)?;
        Some(Self { name: name.into(), word, problems: PROBLEMS.iter().filter(is_named).collect() })
    }
}
