//! What a file's path says of its judge and its problem.

use std::path::Path;

use crate::judge::judges::{self, Judge};

/// How people name a judge, and our problem there.
struct Site {
    judge: &'static Judge,
    number: Option<&'static str>,
    names: &'static [&'static str],
}

/// macOS may store Korean names decomposed (NFD), so each is listed in both forms.
const SITES: &[Site] = &[
    Site {
        judge: &judges::PROGRAMMERS,
        number: Some("12952"),
        names: &[
            "programmers",
            "프로그래머스",
            "\u{1111}\u{1173}\u{1105}\u{1169}\u{1100}\u{1173}\u{1105}\u{1162}\u{1106}\u{1165}\u{1109}\u{1173}",
        ],
    },
    Site {
        judge: &judges::BAEKJOON,
        number: Some("9663"),
        names: &[
            "baekjoon",
            "baekjun",
            "beakjoon",
            "backjoon",
            "backjun",
            "boj",
            "acmicpc",
            "백준",
            "\u{1107}\u{1162}\u{11a8}\u{110c}\u{116e}\u{11ab}",
        ],
    },
    Site { judge: &judges::LUOGU, number: Some("1219"), names: &["luogu", "洛谷"] },
    Site { judge: &judges::CSES, number: Some("1624"), names: &["cses"] },
    Site { judge: &judges::KATTIS, number: None, names: &["kattis", "holeynqueens"] },
    // LeetCode's two problems are told apart by their functions.
    Site { judge: &judges::LEETCODE, number: None, names: &["leetcode", "力扣"] },
];

/// Names that say nothing of the problem, so that the folder around them must.
const GENERAL_NAMES: [&str; 8] =
    ["answer", "app", "index", "main", "program", "sol", "solution", "src"];

/// The name of the file without its extension, and then of each folder above it, in lower case.
pub struct PathClues(Vec<String>);

/// A judge, and the word in the path that points to it.
#[derive(Clone, Copy)]
pub struct Clue {
    pub judge: &'static Judge,
    pub word: &'static str,
}

impl PathClues {
    /// `folder` is the full path of the folder that `file` lies in.
    pub fn new(file: &Path, folder: &Path) -> Self {
        let names = file.file_stem().into_iter().chain(folder.iter().rev());
        Self(names.map(|name| name.to_string_lossy().to_lowercase()).collect())
    }

    pub fn of(file: &Path) -> Self {
        let folder = Path::new(".").join(file).with_file_name(".");
        Self::new(file, &folder.canonicalize().unwrap_or(folder))
    }

    /// The problem number or judge's name that is nearest to the file.
    pub fn nearest(&self) -> Option<Clue> {
        self.0.iter().find_map(|name| our_number(name).or_else(|| site_name(name)))
    }

    /// The judge's name that is nearest to the file.
    pub fn site(&self) -> Option<Clue> {
        self.0.iter().find_map(|name| site_name(name))
    }

    /// Our problem's number, unless another problem's is nearer. Also says if it is in the file's name.
    pub fn problem_number(&self) -> Option<(Clue, bool)> {
        let place =
            self.0.iter().position(|name| our_number(name).is_some() || has_other_number(name))?;
        Some((our_number(&self.0[place])?, place == 0))
    }

    /// The names that may hold the problem's title. Those are the file's, its folder's if that is general,
    /// and all up to a judge's name that is near.
    pub fn title(&self) -> String {
        const NEAR: usize = 4;
        let general =
            self.0.iter().take_while(|name| GENERAL_NAMES.contains(&name.as_str())).count();
        let site = self.0.iter().take(NEAR).position(|name| site_name(name).is_some()).unwrap_or(0);
        self.0[..self.0.len().min(general.max(site) + 1)].join("/")
    }

    /// Whether the file or its folder has the number of some other problem. Beside our problem's title, a
    /// number such as 1105 is more likely a date.
    pub fn names_other_problem(&self, has_our_title: bool) -> bool {
        let is_date = |number: &str| number.len() == 4 && ("1001"..="1231").contains(&number);
        let mut near = self.0.iter().take(2).filter(|name| has_other_number(name));
        near.any(|name| !has_our_title || !numbers(name).any(is_date))
    }

    /// Whether the file or any folder above it has this word in its name.
    pub fn has_word(&self, word: &str) -> bool {
        self.0.iter().any(|name| name.contains(word))
    }

    /// Whether the file or its folder has this number.
    pub fn has_number(&self, wanted: &str) -> bool {
        self.0.iter().take(2).any(|name| numbers(name).any(|number| number == wanted))
    }
}

/// Without their leading zeros.
fn numbers(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_digit()).map(|digits| digits.trim_start_matches('0'))
}

fn our_number(name: &str) -> Option<Clue> {
    SITES.iter().find_map(|site| {
        let word = site.number.filter(|&ours| numbers(name).any(|number| number == ours))?;
        Some(Clue { judge: site.judge, word })
    })
}

/// Problems have four or five digits. A number that starts with 20 is more likely a year.
fn has_other_number(name: &str) -> bool {
    let is_problem = |number: &str| (4..=5).contains(&number.len()) && !number.starts_with("20");
    our_number(name).is_none() && numbers(name).any(is_problem)
}

fn site_name(name: &str) -> Option<Clue> {
    let words = || name.split(|c: char| !c.is_alphabetic());
    let letters: String = words().collect();
    // A short name must be a whole word, since it could be part of any other.
    let is_there = |wanted: &&&str| match wanted.len() {
        ..=4 => words().any(|word| word == **wanted),
        _ => letters.contains(*wanted),
    };
    SITES
        .iter()
        .find_map(|site| Some(Clue { judge: site.judge, word: site.names.iter().find(is_there)? }))
}
