//! Each site's problem and rules, as data. `docs/judges.md` gives the same rules in words.

mod offers;
mod rules;
mod table;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use offers::GCC;
use offers::{USUAL_C, USUAL_CPP};
pub use rules::{Compiler, Feature, NO_RULES, RequiredFor, RetryOn, Rules, Version};
pub use table::{BAEKJOON, OTHER_SITES, PROBLEMS};

use crate::judge::languages::{LanguageId, Signature};

/// How a site gives an answer its input, and takes the result.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Stdin,
    Function(Signature),
}

/// What a case's input and output look like.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// N → the count. The cases that lie in no site's folder have this format.
    Count,
    /// N → every board, in any order.
    AllBoards,
    /// N → the first three solutions, then the count.
    FirstThree,
    /// A drawn board with blocked squares → the count.
    Drawn,
    /// Many boards with blocked squares → a count for each, compared by token.
    ManyBoards,
    /// Anything, compared by line.
    Other,
}

/// One problem on one site, and that site's rules.
#[derive(Clone)]
pub struct Problem {
    /// The problem's short name, as in `--as NAME`, `examples/NAME.*` and `cases/NAME/`.
    pub name: &'static str,
    pub title: &'static str,
    pub style: Style,
    pub format: Format,
    pub sizes: RangeInclusive<u32>,
    pub time_limit: Duration,
    pub is_limit_guessed: bool,
    /// The site's limit in megabytes, if it is known.
    pub memory_limit: Option<u64>,
    /// The Java class whose `main` the site runs. `None` if the site looks for one.
    pub main_class: Option<&'static str>,
    pub environment: &'static [(&'static str, &'static str)],
    /// The site's rules for each language. A language that is not listed has no rules of its own.
    pub rules: &'static [(LanguageId, Rules)],
    /// How people name the site in a path, in lower case.
    pub site_names: &'static [&'static str],
    pub number: Option<&'static str>,
    /// Whether every site has a problem of this `number`. It is then a clue only with the site's
    /// name or the title.
    pub is_number_common: bool,
    /// A pattern for the problem's title on this site, in lower case.
    pub title_pattern: &'static str,
    /// The end of the problem's web address, in lower case.
    pub address: &'static str,
}

/// The defaults, which are also the rules for a site that has an answer in `examples/` but no row.
pub const UNLISTED: Problem = Problem {
    name: "",
    title: "",
    style: Style::Stdin,
    format: Format::Other,
    sizes: 0..=u32::MAX,
    time_limit: Duration::from_secs(10),
    is_limit_guessed: false,
    memory_limit: None,
    main_class: None,
    environment: &[],
    rules: &[(LanguageId::C, USUAL_C), (LanguageId::Cpp, USUAL_CPP)],
    site_names: &[],
    number: None,
    is_number_common: false,
    title_pattern: "(^|[^a-z])n[^a-z]{0,2}(queen|퀸)",
    address: "",
};

impl Style {
    /// Whether this is LeetCode's style. That site supplies imports, wants a class, and runs all
    /// its cases in one process.
    pub fn is_leetcode(self) -> bool {
        matches!(self, Self::Function(Signature::TotalNQueens | Signature::SolveNQueens))
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Problem {
    pub fn rules_for(&self, language: LanguageId) -> &'static Rules {
        let row = self.rules.iter().find(|(id, _)| *id == language);
        row.map_or(&NO_RULES, |(_, rules)| rules)
    }
}

/// The problem that `--as` calls `name`.
pub fn named(name: &str) -> Option<&'static Problem> {
    PROBLEMS.iter().find(|problem| problem.name == name)
}

/// The names that `--as` takes, as a list for a message.
pub fn names() -> String {
    PROBLEMS.iter().map(|problem| problem.name).collect::<Vec<_>>().join(", ")
}
