//! What `cargo judge` prints, and its exit codes.

use std::process::{Command, Output};

use assert_cmd::prelude::*;
use libtest_mimic::Trial;
use regex_lite::Regex;

use super::{Scratch, assert_snapshot, misbehave};

/// Some commands on one file, and the exit code of each.
struct Scenario {
    name: &'static str,
    file: (&'static str, &'static str),
    commands: &'static [(&'static str, i32)],
}

/// Names that do not sort by size, and cases that no judge would send.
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
        name: "judge_sizes",
        file: ("both.rs", r#"
            fn solution(n: i32) -> i32 {
                // Far more than a program may print as its answer.
                print!("{}", "debugging\n".repeat(200_000));
                match n { 4 => 2, 5 => 10, _ => 724 }
            }
            impl Solution { fn total_n_queens(n: i32) -> i32 { solution(n) } }
        "#),
        commands: &[("both.rs", 0), ("both.rs --as LeetCode", 0)],
    },
    Scenario {
        name: "judge_first_failure",
        file: ("wrong.rs", r#"
            fn solution(n: u8) -> u8 {
                println!("n is \"{n}\"");
                assert_eq!(std::io::stdin().lines().count(), 0);
                eprintln!("\t퀸 \\ \x1b[2J");
                if n == 10 { std::process::exit(3) }
                2
            }
        "#),
        commands: &[("wrong.rs", 1)],
    },
    Scenario {
        name: "judge_time_limit",
        file: ("slow.rs", "fn solution(_: u8) -> u8 { loop { std::thread::park() } }"),
        commands: &[("slow.rs --time-limit 0.2", 1)],
    },
    Scenario {
        name: "judge_nothing",
        file: ("stdin.py", "# solution(n)\n'''\nsolution(n)'''\nsolution = 0\ndef solution(): print(input())"),
        commands: &[
            ("stdin.py", 2), ("stdin.py --as baekjoon", 2), ("stdin.py --as cses", 2),
            (".", 2), ("../cases/n4.out", 2), ("stdin.py --time-limit 0", 2),
        ],
    },
    Scenario {
        name: "judge_class",
        file: ("a.cs", "class Program { static int solution(int n) => 2; }"),
        commands: &[("a.cs", 2)],
    },
    Scenario {
        name: "judge_kept_call",
        file: ("kept.rs", "fn solution(n: u8) -> u8 { n }\nfn main() {\nlet result = solution(4);\n}"),
        commands: &[("kept.rs", 1)],
    },
    Scenario {
        name: "judge_java_class",
        file: ("a.java", "// class Main\npublic class NQueen { class Solution {} int solution(int n) {} }"),
        commands: &[("a.java", 2), ("a.java --as baekjoon", 2)],
    },
];

pub fn names() -> impl Iterator<Item = &'static str> {
    SCENARIOS.iter().map(|scenario| scenario.name)
}

pub fn trials() -> impl Iterator<Item = Trial> {
    let scenario = |scenario: &'static Scenario| {
        Trial::test(format!("harness::{}", scenario.name), || {
            check(scenario);
            Ok(())
        })
    };
    let others = [
        ("judge_missing_file", a_missing_file_gets_one_line as fn()),
        ("judge_executable", any_other_file_reads_stdin),
    ];
    let other = |(name, check): (_, fn())| {
        Trial::test(format!("harness::{name}"), move || {
            check();
            Ok(())
        })
    };
    SCENARIOS.iter().map(scenario).chain(others.map(other))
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
    let times = Regex::new(r"[ \d]\d\.\d\d s\n").unwrap();
    assert_snapshot(scenario.name, &times.replace_all(&session, " #.## s\n"));
}

/// All that the command prints. It must end with this exit code.
#[track_caller]
pub fn transcript(command: &mut Command, code: i32) -> String {
    let run = command.assert().code(code);
    let Output { stdout, stderr, .. } = run.get_output();
    String::from_utf8([&stdout[..], stderr].concat()).unwrap()
}

fn a_missing_file_gets_one_line() {
    let text = transcript(Scratch::new(CASES).cargo_judge().arg("gone.py"), 2);
    assert!(text.starts_with("error: cannot read gone.py: "), "{text}");
    assert_eq!(text.lines().count(), 1);
}

fn any_other_file_reads_stdin() {
    let project = Scratch::new(&[("cases/a.in", "warn 92"), ("cases/a.out", "92")]);
    let text = transcript(project.cargo_judge().arg(misbehave()), 0);
    assert!(text.ends_with("1 of 1 passed on Programmers 12952\n"), "{text}");
}
