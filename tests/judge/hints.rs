//! What the judge says of wrong counts and wrong boards.

use libtest_mimic::Trial;

use crate::{Scratch, assert_has, assert_snapshot, misbehave, test, transcript};

/// Counts from N = 1, and a part of the hint that they should get. The first four are from the OEIS:
/// A000142, A099152, A002464 and A002562.
const SEQUENCES: &[(&str, Option<&str>)] = &[
    ("1;2;6;24;120;720;5040;40320", Some("never tests the diagonals")),
    ("1;1;3;7;23;83;405;2113", Some("only one direction")),
    ("1;0;0;2;14;90;646;5242", Some("only the row before")),
    ("1;0;0;1;2;1;6;12", Some("up to symmetry")),
    ("1;1;1;3;13;17;57;149", Some("kept from an earlier call")),
    ("1;0;0;1;5;2;20;46", Some("leaves out mirror images")),
    ("1;0;0;1;6;2;23;46", Some("leaves out mirror images")),
    ("2;0;0;4;20;8;80;184", Some("mirror images twice")),
    ("2;0;0;2;12;4;46;92", Some("mirror images twice")),
    ("0;0;0;2;8;4;34;92", Some("the middle column")),
    // The last size does not fit.
    ("1;2;6;24;120;720;5040;92", None),
    // Each is one too many, which a call on N = 1 would also cause.
    ("2;1;1;3;11;5;41;93", None),
    ("1;2;6;24;120;720;5040;many", None),
];

pub fn trials() -> [Trial; 5] {
    [
        test("hint::mistakes", each_classic_mistake_is_named),
        test("hint::one_wrong", one_wrong_count_proves_nothing),
        test("hint::blocked", mistakes_are_named_on_boards_with_holes),
        test("hint::trial_call", a_trial_call_leaves_its_total).with_ignored_flag(true),
        test("hint::boards", the_wrong_board_is_drawn),
    ]
}

/// A project with our own plain cases, up to this size.
fn with_cases(largest: usize) -> Scratch {
    let project = Scratch::new(&[]);
    for name in (1..=largest).flat_map(|n| ["in", "out"].map(|end| format!("cases/n{n:02}.{end}")))
    {
        project.write(&name, std::fs::read(&name).unwrap());
    }
    project
}

/// Judges a program that prints output number N of `outputs`, and gives the report from its first hint.
#[track_caller]
fn hints(project: &Scratch, judge: &str, outputs: &str) -> Option<String> {
    let mut command = project.cargo_judge();
    let report =
        transcript(command.arg(misbehave()).args(["--as", judge]).env("OUTPUTS", outputs), 1);
    Some(report[report.find("hint: ")?..].into())
}

fn each_classic_mistake_is_named() {
    let project = with_cases(8);
    for &(counts, expected) in SEQUENCES {
        match (hints(&project, "baekjoon", counts), expected) {
            (Some(hint), Some(expected)) => assert_has(&hint, &[expected]),
            (hint, expected) => assert_eq!(hint.as_deref(), expected, "{counts}"),
        }
    }
}

fn one_wrong_count_proves_nothing() {
    assert_eq!(hints(&with_cases(2), "baekjoon", "1;2"), None);
    assert!(hints(&with_cases(3), "baekjoon", "1;2;6").is_some());
}

fn mistakes_are_named_on_boards_with_holes() {
    let project = Scratch::new(&[
        ("cases/kattis/a.in", "4 1\n0 1\n5 0\n4 0\n0 0\n"),
        ("cases/kattis/a.out", "1\n10\n2\n"),
    ]);
    assert_has(&hints(&project, "kattis", ";;;1 11 13").unwrap(), &["kept from an earlier call"]);
    assert_has(&hints(&project, "kattis", ";;;18 120 24").unwrap(), &["never tests the diagonals"]);
}

fn a_trial_call_leaves_its_total() {
    let project = with_cases(5);
    let answer = "total = 0\ndef solution(n):\n    global total\n    total += [1, 0, 0, 2, 10][n - 1]\n    \
        return total\nresult = solution(4)\n";
    project.write("mine/a.py", answer);
    let report = transcript(project.cargo_judge().arg("a.py"), 1);
    assert_has(&report, &["line 6 calls the function, which spoils", "kept from an earlier call"]);
}

fn the_wrong_board_is_drawn() {
    const FIRST: &str = r#"[".Q..","...Q","Q...","..Q."]"#;
    let project = Scratch::new(&[
        ("cases/luogu/6.in", "6\n"),
        ("cases/luogu/6.out", "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n"),
        ("cases/leetcode51/4.in", "4\n"),
        ("cases/leetcode51/4.out", &format!(r#"[{FIRST},["..Q.","Q...","...Q",".Q.."]]"#)),
    ]);
    let outputs = [
        ("leetcode51", format!(r#";;;[{FIRST},["..Q.","Q...",".Q..","...Q"]]"#)),
        ("leetcode51", format!(";;;[{FIRST},{FIRST}]")),
        ("leetcode51", format!(";;;[{FIRST}]")),
        ("leetcode51", r#";;;[["....","....","....","...."]]"#.into()),
        ("leetcode51", r#";;;[["0100","0001","1000","0010"]]"#.into()),
        ("luogu", ";;;;;2 4 6 1 3 5\n3 6 2 5 1 3\n4".into()),
        ("luogu", ";;;;;1 3 5 0 2 4\n4".into()),
        ("luogu", ";;;;;2 4 6 1 3 5\n4 1 5 2 6 3\n5 3 1 6 4 2\n4".into()),
    ];
    let all: String =
        outputs.iter().map(|(judge, output)| hints(&project, judge, output).unwrap()).collect();
    assert_snapshot("boards", &all);
}
