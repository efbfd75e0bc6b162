//! Finds the answers in a repository, and the problem that each is for. `docs/judges.md` states the rule.

mod clues;
mod risk;
mod rule;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

pub use rule::Choice;

use crate::judge::error::Error;
use crate::judge::excerpt::display_path;
use crate::judge::files;
use crate::judge::languages::Language;
use crate::judge::problems::Problem;
use crate::judge::source::regex;
use clues::{Clues, FileKind};
use rule::Treatment;

const BUILD_OUTPUT: &str =
    r"^(__pycache__|bin|build|cmake-build.*|dist|node_modules|obj|out|site-packages|target|venv)$";

/// Chooses the problem to judge a file as. A problem that is `given` with `--as` always wins.
pub fn choose(file: &Path, given: Option<&'static Problem>) -> Result<Choice, Error> {
    if !file.metadata().map_err(Error::reading(file))?.is_file() {
        return Err(Error::NotAFile);
    }
    let text = Language::of(file).map(|_| files::read_source(file)).transpose()?;
    let kind = FileKind::of(file).ok_or(Error::NoProgram)?;
    let clues = Clues::new(file, kind, &text.unwrap_or_default());
    match (kind, given) {
        (FileKind::OtherLanguage, _) => Err(Error::UnknownLanguage),
        (FileKind::Misnamed, _) => Err(Error::NoProgram),
        (FileKind::Source(_), _) if !clues.has_code => Err(Error::NoCode),
        (_, Some(problem)) => Ok(Choice { problem, reason: "--as says so".into() }),
        (_, None) => rule::narrow(&clues).choice(),
    }
}

/// A file that is, or may be, an answer.
pub struct Candidate {
    pub path: PathBuf,
    /// Why the file cannot be judged, if the search has found a reason already.
    pub obstacle: Option<Error>,
}

/// What a search has found.
#[derive(Default)]
pub struct Found {
    pub candidates: Vec<Candidate>,
    /// The files that may be about N-Queens but answer none of our problems, each with the reason.
    pub listed: Vec<(PathBuf, String)>,
    /// How many other source files the folders have.
    pub others: usize,
    /// How many answers `--exclude` has left out.
    pub excluded: usize,
}

/// Takes each file that is named, and the answers in each folder. With `only`, a folder's answers
/// to the other problems are just listed.
pub fn search(paths: &[PathBuf], only: Option<&Problem>, excluded: &[Pattern]) -> Found {
    let mut found = Found::default();
    let mut seen = HashSet::new();
    let mut add = |path: &Path, root: &Path, treatment| {
        let is_excluded = is_excluded(path, root, excluded);
        let is_new = seen.insert(path.canonicalize().unwrap_or(path.into()));
        let path = without_dot(path).to_owned();
        match treatment {
            _ if !is_new => {}
            Treatment::Skip => found.others += 1,
            Treatment::List(_) if is_excluded => {}
            Treatment::List(reason) => found.listed.push((path, reason)),
            Treatment::Take(_) if is_excluded => found.excluded += 1,
            Treatment::Take(obstacle) => found.candidates.push(Candidate { path, obstacle }),
        }
    };
    // Named files come first, so that each is judged even if a search meets it too.
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    for file in files {
        add(file, Path::new(""), Treatment::Take(None));
    }
    for root in folders {
        // Links to folders are not followed, since they may form a loop or lead anywhere.
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)) {
            let path = entry.as_ref().map_or_else(|it| it.path(), |it| Some(it.path()));
            let path = path.unwrap_or(root).to_owned();
            let treatment = match entry {
                Ok(_) => FileKind::of(&path).map(|kind| treat(&path, kind, only)),
                Err(error) => Some(Treatment::Take(Some(Error::reading(&path)(error.into())))),
            };
            if let Some(treatment) = treatment {
                add(&path, root, treatment);
            }
        }
    }
    // A long list is cut, so those with a title in their path come first.
    found.listed.sort_by_key(|(path, _)| !clues::has_any_title(&display_path(path).to_lowercase()));
    found
}

fn treat(file: &Path, kind: FileKind, only: Option<&Problem>) -> Treatment {
    // A file that cannot be read gets its error later, when it is judged.
    let text = files::read_source(file).unwrap_or_default();
    if clues::may_be_about_queens(file, &text) {
        rule::treat(&Clues::new(file, kind, &text), &text, only)
    } else {
        Treatment::Skip
    }
}

/// Whether `--exclude` covers the file. A pattern may match the file or a folder above it, but only
/// below `root`. It may give the name, the path from `root`, or the whole path.
fn is_excluded(path: &Path, root: &Path, patterns: &[Pattern]) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let matches = |path: &Path| {
        patterns.iter().any(|it| it.matches_with(&clues::composed(path.as_os_str()), options))
    };
    path.ancestors().take_while(|&path| path != root).any(|path| {
        let from_root = path.strip_prefix(root).unwrap_or(path);
        path.file_name().map(Path::new).is_some_and(matches)
            || matches(from_root)
            || matches(without_dot(path))
    })
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    // Cargo looks for programs in `src/bin`.
    let is_output = regex(BUILD_OUTPUT).is_match(&name) && !entry.path().ends_with("src/bin");
    name.starts_with('.') || (entry.file_type().is_dir() && is_output)
}
