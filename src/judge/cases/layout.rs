//! Pairs up the files in a folder of cases, and finds each that does not belong to one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Case, is_in_folder};
use crate::judge::excerpt::display_path;

/// The words that mark an input in a site's download, each with the words that mark its expected
/// output.
const WORDS: [(&str, &[&str]); 3] = [
    ("in", &["out", "ans"]),
    ("input", &["output", "answer", "expected"]),
    ("inputs", &["outputs", "answers"]),
];
/// The endings of files that sites ship beside their cases, and that are no cases.
const SIDE_FILES: [&str; 7] = ["desc", "hint", "yaml", "yml", "png", "jpg", "svg"];

/// A misplaced file, which is reported so that no case is skipped silently.
#[derive(Clone)]
pub struct Fault {
    pub path: String,
    pub reason: String,
    pub kind: FaultKind,
}

/// How serious a [`Fault`] is.
#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    /// A case that cannot be run.
    Broken,
    /// A file that is no part of a case.
    Stray,
    /// A folder that is not looked into.
    Hidden,
}

impl Fault {
    pub fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: display_path(path), reason: reason.to_string(), kind: FaultKind::Broken }
    }

    pub(super) fn of_kind(self, kind: FaultKind) -> Self {
        Self { kind, ..self }
    }
}

/// The regular files below `root` in name order, without dotfiles, READMEs and side files.
pub fn files_below(root: &Path, faults: &mut Vec<Fault>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if entry.depth() > 0 && is_ignored(&entry) => {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                    faults.push(
                        Fault::new(entry.path(), "a hidden folder").of_kind(FaultKind::Hidden),
                    );
                }
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // To read a pipe or a device could block for ever.
            Ok(entry) => faults.push(Fault::new(entry.path(), "not a regular file")),
            Err(error) => {
                let reason = error.io_error().map_or("a loop of links".into(), ToString::to_string);
                faults.push(Fault::new(error.path().unwrap_or(root), reason));
            }
        }
    }
    files
}

fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, end)| end);
    let is_readme = name.split('.').next() == Some("readme") && role_of(extension).is_none();
    let is_side_file = is_readme || SIDE_FILES.contains(&extension);
    name.starts_with('.') || (is_side_file && entry.file_type().is_file())
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Expected,
}

/// Whether a word of a file's name marks an input or an output. Also gives the matching word for an
/// input.
fn role_of(word: &str) -> Option<(Role, &'static str)> {
    let word = word.to_lowercase();
    WORDS.into_iter().find_map(|(input, answers)| match word.as_str() {
        word if word == input => Some((Role::Input, input)),
        word => answers.contains(&word).then_some((Role::Expected, input)),
    })
}

/// A file that is one half of a case.
struct Half {
    path: PathBuf,
    role: Role,
    /// The file's path below the folder of cases, without its extension.
    name: String,
    /// The `name` as the matching input would spell it: `output/output1` gives `input/input1`.
    input_name: String,
}

impl Half {
    /// Finds whether a file is an input or an output: by its extension, or else its nearest folder,
    /// or else the first word of its name. `None` if none of those tells.
    fn new(root: &Path, path: &Path) -> Option<Self> {
        let relative = display_path(path.strip_prefix(root).unwrap());
        let name = relative.strip_suffix(".txt").unwrap_or(&relative);
        let marked = name.rsplit_once('.').and_then(|(name, end)| Some((name, role_of(end)?.0)));
        let name = marked.map_or(name, |(name, _)| name);

        let mut parts: Vec<_> = name.split('/').collect();
        let mut role = None;
        let stem = parts.pop()?;
        let (word, rest) =
            stem.split_at(stem.find(|c: char| !c.is_alphabetic()).unwrap_or(stem.len()));
        let mut as_input = |word| match role_of(word) {
            Some((its_role, input)) => {
                role = Some(its_role);
                input
            }
            None => word,
        };
        let stem = format!("{}{rest}", as_input(word));
        let folders: String =
            parts.into_iter().map(|part| format!("{}/", as_input(part))).collect();
        Some(Self {
            path: path.into(),
            role: marked.map(|(_, role)| role).or(role)?,
            name: name.into(),
            input_name: folders + &stem,
        })
    }
}

/// The cases below `root`, in name order.
pub fn discover(root: &Path, faults: &mut Vec<Fault>) -> Vec<Case> {
    const STRAY: &str = "not a .in, .out or .ans file";
    let mut halves = Vec::new();
    for path in files_below(root, faults) {
        match Half::new(root, &path) {
            Some(half) => halves.push(half),
            None => faults.push(Fault::new(&path, STRAY).of_kind(FaultKind::Stray)),
        }
    }
    // Two files with the same folder and name are a pair, whatever words that name has.
    let names = |role| -> BTreeSet<_> {
        let halves = halves.iter().filter(|half| half.role == role);
        halves.map(|half| &half.name).collect()
    };
    let side_by_side = &names(Role::Input) & &names(Role::Expected);
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for half in &halves {
        let is_beside = side_by_side.contains(&half.name);
        let name = if is_beside { &half.name } else { &half.input_name };
        by_name.entry((name, is_beside)).or_default().push(half);
    }

    let mut cases = Vec::new();
    for halves in by_name.into_values() {
        match pair_up(halves) {
            Ok(case) => cases.push(case),
            Err(fault) => faults.push(fault),
        }
    }
    if !cases.iter().any(Case::is_pair) {
        faults.push(Fault::new(&root.join("*.in"), "no input with an answer"));
    }
    cases
}

fn pair_up(halves: Vec<&Half>) -> Result<Case, Fault> {
    let fault = |half: &Half, reason| Err(Fault::new(&half.path, reason));
    let (inputs, answers): (Vec<_>, Vec<_>) =
        halves.into_iter().partition(|half| half.role == Role::Input);
    let input = match inputs[..] {
        [] => return fault(answers[0], "an answer without a .in file"),
        [input] => input,
        [_, second, ..] => return fault(second, "a second input of the same name"),
    };
    let answer = match (&answers[..], is_in_folder(&input.name, "rejected")) {
        ([], true) => None,
        ([answer], false) => Some(answer.path.clone()),
        ([answer, ..], true) => return fault(answer, "a rejected input has no answer"),
        ([], false) => return fault(input, "an input without a .out or .ans file"),
        (_, false) => return fault(input, "an input with two answers"),
    };
    Ok(Case::new(input.name.clone(), input.path.clone(), answer))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::files;

    #[test]
    fn the_files_of_a_download_are_paired_without_renaming() {
        let pairs = [
            ["1.in.txt", "1.out.txt"],
            ["in/a.txt", "out/a.txt"],
            ["in/answer.txt", "out/answer.txt"],
            ["input.1.txt", "output.1.txt"],
            ["input/1.in", "output/1.out"],
            ["output/beside.in", "output/beside.out"],
            ["x/Input/Input00.txt", "x/Output/Output00.txt"],
        ];
        let folder = tempfile::TempDir::new().unwrap();
        for name in pairs.as_flattened().iter().chain(&["1.desc", "testdata.yaml", "README"]) {
            files::write(&folder.path().join(name), "").unwrap();
        }
        let mut faults = Vec::new();
        let cases = discover(folder.path(), &mut faults);
        let name = |path: &Path| display_path(path.strip_prefix(&folder).unwrap());
        let files = |case: &Case| [name(&case.input), name(case.expected_file.as_ref().unwrap())];
        assert_eq!(cases.iter().map(files).collect::<Vec<_>>(), pairs);
        assert!(faults.is_empty());
    }
}
