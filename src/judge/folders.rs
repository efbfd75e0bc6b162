//! Finds the answers to our problems among all else that a repository holds.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::judge::Error;
use crate::judge::code::{self, Code, regex};
use crate::judge::judges::{Judge, Style};
use crate::judge::languages::Language;
use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

use crate::judge::choice;
use crate::judge::failure::Failure;
use crate::judge::path_clues::PathClues;

const BUILD_OUTPUT: [&str; 10] = [
    "__pycache__",
    "bin",
    "build",
    "dist",
    "node_modules",
    "obj",
    "out",
    "site-packages",
    "target",
    "venv",
];

/// Every file that is worth a closer look has a problem's number in its path, or one of these words.
const KEYWORDS: [&str; 8] = ["ueen", "UEEN", "퀸", "皇后", "/12952", "/9663", "/P1219", "/1624"];

/// The titles of our problems, and the ends of their addresses.
static OUR_PROBLEMS: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"NQueen|(?i:(^|[^a-z])n[^a-z]{0,2}(queen|퀸|皇后)|八皇后|chessboard.?and.?queens|holey.?n.?queens",
        r"|lessons/12952\b|problem/9663\b|problem/P1219\b|task/1624\b)",
    ))
});

/// What some paths hold.
#[derive(Default)]
pub struct Found {
    pub answers: Vec<PathBuf>,
    /// How many other source files the folders have.
    pub passed_over: usize,
    pub warnings: Vec<String>,
}

/// Takes each file that is named, and the answers in each folder. With `only`, it leaves out the
/// answers for other judges.
pub fn search(paths: &[PathBuf], only: Option<&'static Judge>) -> Found {
    let mut found = Found::default();
    for path in paths {
        if path.is_dir() {
            found.search_folder(path, only);
        } else {
            found.answers.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    found.answers.retain(|path| seen.insert(path.canonicalize().unwrap_or(path.clone())));
    found
}

impl Found {
    /// Links to folders are not followed, since they may form a loop or lead anywhere.
    fn search_folder(&mut self, root: &Path, only: Option<&'static Judge>) {
        let full_root = root.canonicalize().unwrap_or(root.into());
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)) {
            let Ok(entry) = entry.inspect_err(|error| self.warnings.push(error.to_string())) else {
                continue;
            };
            let path = entry.path();
            let Some(language) = Language::of(path).filter(|_| path.is_file()) else {
                continue;
            };
            let below_root = path.strip_prefix(root).ok().and_then(Path::parent);
            let clues = PathClues::new(path, &full_root.join(below_root.unwrap_or(Path::new(""))));
            match is_answer(path, language, &clues, only) {
                Ok(true) => self.answers.push(path.strip_prefix(".").unwrap_or(path).into()),
                Ok(false) | Err(Failure::Judging(Error::SourceTooLong(_))) => self.passed_over += 1,
                Err(failure) => {
                    self.warnings.push(failure.to_string());
                    self.passed_over += 1;
                }
            }
        }
    }
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_output = BUILD_OUTPUT.contains(&&*name) || name.starts_with("cmake-build");
    // Cargo looks for programs there.
    let is_source = entry.path().ends_with("src/bin");
    name.starts_with('.') || (entry.file_type().is_dir() && is_output && !is_source)
}

/// `only` is also the judge of any file whose judge cannot be detected.
fn is_answer(
    path: &Path,
    language: &'static Language,
    clues: &PathClues,
    only: Option<&'static Judge>,
) -> Result<bool, Failure> {
    let (text, title) = (code::read(path)?, clues.title());
    let has_keyword = KEYWORDS.iter().any(|word| text.contains(word) || title.contains(word));
    if !has_keyword && clues.problem_number().is_none() {
        return Ok(false);
    }
    let code = choice::submitted(&text, language);
    match choice::choose(&code, clues).map(|choice| choice.judge).or(only) {
        Some(judge) if only.is_some_and(|only| only.name != judge.name) => Ok(false),
        Some(judge) => Ok(is_for_our_problem(&code, clues, judge)),
        None if OUR_PROBLEMS.is_match(&title) && code.reads_input() => {
            Err(Failure::UnknownJudge(path.into()))
        }
        None => Ok(false),
    }
}

/// Whether a file for this judge is about N queens, and not about one of its other problems.
fn is_for_our_problem(code: &Code, clues: &PathClues, judge: &Judge) -> bool {
    if judge.style.is_leetcode() {
        return choice::leetcode_problem(code, clues).is_some();
    }
    let title = clues.title();
    let is_title_in_path = OUR_PROBLEMS.is_match(&title);
    let has_our_title = is_title_in_path || OUR_PROBLEMS.is_match(&code.text);
    // A problem's folder may also hold tests, or a program that makes input.
    let could_be_submitted = match judge.style {
        Style::Stdin => code.reads_input(),
        Style::Function(_) => choice::defines_function(code, judge),
    };
    let has_our_number = clues.problem_number().is_some_and(|(number, is_in_file_name)| {
        let is_this_sites = match clues.site() {
            _ if judge.style != Style::Stdin => judge.name == number.judge.name,
            Some(site) => site.judge.name == number.judge.name,
            // Every judge has a problem 1219 and a problem 1624.
            None => !["1219", "1624"].contains(&number.word) || clues.has_word("p1219"),
        };
        (is_this_sites || has_our_title) && (is_in_file_name || could_be_submitted)
    });
    let counts_queens = regex("(?i)queen|퀸").is_match(&(title + &code.text))
        && regex(r"\bsolution\s*\(\s*(int\s+)?[nN]\b[^,)]*\)").is_match(&code.bare);
    has_our_number
        || (could_be_submitted
            && (has_our_title || counts_queens)
            && !clues.names_other_problem(is_title_in_path))
}
