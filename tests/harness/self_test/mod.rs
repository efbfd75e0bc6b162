//! Shows that the harness and the judge can fail, by running them on small projects that are wrong on purpose.

mod cargo_judge;
mod cargo_test;
mod folders;
mod hints;
mod languages;
#[cfg(unix)]
mod processes;
mod rules;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use assert_cmd::prelude::*;
use libtest_mimic::Trial;
use regex_lite::Regex;
use tempfile::TempDir;

use crate::cache;
use nqueens::judge::judges::BAEKJOON;

const MISBEHAVE: &str = "tests/harness/self_test/misbehave.rs";

pub fn trials() -> Vec<Trial> {
    let mut trials: Vec<_> = cargo_test::trials().collect();
    trials.extend(cargo_judge::trials());
    trials.extend(folders::trials());
    trials.extend(hints::trials());
    trials.extend(languages::trials());
    trials.extend(rules::trials());
    #[cfg(unix)]
    trials.extend(processes::trials());
    trials
}

/// The names of the snapshots in use, below `tests/snapshots/`.
pub fn snapshots() -> impl Iterator<Item = String> {
    let names = cargo_test::names()
        .chain(cargo_judge::names())
        .chain(folders::SNAPSHOTS)
        .chain(hints::SNAPSHOTS);
    names.map(|name| format!("harness/{name}"))
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../snapshots/harness",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// The program that does what each input tells it to.
fn misbehave() -> PathBuf {
    cache::program(Path::new(MISBEHAVE), &BAEKJOON).unwrap().executable
}

/// A scratch project, whose `src/main.rs` is [`misbehave`].
struct Scratch(TempDir);

impl Scratch {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("src/main.rs", fs::read(MISBEHAVE).unwrap());
        project.write("examples/.keep", "");
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    fn cargo_test(&self) -> Command {
        let mut harness = Command::new(env::current_exe().unwrap());
        harness.current_dir(&self.0).env("NQUEENS_TIME_LIMIT", "60");
        harness.args(["--test-threads=1", "--color=never", "--no-capture"]);
        harness.args(["--skip=harness::", "--skip=property::", "--skip=count::"]);
        harness
    }

    /// The installed `nqueens-judge`, as typed in the folder `mine`, where answers go.
    fn judge(&self) -> Command {
        self.write("mine/.keep", "");
        let mut judge = Command::new(assert_cmd::cargo::cargo_bin!("nqueens-judge"));
        judge.current_dir(self.path("mine")).env_remove("NQUEENS_RUSTFLAGS");
        judge
    }

    /// The same, as the alias `cargo judge` runs it: on this project's cases.
    fn cargo_judge(&self) -> Command {
        let mut judge = self.judge();
        judge.arg("--from-cargo").env("CARGO_MANIFEST_DIR", self.0.path());
        judge
    }
}

/// All that the command prints, with `#.##` for each time. It must end with this exit code.
#[track_caller]
fn transcript(command: &mut Command, code: i32) -> String {
    let run = command.assert().code(code);
    let Output { stdout, stderr, .. } = run.get_output();
    let text = String::from_utf8([&stdout[..], stderr].concat()).unwrap();
    Regex::new(r"[ \d]\d\.\d\d s\b").unwrap().replace_all(&text, " #.## s").into()
}

#[track_caller]
fn assert_has(report: &str, parts: &[&str]) {
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

/// A test of the harness or the judge, which fails by panicking.
fn test(name: &str, check: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(format!("harness::{name}"), move || {
        check();
        Ok(())
    })
}
