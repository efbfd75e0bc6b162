//! The judges, as data. `docs/judges.md` gives the same rules in words.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::languages::LanguageId;

/// How a judge gives an answer its input, and takes the result.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Stdin,
    Function(Signature),
}

/// Which function a judge calls. Each language has its own spelling of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    Solution,
    TotalNQueens,
    SolveNQueens,
}

/// What a case's input and output look like.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// N → the count. The cases that lie in no judge's folder have this format.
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
pub struct Judge {
    /// As in `--as NAME`, `examples/NAME.*` and `cases/NAME/`.
    pub name: &'static str,
    pub title: &'static str,
    pub style: Style,
    pub format: Format,
    pub sizes: RangeInclusive<u32>,
    pub time_limit: Duration,
    pub is_limit_guessed: bool,
    /// These languages get the time limit × a factor + some seconds.
    pub extra_time: &'static [(LanguageId, u32, u64)],
    /// The Java class whose `main` it runs, if it does not look for one.
    pub main_class: Option<&'static str>,
    pub java_options: &'static [&'static str],
    pub environment: &'static [(&'static str, &'static str)],
    pub rust_edition: &'static str,
}

/// The defaults for a judge that has an answer in `examples/` but no row here.
pub const UNLISTED: Judge = Judge {
    name: "",
    title: "",
    style: Style::Stdin,
    format: Format::Other,
    sizes: 0..=u32::MAX,
    time_limit: Duration::from_secs(10),
    is_limit_guessed: false,
    extra_time: &[],
    main_class: None,
    java_options: &[],
    environment: &[],
    rust_edition: "2021",
};

pub const PROGRAMMERS: Judge = Judge {
    name: "programmers",
    title: "Programmers 12952",
    style: Style::Function(Signature::Solution),
    format: Format::Count,
    sizes: 1..=12,
    ..UNLISTED
};

pub const BAEKJOON: Judge = Judge {
    name: "baekjoon",
    title: "Baekjoon 9663",
    format: Format::Count,
    sizes: 1..=14,
    extra_time: &[
        (LanguageId::Python, 3, 2),
        (LanguageId::JavaScript, 3, 2),
        (LanguageId::Java, 2, 1),
    ],
    main_class: Some("Main"),
    java_options: &["-DONLINE_JUDGE"],
    ..UNLISTED
};

pub const LEETCODE: Judge = Judge {
    name: "leetcode",
    title: "LeetCode 52",
    style: Style::Function(Signature::TotalNQueens),
    format: Format::Count,
    sizes: 1..=9,
    is_limit_guessed: true,
    ..UNLISTED
};

pub const LEETCODE_51: Judge = Judge {
    name: "leetcode51",
    title: "LeetCode 51",
    style: Style::Function(Signature::SolveNQueens),
    format: Format::AllBoards,
    ..LEETCODE
};

pub const LUOGU: Judge = Judge {
    name: "luogu",
    title: "Luogu P1219",
    format: Format::FirstThree,
    sizes: 6..=13,
    time_limit: Duration::from_secs(1),
    main_class: Some("Main"),
    java_options: &["-DONLINE_JUDGE"],
    environment: &[("ONLINE_JUDGE", "1")],
    rust_edition: "2024",
    ..UNLISTED
};

pub const CSES: Judge = Judge {
    name: "cses",
    title: "CSES 1624",
    format: Format::Drawn,
    sizes: 8..=8,
    time_limit: Duration::from_secs(1),
    ..UNLISTED
};

pub const KATTIS: Judge = Judge {
    name: "kattis",
    title: "Kattis holeynqueensbatman",
    format: Format::ManyBoards,
    sizes: 3..=12,
    time_limit: Duration::from_secs(7),
    ..UNLISTED
};

pub const JUDGES: &[Judge] = &[PROGRAMMERS, BAEKJOON, LEETCODE, LEETCODE_51, LUOGU, CSES, KATTIS];

/// The judge that `--as` calls `name`.
pub fn named(name: &str) -> Option<&'static Judge> {
    JUDGES.iter().find(|judge| judge.name == name)
}

impl Style {
    /// LeetCode supplies imports, wants a class, and runs all its cases in one process.
    pub fn is_leetcode(self) -> bool {
        matches!(self, Self::Function(Signature::TotalNQueens | Signature::SolveNQueens))
    }
}

impl Judge {
    /// The time for each case. An executable has no language.
    pub fn time_limit_for(&self, language: Option<LanguageId>) -> Duration {
        let extra = self.extra_time.iter().find(|&&(id, ..)| Some(id) == language);
        extra.map_or(self.time_limit, |&(_, factor, seconds)| {
            self.time_limit * factor + Duration::from_secs(seconds)
        })
    }
}

/// Reads a time limit as users type it.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
