//! Judges every language, in both styles and with every verdict, on files as people save them.
//!
//! The answers here only look the count up, for the two cases that they meet.

use std::fs;

use crate::{Scratch, assert_has, transcript};
use nqueens::judge::languages::Language;

#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("cases/n4.in", "4\n"), ("cases/n4.out", "2\n"),
    ("cases/n6.in", "6\n"), ("cases/n6.out", "4\n"),
    ("cases/leetcode51/n4.in", "4\n"),
    ("cases/leetcode51/n4.out", r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#),
];

/// The parts of a language's file in `languages/`. Each follows a line such as `=== stdin`.
///
/// | Part | Text |
/// |---|---|
/// | `programmers` | Its line 3 is `BODY`. It keeps its count in a global, and has what is left from trying it out |
/// | `leetcode` | Keeps its count in a field, if the language has fields, and is then right only on a new object |
/// | `leetcode_global` | Keeps its count in a global |
/// | `leetcode51` | Gives the two boards of N = 4, not in the order of the case's file |
/// | `stdin` | Reads N |
/// | `prints`, `no_number`, `exits`, `hangs`, `crashes` | Bodies; `no_number` may be there any number of times |
/// | `crash_line`, `compile_line` | How the tools name line 3, after the file's name; a crash in C names none |
struct Answers(String);

impl Answers {
    fn of(language: &Language) -> Self {
        let path = format!("tests/judge/languages/{}.txt", language.extensions[0]);
        Self(fs::read_to_string(path).unwrap())
    }

    fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let parts = self.0.split("=== ").filter_map(|part| part.split_once('\n'));
        parts.filter(move |part| part.0 == name).map(|part| part.1.trim_end())
    }

    fn get(&self, name: &'static str) -> &str {
        self.all(name).next().unwrap()
    }
}

fn check_language(extension: &str) {
    let language = Language::with_extension(extension).unwrap();
    passes(language);
    fails(language);
}

#[test]
fn rs() {
    check_language("rs");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn py() {
    check_language("py");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn java() {
    check_language("java");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn c() {
    check_language("c");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn cpp() {
    check_language("cpp");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn cs() {
    check_language("cs");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn js() {
    check_language("js");
}

#[test]
#[ignore = "needs the tools of other languages"]
fn go() {
    check_language("go");
}

/// Saves `text` as Notepad would, and judges it. Gives what was printed, with `FILE` for the name.
#[track_caller]
fn judge(language: &Language, text: &str, arguments: &str, code: i32) -> String {
    let project = Scratch::new(CASES);
    let file = format!("내 답/N-Queen 2.{}", language.extensions[0]);
    project.write(&format!("mine/{file}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let mut judge = project.cargo_judge();
    judge.arg(&file).args(arguments.split(' '));
    transcript(&mut judge, code).replace(&file, "FILE")
}

fn passes(language: &Language) {
    let answers = Answers::of(language);
    let programmers = answers.get("programmers").replace("BODY", answers.get("prints"));
    for (text, name) in [
        (programmers.as_str(), "programmers"),
        (answers.get("leetcode"), "leetcode"),
        (answers.get("stdin"), "baekjoon"),
    ] {
        let report = judge(language, text, &format!("--as {name} --time-limit 60"), 0);
        assert_has(&report, &["2 of 2 passed"]);
    }
    let boards = (answers.get("leetcode51").replace("FIRST", r#""..Q.", "Q...", "...Q", ".Q..""#))
        .replace("SECOND", r#"".Q..", "...Q", "Q...", "..Q.""#);
    assert_has(&judge(language, &boards, "--time-limit 60", 0), &["1 of 1 passed on LeetCode 51"]);
}

fn fails(language: &Language) {
    let answers = Answers::of(language);
    let expect = |body: &str, seconds: f32, parts: &[&str]| {
        let text = answers.get("programmers").replace("BODY", body);
        let report = judge(language, &text, &format!("--time-limit {seconds}"), 1);
        assert_has(&report, &[parts, &["0 of 2 passed"]].concat());
    };
    let in_file = |line| format!("FILE{line}");

    let off_by_one =
        answers.get("programmers").replace("BODY", answers.get("prints")).replace("n - 2", "n - 1");
    let report = judge(language, &off_by_one, "--time-limit 60", 1);
    let failure =
        "wrong answer: n4\n--- input\n4\n--- expected\n2\n--- returned\n3\n--- printed\n퀸\n";
    assert_has(&report, &[failure]);
    let report = judge(language, answers.get("leetcode_global"), "--time-limit 60", 1);
    assert_has(&report, &["wrong answer: n6", "a value is left from the case before"]);
    assert_has(&report, &["1 of 2 passed on LeetCode 52"]);
    for body in answers.all("no_number") {
        expect(body, 60.0, &["wrong answer: n4"]);
    }
    expect(answers.get("exits"), 60.0, &["runtime error (ended without returning)"]);
    expect(answers.get("hangs"), 0.5, &["n4  time limit", "1 not run"]);
    let crash_line = answers.all("crash_line").next().map(in_file).unwrap_or_default();
    expect(answers.get("crashes"), 60.0, &["runtime error (", &crash_line]);
    expect("n = = 1;", 60.0, &["compile error", &in_file(answers.get("compile_line"))]);
}
