//! What the judge prints for one file, and its exit codes.

use nqueens::judge::cases::{Case, Suite};
use nqueens::judge::problems::PROBLEMS;
use nqueens::judge::run::{Limits, Program};
use nqueens::judge::verdict::{self, Verdict};

use crate::{Scratch, assert_has, assert_snapshot, misbehave, transcript};

/// Some commands on one file, and the exit code of each.
struct Scenario {
    name: &'static str,
    file: (&'static str, &'static str),
    commands: &'static [(&'static str, i32)],
}

/// Names that do not sort by size, and cases that no site would send.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("cases/n4.in", "\u{feff}4\r\n"), ("cases/n4.out", "2\n"),
    ("cases/n5.in", "5\n"), ("cases/n5.out", "10\n"),
    ("cases/n10.in", "10\n"), ("cases/n10.out", "724\n"),
    ("cases/n15.in", "15\n"), ("cases/n15.out", "2279184\n"),
    ("cases/spellings/plus.in", "+4\n"), ("cases/spellings/plus.out", "2\n"),
    ("cases/rejected/zero.in", "0\n"),
];

#[rustfmt::skip]
const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "sizes",
        file: ("both.rs", r#"
            fn solution(n: i32) -> i32 {
                // Far more than a program may print as its answer.
                print!("{}", "debugging\n".repeat(200_000));
                match n { 4 => 2, 5 => 10, _ => 724 }
            }
            impl Solution { fn total_n_queens(n: i32) -> i32 { solution(n) } }
        "#),
        commands: &[("both.rs --as programmers", 0), ("both.rs --as LeetCode", 0)],
    },
    Scenario {
        name: "first_failure",
        file: ("wrong.rs", r#"
            fn solution(n: u8) -> u8 {
                println!("n is \"{n}\"");
                assert_eq!(std::io::stdin().lines().count(), 0);
                eprintln!("\t퀸 \\ \x1b[2J");
                if n == 10 { std::process::exit(3) }
                2
            }
        "#),
        commands: &[("wrong.rs --as programmers", 1)],
    },
    Scenario {
        name: "time_limit",
        file: ("slow.rs", "fn solution(_: u8) -> u8 { loop {} }"),
        commands: &[("slow.rs --time-limit 0.2", 1)],
    },
    Scenario {
        name: "nothing",
        file: ("stdin.py", "# solution(n)\n'''\nsolution(n)'''\nsolution = 0\ndef solution(): print(input())"),
        commands: &[
            ("stdin.py --as programmers", 2), ("stdin.py --as baekjoon", 2), ("stdin.py --as cses", 2),
            (".", 2), ("../cases/n4.out", 2), ("stdin.py --time-limit 0", 2), ("stdin.py --exclude [", 2),
        ],
    },
    Scenario {
        name: "class",
        file: ("free.rs", "fn total_n_queens(n: i32) -> i32 { 2 }"),
        commands: &[("free.rs", 2)],
    },
    Scenario {
        name: "unknown",
        file: ("queens.py", "print(input())"),
        commands: &[("queens.py", 2), ("queens.py --cases nowhere", 2)],
    },
];

#[test]
fn the_reports_are_as_stored() {
    for scenario in SCENARIOS {
        check(scenario);
    }
}

fn check(scenario: &Scenario) {
    let project = Scratch::new(CASES);
    project.write(&format!("mine/{}", scenario.file.0), scenario.file.1);
    let mut session = String::new();
    for &(arguments, code) in scenario.commands {
        let mut judge = project.cargo_judge();
        judge.args(arguments.split(' ')).env("NQUEENS_PYTHON", "no-such-python");
        session += &format!("$ cargo judge {arguments}\n{}", transcript(&mut judge, code));
    }
    assert_snapshot(scenario.name, &session);
}

#[test]
fn a_missing_file_is_not_judged() {
    let text = transcript(Scratch::new(CASES).cargo_judge().arg("gone.py"), 2);
    assert!(text.starts_with("gone.py: not judged\nerror: cannot read gone.py: "), "{text}");
}

#[test]
fn an_executable_reads_stdin_whatever_the_problem() {
    let project = Scratch::new(&[("cases/a.in", "warn 92"), ("cases/a.out", "92")]);
    let text = transcript(project.cargo_judge().arg(misbehave()).arg("--as=programmers"), 0);
    assert!(text.ends_with("1 of 1 passed on Programmers 12952\n"), "{text}");
}

#[test]
fn the_installed_judge_has_its_cases_built_in() {
    let project = Scratch::new(CASES);
    project.write("mine/a.rs", std::fs::read("examples/leetcode.rs").unwrap());
    let mut judge = project.judge();
    // It must not take the cases of whatever package runs it.
    judge.env("CARGO_MANIFEST_DIR", project.path("")).arg("a.rs");
    assert_has(&transcript(&mut judge, 0), &["n01  ok", "n09  ok"]);
}

#[test]
fn every_size_of_every_problem_has_a_case() {
    let suite = Suite::of_checkout("".as_ref()).unwrap();
    for problem in PROBLEMS {
        // An input starts with N, or with a row of the board.
        let size = |case: &Case| {
            let input = String::from_utf8(case.start_of_clean_input()).unwrap();
            let word = input.split_whitespace().next().unwrap();
            word.parse().unwrap_or(word.len() as u32)
        };
        let sizes: Vec<_> =
            suite.select(problem, problem.style).unwrap().cases.iter().map(size).collect();
        assert!(problem.sizes.clone().all(|n| sizes.contains(&n)), "{sizes:?}");
    }
}

#[test]
fn own_cases_may_have_any_layout() {
    let project = Scratch::new(&[
        ("mine/tests/input/1.txt", "8\nprint 92 50"),
        ("mine/tests/output/1.txt", "92\n50\n"),
        ("mine/tests/large.in", "13\n"),
        ("mine/tests/large.ans", "73712\n"),
    ]);
    let utf16 = "\u{feff}8\r\nquote 8\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    project.write("mine/tests/powershell.in", utf16.collect::<Vec<_>>());
    project.write("mine/tests/powershell.out", r#""8\n""#);
    let judge = |name, code| {
        transcript(project.judge().arg(misbehave()).args(["--cases", "tests", "--as", name]), code)
    };
    // Only Kattis compares tokens.
    assert_has(&judge("kattis", 0), &["1 of your cases left out", "2 of 2 passed on Kattis"]);
    assert_has(&judge("programmers", 1), &["1 of 2 passed on Programmers"]);
}

/// Judges the program that does what `input` tells it to.
#[track_caller]
fn obeying(input: &str, expected: &str, arguments: &str, code: i32) -> String {
    let project = Scratch::new(&[("mine/a.in", &format!("8\n{input}")), ("mine/a.out", expected)]);
    let mut judge = project.judge();
    judge.arg(misbehave()).args(["--cases", "."]).args(arguments.split(' '));
    transcript(judge.env("FORCE_COLOR", "1"), code)
}

#[test]
fn an_answer_gets_an_empty_folder_and_few_variables() {
    assert_has(&obeying("look around", "0 false", "--as baekjoon", 0), &["1 of 1 passed"]);
}

#[test]
fn the_limit_is_on_processor_time() {
    assert_has(&obeying("nap 92", "92", "--as luogu", 0), &["1 of 1 passed"]);
    let report = obeying("hang on", "92", "--as luogu --time-limit 0.1", 1);
    assert_has(&report, &["time limit (stopped, because it slept"]);
}

#[test]
fn endless_output_is_stopped() {
    let report = obeying("flood 92", "92", "--as baekjoon", 1);
    assert_has(&report, &["wrong answer (stopped for too much output)"]);
}

#[test]
#[cfg_attr(windows, ignore = "Windows gives only samples, which may miss a short peak")]
fn memory_is_limited_where_the_limit_is_known() {
    assert_has(&obeying("eat 130", "1", "--as baekjoon", 1), &["memory limit (stopped at 128 MB)"]);
    obeying("eat 100", "1", "--as baekjoon", 0);
    obeying("eat 130", "1", "--as programmers", 0);
}

#[test]
fn the_judges_own_memory_is_not_the_answers() {
    let project = Scratch::new(&[("a.in", "print 1"), ("a.out", "1")]);
    let case = Case::new("a".into(), project.path("a.in"), Some(project.path("a.out")));
    let limits = Limits { memory: 30 << 20, ..Limits::PATIENT };
    let _ballast = std::hint::black_box(vec![1_u8; 60 << 20]);
    let outcome = verdict::judge(&Program::new(misbehave()), &case, limits).unwrap();
    assert_eq!(outcome.verdict, Verdict::Ok);
}

#[test]
#[cfg(unix)]
fn the_size_of_a_file_is_limited() {
    obeying("fill 63", "1", "--as baekjoon", 0);
    let report = obeying("fill 65", "1", "--as baekjoon", 1);
    // If whatever started the tests ignores the signal, the answer's write fails instead.
    assert!(report.contains("more than 64 MB") || report.contains("FileTooLarge"), "{report}");
}

#[test]
fn an_answer_has_a_large_stack() {
    let project = Scratch::new(&CASES[..2]);
    let text = "fn main() { print!(\"{}\", std::hint::black_box(&mut [2_u8; 20 << 20])[0]) }";
    project.write("mine/9663.rs", text);
    transcript(project.cargo_judge().arg("9663.rs"), 0);
}

#[test]
#[ignore = "takes 2 GB"]
fn any_answer_is_stopped_at_2_gb() {
    let report = obeying("eat 3000", "1", "--as programmers --time-limit 600", 1);
    assert_has(&report, &["memory limit (stopped at 2048 MB)"]);
}
