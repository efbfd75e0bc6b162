//! Tests `nqueens-judge` as its users meet it. What needs no process is tested in `src/judge/`.

mod edits;
mod folders;
mod hints;
mod languages;
#[cfg(unix)]
mod machines;
mod one_case;
mod one_file;
#[cfg(unix)]
mod processes;
mod rules;
#[path = "../support/mod.rs"]
mod support;

use std::process::{Command, Output};

use assert_cmd::prelude::*;
use regex_lite::Regex;

use support::{Scratch, misbehave};

impl Scratch {
    /// The installed `nqueens-judge`, as typed in the folder `mine`, where answers go.
    fn judge(&self) -> Command {
        self.write("mine/.keep", "");
        let mut judge = Command::new(assert_cmd::cargo::cargo_bin!("nqueens-judge"));
        judge.current_dir(self.path("mine")).env_remove("NQUEENS_RUSTFLAGS");
        judge
    }

    /// The same, as the alias `cargo judge` runs it: on this project's cases.
    fn cargo_judge(&self) -> Command {
        self.write("examples/.keep", "");
        let mut judge = self.judge();
        judge.arg("--from-cargo").env("CARGO_MANIFEST_DIR", self.path(""));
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

/// The command must end with this exit code, and print each of `parts`.
#[track_caller]
fn expect(command: &mut Command, code: i32, parts: &[&str]) {
    assert_has(&transcript(command, code), parts);
}

#[track_caller]
fn assert_has(report: &str, parts: &[&str]) {
    for part in parts {
        // A sentence may have been wrapped at any space.
        let unwrapped = report.replace("\n  ", " ");
        assert!(report.contains(part) || unwrapped.contains(part), "no {part:?} in:\n{report}");
    }
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../snapshots/judge",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}
