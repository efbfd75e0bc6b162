//! What the judge says of real programs with beginners' mistakes. They share no code with its model of them.

use crate::one_case::check;
use crate::{Scratch, assert_has, transcript};

/// A right answer, in which each test replaces some parts.
const ANSWER: &str = r#"
    fn search(n: i32, queens: &mut Vec<i32>, hit: &mut [[bool; 64]; 16]) -> u64 {
        let row = queens.len() as i32;
        if row == n { return 1 }
        let mut total = 0;
        for column in 0..n {
            let attacks = |(r, &c): (i32, &i32)| c == column || (column - c).abs() == row - r;
            if (0..).zip(queens.iter()).any(attacks) { continue }
            let mark = |hit: &mut [[bool; 64]; 16], value| for d in 1..n - row {
                for c in [column - d, column, column + d] { hit[(row + d) as usize][(c + 16) as usize] = value }
            };
            queens.push(column);
            mark(hit, true);
            total += search(n, queens, hit);
            mark(hit, false);
            queens.pop();
        }
        total
    }
    fn main() {
        let line = std::io::read_to_string(std::io::stdin()).unwrap();
        print!("{}", search(line.trim().parse().unwrap(), &mut Vec::new(), &mut [[false; 64]; 16]));
    }
"#;

const ANY_ATTACKS: &str = "(0..).zip(queens.iter()).any(attacks)";
const IS_MARKED: &str = "hit[row as usize][column as usize + 16]";

/// A project with one answer, and with our cases of these sizes.
fn project(file: &str, text: &str, sizes: &[u32]) -> Scratch {
    let project = Scratch::new(&[(&format!("mine/{file}"), text)]);
    for name in sizes.iter().flat_map(|n| ["in", "out"].map(|end| format!("cases/n{n:02}.{end}"))) {
        project.write(&name, std::fs::read(&name).unwrap());
    }
    project
}

#[track_caller]
fn report_on(text: &str, sizes: &[u32]) -> String {
    transcript(project("9663.rs", text, sizes).cargo_judge().arg("9663.rs"), 1)
}

#[track_caller]
fn report(right: &str, wrong: &str, sizes: &[u32]) -> String {
    assert!(ANSWER.contains(right));
    report_on(&ANSWER.replace(right, wrong), sizes)
}

const SMALL: &[u32] = &[1, 2, 3, 4, 5, 6, 7];

#[test]
fn a_mistake_that_the_counts_single_out_is_named() {
    for (right, wrong, sizes, cause) in [
        (".any(", ".take(1).any(", SMALL, "only the first row"),
        (ANY_ATTACKS, IS_MARKED, SMALL, "frees all"),
        ("== row - r", "/ (row - r) == 1", &[4, 5, 6, 7, 8, 9], "integer division"),
        ("line.trim()", "line[..1]", &[5, 10, 11], "only the first digit"),
    ] {
        let report = report(right, wrong, sizes);
        assert_has(&report, &[cause]);
        assert!(!report.contains("guess") && report.matches("hint: ").count() == 1, "{report}");
    }
}

#[test]
fn counts_of_0_and_1_get_guesses_that_include_the_cause() {
    let tests_marks = ANSWER.replace(ANY_ATTACKS, IS_MARKED);
    for (text, cause) in [
        (tests_marks.replace("mark(hit, false);", ""), "first: the search never undoes a move"),
        (ANSWER.replace("total +=", "total ="), "with `=` in place of `+=`"),
        (ANSWER.replace("queens.pop();", "queens.pop(); break;"), "only one safe square"),
        (
            ANSWER.replace("queens.pop();", "queens.pop(); if total > 0 { break }"),
            "its first solution",
        ),
        (ANSWER.replace("row == n", "row > n"), "first: the search never recognises the last row"),
        (ANSWER.replace("total += ", ""), "loses its total"),
    ] {
        assert_has(&report_on(&text, SMALL), &["guess", cause]);
    }
}

#[test]
fn without_a_known_cause_only_what_was_measured_is_said() {
    let report = report("return 1", "return 7", SMALL);
    assert_has(&report, &["hint: 7 is too many, and so is each later count that is wrong\n"]);
}

/// Each would wait for an hour on N = 4, if it were not stopped.
#[test]
fn the_cases_after_a_wrong_one_are_cut_short() {
    let function = "fn total_n_queens(n: i32) -> i32 { while n == 4 { std::hint::spin_loop() } 7 }";
    let main = "fn main() { print!(\"{}\", total_n_queens(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())) }";
    for (file, text) in [
        ("9663.rs", format!("{function} {main}")),
        ("a.rs", format!("impl Solution {{ {function} }}")),
    ] {
        let project = project(file, &text, &[1, 4, 5]);
        let report = transcript(project.cargo_judge().args([file, "--time-limit=3600"]), 1);
        assert_has(&report, &["n01  wrong answer", "2 not run, after the wrong answer"]);
    }
}

#[test]
fn a_no_break_space_is_named() {
    check(
        "9663.rs",
        "fn main() {\n\u{a0}print!(\"4\") }",
        1,
        &["compile error\nhint: line 2 has a no-break space"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_line_that_tries_the_function_out_is_named_if_it_causes_the_failure() {
    check(
        "a.py",
        "total = 0\ndef solution(n):\n    global total\n    total += n - 2\n    return total\nprint(solution(4))",
        1,
        &["wrong answer: n6", "hint: this case passes without line 6."],
    );
    check(
        "a.js",
        "let total = 0;\nconst solution = (n) => total += n - 2;\nconst tried = solution(4);",
        1,
        &["wrong answer: n6", "hint: this case passes without line 3."],
    );
    check(
        "12952.py",
        "def solution(n):\n    return 4\nn = int(input())\nprint(solution(n))",
        1,
        &["runtime error", "passes without line 3 and line 4", "nothing on stdin"],
    );
}

#[test]
#[cfg(unix)] // MinGW has no sanitizers.
#[ignore = "needs the tools of other languages"]
fn the_sanitizers_name_the_line_at_fault() {
    check(
        "9663.c",
        "#include <stdio.h>\nint used[6];\nint main() { int n, idle; scanf(\"%d\", &n);\nused[n] = 1;\nprintf(\"%d\", n); }",
        1,
        &["--- warnings\n", "idle", "--- sanitizer\n9663.c:4: index 6 out of bounds"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_hidden_or_undeclared_variable_is_named() {
    check(
        "9663.c",
        "#include <stdio.h>\nint n;\nvoid show(void) { printf(\"%d\", n); }\nint main() { int n = 4; show(); return n - 4; }",
        1,
        &["--- warnings\n", "9663.c:4:", "-Wshadow"],
    );
    check(
        "a.js",
        "function solution(n) {\ni = n; return i; }",
        1,
        &["--- strict mode\na.js:2: ReferenceError: i is not defined\n"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_program_that_does_not_use_stdin_and_stdout_is_told_so() {
    check(
        "9663.cpp",
        "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"a.in\", \"r\", stdin);\n#endif\n\
        freopen(\"queens.out\", \"w\", stdout); puts(\"4\"); }",
        1,
        &["hint: line 6 opens the file `queens.out`"],
    );
    check(
        "9663.py",
        "import sys\n# open('old.txt')\nsys.stdin = open('input.txt')\nprint(4)",
        1,
        &["hint: line 3 opens the file `input.txt`"],
    );
    check("9663.py", "n = 8\nprint(92)", 1, &["hint: the program seems to read no input"]);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_function_that_returns_nothing_is_told_so() {
    check(
        "a.py",
        "def solution(n):\n    print(4)",
        1,
        &["hint: `solution` prints the count, but returns nothing"],
    );
    check(
        "a.java",
        "class Solution { void solution(int n) { System.out.println(4); } }",
        1,
        &["compile error", "hint: `solution` returns nothing"],
    );
}
