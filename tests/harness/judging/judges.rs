//! The judges, as data.

use std::ops::RangeInclusive;
use std::time::Duration;

/// How a judge hands an answer its input, and takes the result.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Stdin,
    Function(Signature),
}

/// Whose signatures a function follows. Each language spells them in its own row.
#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    Programmers,
    LeetCode,
}

pub struct Judge {
    /// As in `--as NAME`, `examples/NAME.*` and `cases/NAME/`.
    pub name: &'static str,
    pub title: &'static str,
    pub style: Style,
    /// Whether it gives N and wants the count, as the cases in no judge's folder do.
    pub is_plain: bool,
    pub sizes: RangeInclusive<u32>,
    pub time_limit: Duration,
    pub is_limit_guessed: bool,
    /// What a Java answer's class must be called, if the judge minds.
    pub java_class: Option<&'static str>,
}

/// Stands for a judge that has an answer in `examples/` but no row here.
pub const UNLISTED: Judge = Judge {
    name: "",
    title: "",
    style: Style::Stdin,
    is_plain: false,
    sizes: 0..=u32::MAX,
    time_limit: Duration::from_secs(10),
    is_limit_guessed: false,
    java_class: None,
};

pub const BAEKJOON: Judge = Judge {
    name: "baekjoon",
    title: "Baekjoon 9663",
    is_plain: true,
    sizes: 1..=14,
    time_limit: Duration::from_secs(10),
    java_class: Some("Main"),
    ..UNLISTED
};

pub const JUDGES: &[Judge] = &[
    Judge {
        name: "programmers",
        title: "Programmers 12952",
        style: Style::Function(Signature::Programmers),
        is_plain: true,
        sizes: 1..=12,
        time_limit: Duration::from_secs(10),
        is_limit_guessed: false,
        java_class: Some("Solution"),
    },
    BAEKJOON,
    Judge {
        name: "leetcode",
        title: "LeetCode 52",
        style: Style::Function(Signature::LeetCode),
        is_plain: true,
        sizes: 1..=9,
        time_limit: Duration::from_secs(10),
        is_limit_guessed: true,
        java_class: Some("Solution"),
    },
    Judge {
        name: "luogu",
        title: "Luogu P1219",
        sizes: 6..=13,
        time_limit: Duration::from_secs(1),
        java_class: Some("Main"),
        ..UNLISTED
    },
    Judge {
        name: "cses",
        title: "CSES 1624",
        sizes: 8..=8,
        time_limit: Duration::from_secs(1),
        ..UNLISTED
    },
    Judge {
        name: "kattis",
        title: "Kattis holeynqueensbatman",
        sizes: 3..=12,
        time_limit: Duration::from_secs(7),
        ..UNLISTED
    },
];

pub fn named(name: &str) -> Option<&'static Judge> {
    JUDGES.iter().find(|judge| judge.name == name)
}
