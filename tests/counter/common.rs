//! What the tests of the library and of `nqueens-count` share.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::prelude::*;
use tempfile::TempDir;

pub const SYSTEM_FAILURE: i32 = 1;
pub const REFUSED: i32 = 2;
pub const INCOMPLETE: i32 = 3;

pub struct Published {
    pub total: u128,
    pub unique: u128,
}

pub fn published(n: usize) -> Published {
    let mut rows = include_str!("../published.tsv").lines();
    let row = rows
        .find_map(|row| row.strip_prefix(&format!("{n}\t")))
        .unwrap();
    let (total, unique) = row.split_once('\t').unwrap();
    Published {
        total: total.parse().unwrap(),
        unique: unique.parse().unwrap(),
    }
}

/// A scratch folder to run `nqueens-count` in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn command(&self, args: &str) -> assert_cmd::Command {
        let mut command = cargo_bin_cmd!("nqueens-count");
        command.current_dir(&self.0).args(args.split_whitespace());
        command.timeout(Duration::from_secs(120));
        command
    }

    pub fn run(&self, args: &str) -> Assert {
        self.command(args).assert()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }
}

pub trait Outcome {
    /// Prints `answer` on a line, and nothing else.
    fn answers(self, answer: impl std::fmt::Display);
    /// Prints no answer, and one error that mentions `cause`.
    fn fails(self, code: i32, cause: &str);
}

impl Outcome for Assert {
    #[track_caller]
    fn answers(self, answer: impl std::fmt::Display) {
        self.code(0).stdout(format!("{answer}\n")).stderr("");
    }

    #[track_caller]
    fn fails(self, code: i32, cause: &str) {
        let one_error = predicate::str::contains("error: ").count(1);
        self.code(code)
            .stdout("")
            .stderr(one_error.and(predicate::str::contains(cause)));
    }
}

/// Signs a journal's lines as `docs/cluster.md` says to.
pub fn journal(header: &str, records: &[&str]) -> String {
    let signed = |before: &str, text: &str| {
        format!(
            "{text} {:08x}\n",
            crc32fast::hash(format!("{before}{text}").as_bytes())
        )
    };
    let records = records.iter().map(|record| signed(header, record));
    signed("", header) + &records.collect::<String>()
}
