//! Shows that the tests can fail: what `cargo test` reports on projects that are wrong on purpose.

use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use assert_cmd::prelude::*;
use libtest_mimic::Trial;
use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{MISBEHAVE, Scratch, misbehave};

/// With this variable set, this executable runs `tests/cases.rs` and nothing else.
pub const ACT_AS_HARNESS: &str = "NQUEENS_ACT_AS_HARNESS";

/// The exit code of a test run that failed.
const FAILED: i32 = 101;

/// What a scenario runs.
#[derive(Clone, Copy)]
enum Subject {
    /// The harness, on a `src/main.rs` that does what each input tells it to.
    Main,
    /// The harness, with that program in `NQUEENS_BIN`.
    Attempt,
    /// This target's tests of the examples and of the layout.
    Examples,
}

struct Scenario {
    name: &'static str,
    subject: Subject,
    files: &'static [(&'static str, &'static str)],
    arguments: &'static [&'static str],
    time_limit: &'static str,
    exit_code: i32,
}

const fn failing(name: &'static str, subject: Subject, files: &'static [(&str, &str)]) -> Scenario {
    Scenario { name, subject, files, arguments: &[], time_limit: "60", exit_code: FAILED }
}

const GOOD_IN: (&str, &str) = ("cases/good.in", "print 92\n");
const GOOD_OUT: (&str, &str) = ("cases/good.out", "92\n");
const BAD_OUT: (&str, &str) = ("cases/bad.out", "92\n");
const FOUR_IN: (&str, &str) = ("cases/n4.in", "4\n");
const FOUR_OUT: (&str, &str) = ("cases/n4.out", "2\n");
const NEEDS_PYTHON: &[(&str, &str)] =
    &[("examples/programmers.py", "def solution(n): return 2"), FOUR_IN, FOUR_OUT];

#[rustfmt::skip]
const SCENARIOS: &[Scenario] = {
    use Subject::{Attempt, Examples, Main};
    &[
        failing("wrong_answer", Main, &[
            ("cases/a.in", "print 1"), ("cases/a.out", "1"), ("cases/bad.in", "print 91\n"), BAD_OUT, GOOD_IN, GOOD_OUT,
        ]),
        failing("extra_line", Main, &[("cases/bad.in", "print 92\n0\n"), BAD_OUT]),
        failing("unseen_character", Main, &[("cases/bad.in", "print \u{feff}92\n"), BAD_OUT]),
        failing("crash", Main, &[("cases/bad.in", "crash 92\n"), BAD_OUT]),
        failing("stderr", Main, &[("cases/bad.in", "warn 92\n"), BAD_OUT]),
        failing("overflow", Main, &[("cases/bad.in", "add 92"), BAD_OUT]),
        failing("not_refused", Main, &[("cases/rejected/taken.in", "print 92\n"), GOOD_IN, GOOD_OUT]),
        Scenario { time_limit: "0.5", ..failing("time_limit", Main, &[
            ("cases/bad.in", "sleep on\n"), BAD_OUT, ("cases/rejected/later.in", "sleep on\n"),
        ]) },
        Scenario { time_limit: "soon", ..failing("bad_time_limit", Main, &[GOOD_IN, GOOD_OUT]) },
        failing("misplaced_files", Main, &[
            ("cases/deep/no_answer.in", ""), ("cases/no_input.ans", ""), ("cases/good.txt", ""),
            ("cases/two.in", ""), ("cases/two.out", ""), ("cases/two.ans", ""),
            ("cases/rejected/0.in", ""), ("cases/rejected/0.out", ""), GOOD_IN, GOOD_OUT,
        ]),
        failing("no_cases", Main, &[("cases/README.md", "")]),
        Scenario { exit_code: 0, ..failing("harmless_differences", Main, &[
            ("cases/a b.c.in", "print 1 2\n3"), ("cases/a b.c.ans", "\u{feff}1 2 \r\n3\t\r\n\r\n"),
            ("cases/여덟.in", "print 92 \r\n\n"), ("cases/여덟.out", "92"),
            ("cases/.DS_Store", ""), ("cases/.hidden/8.in", ""), ("cases/README.md", ""),
        ]) },
        Scenario { exit_code: 0, ..failing("any_input", Main, &[
            ("cases/large.in", "100\nprint 1"), ("cases/large.out", "1"),
            ("cases/slow/later.in", ""), ("cases/slow/later.out", ""),
            ("examples/judge.py", ""), ("cases/judge/1.in", ""), ("cases/judge/1.out", ""),
            ("cases/more/judge/1.in", "print 1"), ("cases/more/judge/1.out", "1"),
        ]) },

        failing("attempt", Attempt, &[
            ("cases/a.in", "warn 92\n"), ("cases/a.out", "92\n"), ("cases/bad.in", "print 91\n"), BAD_OUT,
            ("cases/spellings/odd.in", ""), ("cases/spellings/odd.out", ""), ("cases/rejected/0.in", ""),
        ]),
        Scenario { arguments: &["--ignored", "cses/"], ..failing("attempt_none_chosen", Attempt, &[
            ("examples/cses.rs", ""), ("cases/cses/1.in", ""), ("cases/cses/1.out", ""), GOOD_IN, GOOD_OUT,
        ]) },

        Scenario { arguments: &["layout::"], ..failing("unused_files", Examples, &[
            ("examples/lonely.rs", ""), ("examples/other.kt", ""), FOUR_IN, FOUR_OUT,
            ("examples/luogu.rs", ""), ("cases/luogu/6.in", "6"), ("cases/luogu/6.out", ""),
            ("cases/luogu/14.in", "14"), ("cases/luogu/14.out", ""), ("cases/luogu/no_answer.in", ""),
            ("tests/snapshots/rejected/gone.snap", ""), ("tests/snapshots/cses/rejected/gone.snap", ""),
            ("tests/snapshots/harness/gone.snap", ""), ("tests/snapshots/of_a_unit_test.snap", ""),
        ]) },
        Scenario { arguments: &["programmers"], ..failing("wrong_example", Examples, &[
            ("examples/programmers.rs", "fn solution(_: u8) -> u8 { 3 }"), FOUR_IN, FOUR_OUT,
            ("cases/n10.in", "10\n"), ("cases/n10.out", "724\n"),
        ]) },
        Scenario { arguments: &["programmers"], exit_code: 0, ..failing("missing_tool", Examples, NEEDS_PYTHON) },
        Scenario {
            arguments: &["programmers", "--include-ignored"],
            ..failing("missing_tool_asked_for", Examples, NEEDS_PYTHON)
        },
    ]
};

/// The names of the snapshots in use, below `tests/snapshots/`.
pub fn snapshots() -> impl Iterator<Item = String> {
    SCENARIOS.iter().map(|scenario| format!("harness/{}", scenario.name))
}

pub fn trials() -> Vec<Trial> {
    let trial = |scenario: &'static Scenario| {
        test(&format!("harness::{}", scenario.name), || check(scenario))
    };
    let mut trials: Vec<_> = SCENARIOS.iter().map(trial).collect();
    if cfg!(unix) {
        trials.push(test("harness::special_files", no_pipe_hangs_a_run));
    }
    trials
}

/// A test that fails by panicking.
fn test(name: &str, check: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        check();
        Ok(())
    })
}

fn cargo_test(project: &Scratch, subject: Subject) -> Command {
    project.write("src/main.rs", fs::read(MISBEHAVE).unwrap());
    let mut tests = Command::new(env::current_exe().unwrap());
    tests.current_dir(project.path("")).args(["--color=never", "--no-capture"]);
    tests.env_remove("NQUEENS_BIN").env_remove("NQUEENS_RUSTFLAGS");
    match subject {
        Subject::Main => tests.env(ACT_AS_HARNESS, "1"),
        Subject::Attempt => tests.env(ACT_AS_HARNESS, "1").env("NQUEENS_BIN", misbehave()),
        Subject::Examples => tests.env("NQUEENS_PYTHON", "no-such-python"),
    };
    tests
}

fn check(scenario: &Scenario) {
    let project = Scratch::new(scenario.files);
    let mut tests = cargo_test(&project, scenario.subject);
    tests.args(scenario.arguments).env("NQUEENS_TIME_LIMIT", scenario.time_limit);
    let run = tests.assert().code(scenario.exit_code);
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

/// One pipe lies among the cases. Another would fill up, if it brought the input that a program never reads.
fn no_pipe_hangs_a_run() {
    let project = Scratch::new(&[("cases/huge.out", ""), ("cases/pipe.out", "")]);
    project.write("cases/huge.in", "0\n".repeat(1 << 20));
    Command::new("mkfifo").arg(project.path("cases/pipe.in")).assert().success();
    let mut tests = cargo_test(&project, Subject::Main);
    project.write("src/main.rs", "fn main() { loop { std::thread::park() } }");
    tests.env("NQUEENS_TIME_LIMIT", "0.2");
    let run = assert_cmd::Command::from_std(tests).timeout(Duration::from_secs(60)).assert();
    run.code(FAILED).stdout(contains("stopped after").and(contains("layout::cases/pipe.in")));
}
