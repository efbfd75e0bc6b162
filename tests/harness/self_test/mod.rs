//! Shows that the harness can fail, by running it on small projects that are wrong on purpose.

mod cargo_judge;
mod cargo_test;
mod languages;
#[cfg(unix)]
mod processes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use libtest_mimic::Trial;
use tempfile::TempDir;

use crate::cache;
use crate::judging::judges::BAEKJOON;

/// Makes this binary act as `cargo judge`, whose own binary not every `cargo test` builds.
pub const BE_CARGO_JUDGE: &str = "NQUEENS_SELF_TEST_JUDGE";

const MISBEHAVE: &str = "tests/harness/self_test/misbehave.rs";

pub fn trials() -> Vec<Trial> {
    let mut trials: Vec<_> = cargo_test::trials().collect();
    trials.extend(cargo_judge::trials());
    trials.extend(languages::trials());
    #[cfg(unix)]
    trials.extend(processes::trials());
    trials
}

/// The names of the snapshots in use, below `tests/snapshots/`.
pub fn snapshots() -> impl Iterator<Item = String> {
    let names = cargo_test::names().chain(cargo_judge::names());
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

    /// As typed in the folder `mine`, where answers go.
    fn cargo_judge(&self) -> Command {
        self.write("mine/.keep", "");
        let mut judge = Command::new(env::current_exe().unwrap());
        judge.current_dir(self.path("mine")).env(BE_CARGO_JUDGE, "1");
        judge.env("CARGO_MANIFEST_DIR", self.0.path());
        judge
    }
}
