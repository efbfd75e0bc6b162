//! Shows that the harness can fail, by running it on small projects that are wrong on purpose.

use std::{env, fs};

use assert_cmd::Command;
use libtest_mimic::{Failed, Trial};

use crate::compile;
use crate::submission::Submission;

const MISBEHAVE: &str = "tests/fixtures/misbehave.rs";
const HARNESS_FAILED: i32 = 101;

/// A scratch project, whose `src/main.rs` does what each input tells it to.
struct Scenario {
    name: &'static str,
    files: &'static [(&'static str, &'static str)],
    /// Whether the program comes from `NQUEENS_BIN` instead.
    is_attempt: bool,
    time_limit: &'static str,
    exit_code: i32,
}

const fn failing(name: &'static str, files: &'static [(&str, &str)]) -> Scenario {
    Scenario {
        name,
        files,
        is_attempt: false,
        time_limit: "60",
        exit_code: HARNESS_FAILED,
    }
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
    failing("stray_file", &[("cases/8.in.txt", ""), GOOD_IN, GOOD_OUT]),
    failing("no_cases", &[("cases/README.md", "")]),
    failing("unreached_example", &[
        ("examples/lonely.rs", ""), ("examples/other.py", ""), GOOD_IN, GOOD_OUT,
    ]),
    Scenario { is_attempt: true, ..failing("attempt", &[
        ("cases/bad.in", "print 91\n"), ("cases/bad.out", "92\n"),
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

pub fn trials() -> impl Iterator<Item = Trial> {
    SCENARIOS
        .iter()
        .map(|scenario| Trial::test(format!("harness::{}", scenario.name), || check(scenario)))
}

fn check(scenario: &Scenario) -> Result<(), Failed> {
    let project = tempfile::tempdir()?;
    let program = fs::read_to_string(MISBEHAVE)?;
    let skeleton = [("src/main.rs", program.as_str()), ("examples/.keep", "")];
    for (path, text) in skeleton.iter().chain(scenario.files) {
        let path = project.path().join(path);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }

    let mut harness = Command::new(env::current_exe()?);
    harness
        .current_dir(&project)
        .env("NQUEENS_TIME_LIMIT", scenario.time_limit);
    harness.args(["--test-threads=1", "--color=never"]);
    harness.args(["--skip=harness::", "--skip=property::", "--skip=count::"]);
    if scenario.is_attempt {
        harness.env(
            "NQUEENS_BIN",
            compile::executable(&Submission::plain(MISBEHAVE))?,
        );
    }
    let run = harness.assert().code(scenario.exit_code);

    let report = str::from_utf8(&run.get_output().stdout)?;
    insta::with_settings!({
        snapshot_path => "../snapshots/harness",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(scenario.name, without_noise(report)) });
    Ok(())
}

/// Drops the running time, and the count of tests that were filtered out.
fn without_noise(report: &str) -> &str {
    report.split("; 0 measured").next().unwrap()
}
