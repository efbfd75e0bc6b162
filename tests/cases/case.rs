//! Finds the cases in a folder, and every file there that does not belong to one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// An input, and what a program should make of it.
#[derive(Clone)]
pub struct Case {
    /// The path below `cases/`, without its extension.
    pub name: String,
    pub input: PathBuf,
    pub expected: Expected,
}

#[derive(Clone)]
pub enum Expected {
    /// The output in this file.
    Answer(PathBuf),
    Refusal,
}

impl Case {
    pub fn is_pair(&self) -> bool {
        matches!(self.expected, Expected::Answer(_))
    }

    /// The N of a case in the plain format.
    pub fn n(&self) -> Option<u32> {
        let text = fs::read_to_string(&self.input).ok()?;
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        words.next()?.parse().ok()
    }
}

/// A file that would otherwise be skipped in silence.
pub struct Fault {
    pub path: String,
    pub problem: String,
}

impl Fault {
    pub fn new(path: &Path, problem: impl ToString) -> Self {
        Self {
            path: shown(path),
            problem: problem.to_string(),
        }
    }
}

/// A path as reports spell it on every system.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The files below `root` in name order, less dotfiles and READMEs.
pub fn files(root: &Path, faults: &mut Vec<Fault>) -> Vec<PathBuf> {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_let_be(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => faults.push(Fault::new(error.path().unwrap_or(root), &error)),
        }
    }
    files
}

fn is_let_be(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_case = [".in", ".out", ".ans"]
        .iter()
        .any(|end| name.ends_with(end));
    let is_readme = entry.file_type().is_file() && name.split('.').next() == Some("readme");
    name.starts_with('.') || (is_readme && !is_case)
}

#[derive(Default)]
struct Namesakes {
    input: Option<PathBuf>,
    answers: Vec<PathBuf>,
}

/// Pairs up the files below `root`.
pub fn discover(root: &Path) -> (Vec<Case>, Vec<Fault>) {
    let mut faults = Vec::new();
    let mut by_name = BTreeMap::<PathBuf, Namesakes>::new();
    for path in files(root, &mut faults) {
        let name = path.strip_prefix(root).unwrap().with_extension("");
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("in") => by_name.entry(name).or_default().input = Some(path),
            Some("out" | "ans") => by_name.entry(name).or_default().answers.push(path),
            _ => faults.push(Fault::new(&path, "not a .in, .out or .ans file")),
        }
    }

    let mut cases = Vec::new();
    for (name, namesakes) in by_name {
        match pair_up(&name, namesakes) {
            Ok(case) => cases.push(case),
            Err(fault) => faults.push(fault),
        }
    }
    if !cases.iter().any(Case::is_pair) {
        faults.push(Fault::new(&root.join("*.in"), "no input with an answer"));
    }
    (cases, faults)
}

fn pair_up(name: &Path, Namesakes { input, answers }: Namesakes) -> Result<Case, Fault> {
    let Some(input) = input else {
        return Err(Fault::new(&answers[0], "an answer without a .in file"));
    };
    let mut folders = name.iter().rev().skip(1);
    let is_rejected = folders.any(|folder| folder == "rejected");
    let expected = match (&answers[..], is_rejected) {
        ([], true) => Expected::Refusal,
        ([answer], false) => Expected::Answer(answer.clone()),
        ([answer, ..], true) => return Err(Fault::new(answer, "a rejected input has no answer")),
        ([], false) => return Err(Fault::new(&input, "an input without a .out or .ans file")),
        (_, false) => return Err(Fault::new(&input, "an input with both .out and .ans files")),
    };
    Ok(Case {
        name: shown(name),
        input,
        expected,
    })
}
