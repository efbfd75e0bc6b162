//! Judges every language, in both styles and with every verdict, on files as people save them.
//!
//! The answers here only look the count up, for the two cases that they meet.

use libtest_mimic::Trial;

use super::Scratch;
use super::cargo_judge::transcript;
use crate::judging::languages::{LANGUAGES, Language};

#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("cases/n4.in", "4\n"), ("cases/n4.out", "2\n"),
    ("cases/n6.in", "6\n"), ("cases/n6.out", "4\n"),
];

struct Answers {
    /// A Programmers answer whose line 3 has `BODY`. It keeps its count in a global, and has what
    /// is left over from trying it out.
    programmers: &'static str,
    leetcode: &'static str,
    stdin: &'static str,
    /// Bodies that do no harm, and that return something other than a whole number.
    prints: &'static str,
    no_number: &'static [&'static str],
    exits: &'static str,
    hangs: &'static str,
    crashes: &'static str,
    /// How the tools name line 3, after the file's name. A crash in C++ names none.
    crash_line: Option<&'static str>,
    compile_line: &'static str,
}

fn answers(language: &Language) -> Answers {
    match language.name {
        "Python" => Answers {
            programmers: "count = 0  # 퀸\ndef solution(n):\n    BODY\n    global count\n    \
                count += n - 2\n    return count\nprint(solution(4))\nassert solution(4) == 2\n\
                if __name__ == '__main__':\n    solution(5)\n",
            leetcode: "class Solution:\n    def totalNQueens(self, n: int) -> int:\n        \
                rows: List[int] = [n]\n        return pow(rows[0], 1) - 2\n",
            stdin: "# -*- coding: cp949 -*- 퀸\nimport sys\nprint('?', file=sys.stderr)\n\
                print(int(sys.stdin.read()) - 2)\n",
            prints: "print('퀸')",
            no_number: &["return None", "return str(n - 2)"],
            exits: "print(n - 2); raise SystemExit",
            hangs: "while True: pass",
            crashes: "[][n]",
            crash_line: Some("\", line 3"),
            compile_line: "\", line 3",
        },
        "Java" => Answers {
            programmers: "package 연습.level2; // 퀸\nclass Solution { static int count; \
                public int solution(int n) {\nBODY\nreturn count += n - 2; } }\n\
                public class Main { public static void main(String[] a) { new Solution().solution(4); } }\n",
            leetcode: "class Solution { public int totalNQueens(int n) { return List.of(n).get(0) - 2; } }",
            stdin: "package boj;\n// 퀸\nclass Helper {}\npublic class Main { \
                public static void main(String[] a) { System.err.println('{'); \
                System.out.println(new java.util.Scanner(System.in).nextInt() - 2); } }\n",
            prints: "System.out.println(\"퀸\");",
            no_number: &[],
            exits: "System.out.println(n - 2); System.exit(0);",
            hangs: "while (n > 0) {}",
            crashes: "n = new int[0][n].length / 0;",
            crash_line: Some(":3)"),
            compile_line: ":3:",
        },
        "C++" => Answers {
            programmers: "#include <cstdlib> // 퀸\nint count; double solution(int n) {\nBODY\n\
                return count += n - 2; }\nint main() { solution(4); }\n",
            leetcode: "class Solution { public: int totalNQueens(int n) { return vector<int>(n).size() - 2; } };",
            stdin: "#include <bits/stdc++.h> // 퀸\n\
                int main() { int n; std::cin >> n; std::cerr << '?'; std::cout << n - 2; }\n",
            prints: "__builtin_puts(\"퀸\");",
            no_number: &["return n - 1.5;"],
            exits: "__builtin_printf(\"%d\", n - 2); std::exit(0);",
            hangs: "for (volatile int i = 1; i;) {}",
            crashes: "std::abort();",
            crash_line: None,
            compile_line: ":3:",
        },
        "C#" => Answers {
            programmers: "using System; namespace 연습 { // 퀸\npublic class Solution { \
                static int count; public object solution(int n) {\nBODY\nreturn count += n - 2; }\n\
                static void Main() { new Solution().solution(4); } } }\n",
            leetcode: "Console.WriteLine(new Solution().TotalNQueens(4));\n\
                public class Solution { public int TotalNQueens(int n) => new List<int> { n }.Sum() - 2; }",
            stdin: "// 퀸\nConsole.Error.Write('?');\nConsole.WriteLine(int.Parse(Console.ReadLine()) - 2);\n",
            prints: "Console.WriteLine(\"퀸\");",
            no_number: &["return null;", "return (n - 2).ToString();"],
            exits: "Console.WriteLine(n - 2); Environment.Exit(0);",
            hangs: "while (n > 0) {}",
            crashes: "if (n > 0) throw new Exception();",
            crash_line: Some(":line 3"),
            compile_line: "(3,",
        },
        "JavaScript" => Answers {
            programmers: "let count = 0; // 퀸\nconst solution = (n) => {\nBODY\n\
                return count += n - 2; }\nconsole.log(solution(4)); // 2\n",
            leetcode: "var totalNQueens = function(n) { return n - 2; }; // no line end",
            stdin: "// 퀸\nconsole.error('?');\n\
                console.log(require('fs').readFileSync('/dev/stdin').toString() - 2);\n",
            prints: "console.log('퀸');",
            no_number: &["return;", "return String(n - 2);"],
            exits: "console.log(n - 2); process.exit();",
            hangs: "for (;;);",
            crashes: "null.length;",
            crash_line: Some(":3"),
            compile_line: ":3",
        },
        "Rust" => Answers {
            programmers: "//! 퀸\nfn solution(n: usize) -> usize {\nBODY\nn - 2 }\n\
                fn main() { solution(4); }\n",
            leetcode: "pub struct Solution;\nimpl Solution { pub fn total_n_queens(n: i32) -> i32 { n - 2 } }",
            stdin: "// 퀸\nfn main() { let n = std::io::stdin().lines().next().unwrap().unwrap(); \
                eprint!(\"?\"); print!(\"{}\", n.parse::<u8>().unwrap() - 2); }\n",
            prints: "println!(\"퀸\");",
            no_number: &[],
            exits: "println!(\"{}\", n - 2); std::process::exit(0);",
            hangs: "loop {}",
            crashes: "assert!(n == 0);",
            crash_line: Some(":3:"),
            compile_line: ":3:",
        },
        name => panic!("no answers in {name}"),
    }
}

pub fn trials() -> impl Iterator<Item = Trial> {
    LANGUAGES.iter().flat_map(|language| {
        let checks = [("passes", passes as fn(&Language)), ("fails", fails)];
        checks.map(|(name, check)| {
            let name = format!("harness::language::{}::{name}", language.extensions[0]);
            let trial = Trial::test(name, move || {
                check(language);
                Ok(())
            });
            // A plain `cargo test` needs only Rust.
            trial.with_ignored_flag(language.name != "Rust")
        })
    })
}

/// Saves `text` as Notepad would, and judges it. Gives what was printed, with `FILE` for the name.
#[track_caller]
fn judge(language: &Language, text: &str, arguments: &str, code: i32) -> String {
    let project = Scratch::new(CASES);
    let file = format!("내 답/N-Queen 2.{}", language.extensions[0]);
    project.write(&format!("mine/{file}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let mut judge = project.cargo_judge();
    judge.arg(&file).args(arguments.split(' ')).env_remove("NQUEENS_RUSTFLAGS");
    transcript(&mut judge, code).replace(&file, "FILE")
}

fn passes(language: &Language) {
    let answers = answers(language);
    let programmers = answers.programmers.replace("BODY", answers.prints);
    for (text, name) in [
        (programmers.as_str(), "programmers"),
        (answers.leetcode, "leetcode"),
        (answers.stdin, "baekjoon"),
    ] {
        let report = judge(language, text, &format!("--as {name} --time-limit 60"), 0);
        assert!(report.contains("2 of 2 passed"), "{report}");
    }
}

fn fails(language: &Language) {
    let answers = answers(language);
    let expect = |body: &str, seconds: f32, parts: &[&str]| {
        let text = answers.programmers.replace("BODY", body);
        let report = judge(language, &text, &format!("--time-limit {seconds}"), 1);
        for part in parts.iter().chain(&["0 of 2 passed"]) {
            assert!(report.contains(part), "no {part:?} in:\n{report}");
        }
    };
    let in_file = |line| format!("FILE{line}");

    let off_by_one = answers.programmers.replace("BODY", answers.prints).replace("n - 2", "n - 1");
    let report = judge(language, &off_by_one, "--time-limit 60", 1);
    let shown =
        "wrong answer: n4\n--- input\n4\n--- expected\n2\n--- returned\n3\n--- printed\n퀸\n";
    assert!(report.contains(shown), "{report}");
    for body in answers.no_number {
        expect(body, 60.0, &["wrong answer: n4"]);
    }
    expect(answers.exits, 60.0, &["runtime error (ended without returning)"]);
    expect(answers.hangs, 0.2, &["n4  time limit", "1 not run"]);
    let crash_line = answers.crash_line.map(in_file).unwrap_or_default();
    expect(answers.crashes, 60.0, &["runtime error (", &crash_line]);
    expect("n = = 1;", 60.0, &["compile error", &in_file(answers.compile_line)]);
}
