//! What the project holds: its cases, its examples, and which cases belong to which problem.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::Case;
use super::layout::{self, Fault, FaultKind};
use crate::judge::languages::{self, Language};
use crate::judge::problems::{self, Format, Problem, Style};

/// Cases and examples, with each file that is out of place among them.
pub struct Project {
    pub cases: Vec<Case>,
    pub examples: Vec<Example>,
    pub faults: Vec<Fault>,
}

/// A file of `examples/`, which is named after its problem.
#[derive(Clone)]
pub struct Example {
    pub path: PathBuf,
    pub name: String,
    pub language: &'static Language,
}

impl Example {
    pub fn problem(&self) -> &'static Problem {
        problems::named(&self.name).unwrap_or(&problems::UNLISTED)
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope::of(self.problem(), &self.name)
    }
}

/// Which cases a program is for.
pub struct Scope<'a> {
    /// The folder in `cases/` that belongs to the program's problem.
    pub folder: Option<&'a str>,
    /// Whether the program also takes the cases that lie in no problem's folder.
    pub is_plain: bool,
    pub sizes: RangeInclusive<u32>,
    pub style: Style,
}

impl<'a> Scope<'a> {
    /// The scope of a program that reads N, and belongs to no problem.
    pub const fn plain(sizes: RangeInclusive<u32>) -> Self {
        Self { folder: None, is_plain: true, sizes, style: Style::Stdin }
    }

    /// The scope of an answer to `problem`, whose own cases lie in `folder`.
    pub fn of(problem: &Problem, folder: &'a str) -> Self {
        Self {
            folder: Some(folder),
            is_plain: problem.format == Format::Count,
            sizes: problem.sizes.clone(),
            style: problem.style,
        }
    }
}

impl Project {
    /// Reads a folder of cases alone, with no examples.
    pub fn of_cases(folder: &Path) -> Self {
        let mut faults = Vec::new();
        Self { cases: layout::discover(folder, &mut faults), examples: Vec::new(), faults }
    }

    /// Reads `cases/` and `examples/` in the checkout at `root`.
    pub fn discover(root: &Path) -> Self {
        let Self { cases, mut faults, .. } = Self::of_cases(&root.join("cases"));
        let mut examples = Vec::new();
        for path in layout::files_below(&root.join("examples"), &mut faults) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
            match Language::of(&path) {
                Some(language) => examples.push(Example { path, name, language }),
                None => {
                    let reason = format!("not one of {}", languages::extensions());
                    faults.push(Fault::new(&path, reason).of_kind(FaultKind::Stray));
                }
            }
        }
        Self { cases, examples, faults }
    }

    /// The problem's folder that the case lies in, if any.
    pub fn folder_of<'a>(&self, case: &'a Case) -> Option<&'a str> {
        let (folder, _) = case.name.split_once('/')?;
        let has_format =
            problems::named(folder).is_some_and(|problem| problem.format != Format::Count);
        let has_example = self.examples.iter().any(|example| example.name == folder);
        (has_format || has_example).then_some(folder)
    }

    pub fn cases_in(&self, scope: &Scope) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| self.is_in_scope(case, scope))
    }

    /// Whether a program of this scope takes the case, by its folder and its N.
    pub fn is_in_scope(&self, case: &Case, scope: &Scope) -> bool {
        let is_its_format = match self.folder_of(case) {
            None => scope.is_plain,
            folder => folder == scope.folder,
        };
        let is_its_size = case.n.map(|n| scope.sizes.contains(&n));
        is_its_format
            && match scope.style {
                Style::Stdin => !case.is_pair() || is_its_size != Some(false),
                // A function reads no input, so it gets neither the `spellings` cases nor the `rejected` ones.
                Style::Function(_) => case.is_for_anyone() && is_its_size == Some(true),
            }
    }
}
