//! The files that people paste into judges, and which cases each must answer.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::case::{self, Case, Fault};
use crate::compile::Language;

/// The judges that call a function, and the sizes that they call it with.
/// Each has a driver in `tests/drivers/` that plays its part.
const FUNCTION_JUDGES: [(&str, RangeInclusive<u32>); 2] =
    [("leetcode", 1..=9), ("programmers", 1..=12)];

#[derive(Clone)]
pub struct Submission {
    pub judge: String,
    pub source: PathBuf,
    pub language: Language,
    style: Style,
}

#[derive(Clone)]
enum Style {
    /// Reads N and prints the count.
    Plain,
    /// Takes N as an argument and returns the count.
    Function(RangeInclusive<u32>),
    /// Has a format of its own.
    Formatted,
}

impl Submission {
    /// A program in the plain format.
    pub fn plain(source: &str) -> Self {
        Self {
            judge: "nqueens".into(),
            source: source.into(),
            language: Language::Rust,
            style: Style::Plain,
        }
    }

    /// A file of `examples/`, unless its language is unknown.
    pub fn example(source: &Path) -> Option<Self> {
        let judge = source.file_stem()?.to_str()?;
        let function = FUNCTION_JUDGES.into_iter().find(|(name, _)| *name == judge);
        Some(Self {
            judge: judge.into(),
            source: source.into(),
            language: Language::of(source)?,
            style: function.map_or(Style::Formatted, |(_, sizes)| Style::Function(sizes)),
        })
    }

    /// The file that includes this one and supplies `main`, if it has none.
    pub fn driver(&self) -> Option<PathBuf> {
        let driver = Path::new("tests/drivers").join(self.source.file_name()?);
        matches!(self.style, Style::Function(_)).then_some(driver)
    }

    /// Whether the case lies in this judge's own folder.
    pub fn owns(&self, case: &Case) -> bool {
        !matches!(self.style, Style::Plain) && case.name.starts_with(&format!("{}/", self.judge))
    }

    /// Whether this file must also handle a case that lies in no judge's folder.
    pub fn takes_plain(&self, case: &Case) -> bool {
        match &self.style {
            Style::Plain => true,
            Style::Function(sizes) => {
                case.is_pair() && case.n().is_some_and(|n| sizes.contains(&n))
            }
            Style::Formatted => false,
        }
    }
}

/// `src/main.rs`, and every file in `examples/`.
pub fn discover(faults: &mut Vec<Fault>) -> Vec<Submission> {
    let mut submissions = vec![Submission::plain("src/main.rs")];
    for source in case::files(Path::new("examples"), faults) {
        match Submission::example(&source) {
            Some(submission) => submissions.push(submission),
            None => faults.push(Fault::new(&source, "not a .rs or .cpp file")),
        }
    }
    submissions
}
