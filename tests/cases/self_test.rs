//! Shows that the harness can fail: what `cargo test` reports on projects that are wrong on purpose.

use std::process::Command;
use std::{env, fs};

use assert_cmd::prelude::*;
use libtest_mimic::Trial;

use crate::support::{MISBEHAVE, Scratch, misbehave, test};
use crate::trial::FAILED;

struct Scenario {
    name: &'static str,
    files: &'static [(&'static str, &'static str)],
    /// Whether the program comes from `NQUEENS_BIN` instead of `src/main.rs`.
    is_attempt: bool,
    arguments: &'static [&'static str],
    time_limit: &'static str,
    exit_code: u8,
}

const fn failing(name: &'static str, files: &'static [(&str, &str)]) -> Scenario {
    Scenario { name, files, is_attempt: false, arguments: &[], time_limit: "60", exit_code: FAILED }
}

const GOOD_IN: (&str, &str) = ("cases/good.in", "print 92\n");
const GOOD_OUT: (&str, &str) = ("cases/good.out", "92\n");

#[rustfmt::skip]
const SCENARIOS: &[Scenario] = &[
    failing("wrong_answer", &[
        ("cases/bad.in", "print 91\n"), ("cases/bad.out", "92\n"),
        ("cases/extra.in", "print 92\n0\n"), ("cases/extra.out", "92\n"),
        ("cases/flood.in", "flood 92"), ("cases/flood.out", "92\n"),
        ("cases/unseen.in", "print \u{feff}92\n"), ("cases/unseen.out", "92\n"),
        GOOD_IN, GOOD_OUT,
    ]),
    failing("runtime_error", &[
        ("cases/crash.in", "crash 92\n"), ("cases/crash.out", "92\n"),
        ("cases/warn.in", "warn 92\n"), ("cases/warn.out", "92\n"),
        GOOD_IN, GOOD_OUT,
    ]),
    Scenario { time_limit: "0.5", ..failing("time_limit", &[
        ("cases/hang.in", "hang on\n"), ("cases/hang.out", "92\n"),
    ]) },
    failing("not_refused", &[("cases/rejected/taken.in", "print 92\n"), GOOD_IN, GOOD_OUT]),
    failing("input_without_answer", &[("cases/deep/8.in", ""), GOOD_IN, GOOD_OUT]),
    failing("answer_without_input", &[("cases/8.ans", ""), GOOD_IN, GOOD_OUT]),
    failing("two_answers", &[
        ("cases/8.in", ""), ("cases/8.out", ""), ("cases/8.ans", ""), GOOD_IN, GOOD_OUT,
    ]),
    failing("rejected_with_answer", &[
        ("cases/rejected/0.in", ""), ("cases/rejected/0.out", ""), GOOD_IN, GOOD_OUT,
    ]),
    failing("stray_file", &[("cases/8.txt", ""), GOOD_IN, GOOD_OUT]),
    failing("no_cases", &[("cases/README.md", "")]),
    failing("unreached_example", &[
        ("examples/lonely.rs", ""), ("examples/other.kt", ""), GOOD_IN, GOOD_OUT,
    ]),
    failing("size_of_no_program", &[
        ("cases/n17.in", "17\n"), ("cases/n17.out", "only the counter's\n"),
        ("cases/n31.in", "31\n"), ("cases/n31.out", "nobody's\n"),
        GOOD_IN, GOOD_OUT,
    ]),
    failing("orphan_snapshot", &[
        ("tests/snapshots/rejected/gone.snap", ""), ("tests/snapshots/cses/rejected/gone.snap", ""),
        ("tests/snapshots/harness/gone.snap", ""), ("tests/snapshots/of_a_unit_test.snap", ""),
        GOOD_IN, GOOD_OUT,
    ]),
    Scenario { exit_code: 0, ..failing("downloads", &[
        ("cases/input/1.in", "print 1"), ("cases/output/1.out", "1"),
        ("cases/in/a.txt", "print 2"), ("cases/out/a.txt", "2"),
        ("cases/input.1.txt", "print 3"), ("cases/output.1.txt", "3"),
        ("cases/x/Input/Input00.txt", "print 4"), ("cases/x/Output/Output00.txt", "4"),
        ("cases/in/answer.txt", "print 5"), ("cases/out/answer.txt", "5"),
        ("cases/1.in.txt", "print 6"), ("cases/1.out.txt", "6"),
        ("cases/output/beside.in", "print 7"), ("cases/output/beside.out", "7"),
        ("cases/1.desc", ""), ("cases/testdata.yaml", ""), ("cases/README", ""),
    ]) },
    Scenario { is_attempt: true, arguments: &["cses"], ..failing("attempt_all_ignored", &[
        ("cases/cses/1.in", ""), ("cases/cses/1.out", ""), GOOD_IN, GOOD_OUT,
    ]) },
    Scenario { is_attempt: true, arguments: &["typo"], ..failing("attempt_none_chosen", &[
        GOOD_IN, GOOD_OUT,
    ]) },
    Scenario { is_attempt: true, ..failing("attempt", &[
        ("cases/bad.in", "print 91\n"), ("cases/bad.out", "92\n"),
        ("cases/warn.in", "warn 92\n"), ("cases/warn.out", "92\n"),
        ("cases/windows.in", "\u{feff}\r\nquote 8 \r\n9"), ("cases/windows.out", r#""8\n9\n""#),
        ("cases/spellings/odd.in", ""), ("cases/spellings/odd.out", ""),
        ("cases/n17.in", "17\n"), ("cases/n17.out", ""),
        ("cases/rejected/0.in", ""),
        ("examples/judge.rs", ""), ("cases/judge/1.in", ""), ("cases/judge/1.out", ""),
        GOOD_IN, GOOD_OUT,
    ]) },
    Scenario { exit_code: 0, ..failing("harmless_differences", &[
        ("cases/a b.c.in", "print 1 2\n3"), ("cases/a b.c.ans", "\u{feff}1 2 \r\n3\t\r\n\r\n"),
        ("cases/여덟.in", "print 92 \r\n\n"), ("cases/여덟.out", "92"),
        ("cases/.DS_Store", ""), ("cases/.hidden/8.in", ""), ("cases/README.md", ""),
    ]) },
];

/// The names of the snapshots in use, below `tests/snapshots/`.
pub fn snapshots() -> impl Iterator<Item = String> {
    SCENARIOS.iter().map(|scenario| format!("harness/{}", scenario.name))
}

pub fn trials() -> Vec<Trial> {
    let trial = |scenario: &'static Scenario| {
        test(&format!("harness::{}", scenario.name), || check(scenario))
    };
    let trials = SCENARIOS.iter().map(trial);
    #[cfg(unix)]
    let trials = trials.chain([test("harness::special_files", no_special_file_hangs_a_run)]);
    trials.collect()
}

/// `cargo test` in a project whose `src/main.rs` does what each input tells it to.
fn cargo_test(project: &Scratch) -> Command {
    project.write("src/main.rs", fs::read(MISBEHAVE).unwrap());
    let mut harness = Command::new(env::current_exe().unwrap());
    harness.current_dir(project.path("")).env("NQUEENS_TIME_LIMIT", "60");
    harness.args(["--test-threads=1", "--color=never", "--no-capture"]);
    harness.args(["--skip=harness::", "--skip=property::", "--skip=count::"]);
    harness
}

fn check(scenario: &Scenario) {
    let project = Scratch::new(scenario.files);
    let mut harness = cargo_test(&project);
    harness.args(scenario.arguments).env("NQUEENS_TIME_LIMIT", scenario.time_limit);
    if scenario.is_attempt {
        harness.env("NQUEENS_BIN", misbehave());
    }
    let run = harness.assert().code(i32::from(scenario.exit_code));
    let report = [&run.get_output().stderr[..], &run.get_output().stdout].concat();
    insta::with_settings!({
        snapshot_path => "../snapshots/harness",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(scenario.name, without_noise(str::from_utf8(&report).unwrap())) });
}

/// Drops the running time, and the count of tests that were filtered out.
fn without_noise(report: &str) -> &str {
    report.split("; 0 measured").next().unwrap()
}

#[cfg(unix)]
fn no_special_file_hangs_a_run() {
    use predicates::str::contains;

    let project = Scratch::new(&[GOOD_IN, GOOD_OUT, ("cases/huge.out", "")]);
    Command::new("mkfifo").arg(project.path("cases/pipe.in")).assert().success();
    // A sparse file, which takes no disk space but would not fit in memory.
    fs::File::create(project.path("cases/huge.in")).unwrap().set_len(1 << 40).unwrap();
    let mut harness = assert_cmd::Command::from_std(cargo_test(&project));
    let run = harness.arg("--skip=huge").timeout(std::time::Duration::from_secs(60)).assert();
    run.code(101)
        .stdout(contains("cases/pipe.in: not a regular file"))
        .stdout(contains("1 passed"));
}
