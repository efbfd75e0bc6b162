//! Judges a short answer on one case. Such an answer only looks the count up.

use crate::{Scratch, expect};

const CASES: &[(&str, &str)] = &[
    ("cases/n6.in", "6\n"),
    ("cases/n6.out", "4\n"),
    ("cases/kattis/n6.in", "6 0\n0 0\n"),
    ("cases/kattis/n6.out", "4\n"),
    ("cases/luogu/n6.in", "6\n"),
    ("cases/luogu/n6.out", "4\n"),
];

/// What the report says of an answer that passes.
pub const PASSED: &[&str] = &["1 of 1 passed"];

/// Judges a file with this text. `arguments` are its name and any options.
#[track_caller]
pub fn check(arguments: &str, text: &str, exit_code: i32, parts_of_report: &[&str]) {
    let project = Scratch::new(CASES);
    project.write(&format!("mine/{}", arguments.split(' ').next().unwrap()), text);
    let mut judge = project.cargo_judge();
    judge.args(arguments.split(' ')).args(["--time-limit", "60"]).env("LC_ALL", "C");
    expect(&mut judge, exit_code, parts_of_report);
}
