//! Judges every language, in both styles and with every verdict, on files as people save them.
//!
//! The answers here only look the count up, for the two cases that they meet.

use libtest_mimic::Trial;

use crate::{Scratch, assert_has, test, transcript};
use nqueens::judge::languages::{LANGUAGES, Language, LanguageId};

#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("cases/n4.in", "4\n"), ("cases/n4.out", "2\n"),
    ("cases/n6.in", "6\n"), ("cases/n6.out", "4\n"),
    ("cases/leetcode51/n4.in", "4\n"),
    ("cases/leetcode51/n4.out", r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#),
];

struct Answers {
    /// A Programmers answer whose line 3 has `BODY`. It keeps its count in a global, and has what
    /// is left over from trying it out.
    programmers: &'static str,
    /// It keeps its count in a field, where the language has fields, and is then right only on a new object.
    leetcode: &'static str,
    /// It keeps its count in a global.
    leetcode_global: &'static str,
    /// It gives the two boards of N = 4, not in the order of the case's file.
    leetcode51: &'static str,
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
    match language.id {
        LanguageId::Python => Answers {
            programmers: "count = 0  # 퀸\ndef solution(n):\n    BODY\n    global count\n    \
                count += n - 2\n    return count\nprint(solution(4))\nassert solution(4) == 2\n\
                if __name__ == '__main__':\n    solution(5)\n",
            leetcode: "class Solution:\n    count = 0\n    def totalNQueens(self, n: int) -> int:\n        \
                rows: List[int] = []\n        heappush(rows, int(re.sub('x', '', str(n))))\n        \
                self.count += pow(add(copy.copy(rows)[0], -2), 1)\n        return self.count\n",
            leetcode_global: "class Solution:\n    count = 0\n    def totalNQueens(self, n):\n        \
                Solution.count += n - 2\n        return Solution.count\n",
            leetcode51: "class Solution:\n    def solveNQueens(self, n):\n        return [[FIRST], (SECOND)]\n",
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
        LanguageId::Java => Answers {
            programmers: "package 연습.level2; // 퀸\nclass Solution { static int count; \
                public int solution(int n) {\nBODY\nreturn count += n - 2; } }\n\
                public class Main { public static void main(String[] a) { new Solution().solution(4); } }\n",
            leetcode: "class Solution { int count; public int totalNQueens(int n) { return count += List.of(n).get(0) - 2; } }",
            leetcode_global: "class Solution { static int count; public int totalNQueens(int n) { return count += n - 2; } }",
            leetcode51: "class Solution { public List<List<String>> solveNQueens(int n) { \
                return List.of(List.of(FIRST), List.of(SECOND)); } }",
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
        LanguageId::Cpp => Answers {
            programmers: "#include <cstdlib> // 퀸\nint count; double solution(int n) {\nBODY\n\
                return count += n - 2; }\nint main() { solution(4); }\n",
            leetcode: "class Solution { public: int total; \
                int totalNQueens(int n) { return total += vector<int>(n).size() - 2; } };",
            leetcode_global: "int total; struct Solution { int totalNQueens(int n) { return total += n - 2; } };",
            leetcode51: "class Solution { public: \
                vector<vector<string>> solveNQueens(int n) { return {{FIRST}, {SECOND}}; } };",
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
        LanguageId::CSharp => Answers {
            programmers: "using System; namespace 연습 { // 퀸\npublic class Solution { \
                static int count; public object solution(int n) {\nBODY\nreturn count += n - 2; }\n\
                static void Main() { new Solution().solution(4); } } }\n",
            leetcode: "Console.WriteLine(new Solution().TotalNQueens(4));\npublic class Solution { int count; \
                public int TotalNQueens(int n) => count += new List<int> { n }.Sum() - 2; }",
            leetcode_global: "public class Solution { static int count; public int TotalNQueens(int n) => count += n - 2; }",
            leetcode51: "public class Solution { public IList<IList<string>> SolveNQueens(int n) => \
                new List<IList<string>> { new[] {FIRST}, new List<string> {SECOND} }; }",
            stdin: "// 퀸\nConsole.Error.Write('?');\nConsole.WriteLine(int.Parse(Console.ReadLine()) - 2);\n",
            prints: "Console.WriteLine(\"퀸\");",
            no_number: &["return null;", "return (n - 2).ToString();"],
            exits: "Console.WriteLine(n - 2); Environment.Exit(0);",
            hangs: "while (n > 0) {}",
            crashes: "if (n > 0) throw new Exception();",
            crash_line: Some(":line 3"),
            compile_line: "(3,",
        },
        LanguageId::JavaScript => Answers {
            programmers: "let count = 0; // 퀸\nconst solution = (n) => {\nBODY\n\
                return count += n - 2; }\nconsole.log(solution(4)); // 2\n",
            leetcode: "var totalNQueens = function(n) { return n - 2; }; // no line end",
            leetcode_global: "let count = 0; const totalNQueens = n => count += n - 2;",
            leetcode51: "function solveNQueens(n) { return [[FIRST], [SECOND]]; }",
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
        LanguageId::Rust => Answers {
            programmers: "//! 퀸\nfn solution(n: usize) -> usize {\nBODY\nn - 2 }\n\
                fn main() { solution(4); }\n",
            leetcode: "pub struct Solution;\nimpl Solution { pub fn total_n_queens(n: i32) -> i32 { n - 2 } }",
            leetcode_global: "static mut COUNT: i32 = 0;\n\
                impl Solution { pub fn total_n_queens(n: i32) -> i32 { unsafe { COUNT += n - 2; COUNT } } }",
            leetcode51: "impl Solution { pub fn solve_n_queens(_: i32) -> Vec<Vec<String>> { \
                [[FIRST], [SECOND]].map(|rows| rows.map(String::from).to_vec()).to_vec() } }",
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
        LanguageId::C => Answers {
            programmers: "#include <stdlib.h> // 퀸\nint count; double solution(int n) {\nBODY\n\
                return count += n - 2; }\nint main() { solution(4); }\n",
            leetcode: "int totalNQueens(int n) { bool* leak = malloc(n); return *leak = true, n - sqrt(n / n * 4); }",
            leetcode_global: "int count; int totalNQueens(int n) { return count += n - 2; }",
            leetcode51: "char *a[] = {FIRST}, *b[] = {SECOND}, **all[] = {a, b}; int heights[] = {4, 4};\n\
                char*** solveNQueens(int n, int* size, int** sizes) { *size = 2; *sizes = heights; return all; }",
            stdin: "#include <stdio.h> // 퀸\n\
                int main() { int n; scanf(\"%d\", &n); fputs(\"?\", stderr); printf(\"%d\", n - 2); }\n",
            prints: "__builtin_puts(\"퀸\");",
            no_number: &["return n - 1.5;"],
            exits: "__builtin_printf(\"%d\", n - 2); exit(0);",
            hangs: "for (volatile int i = 1; i;) {}",
            crashes: "abort();",
            crash_line: None,
            compile_line: ":3:",
        },
        LanguageId::Go => Answers {
            programmers: "import (\"fmt\"; \"os\") // 퀸\nvar count int; func solution(n int) interface{} {\nBODY\n\
                count += n - 2; return count }\nfunc main() { fmt.Fprint(os.Stderr, solution(4)) }\n",
            leetcode: "package leetcode\nfunc totalNQueens(n int) int { return len(strings.Repeat(\".\", n)) - 2 }",
            leetcode_global: "var count int\nfunc totalNQueens(n int) int { count += n - 2; return count }",
            leetcode51: "func solveNQueens(n int) [][]string { return [][]string{{FIRST}, {SECOND}} }",
            stdin: "//go:build ignore\n\npackage main // 퀸\nimport \"fmt\"\n\
                func main() { var n int; fmt.Scan(&n); print(\"?\"); fmt.Println(n - 2) }\n",
            prints: "fmt.Println(\"퀸\")",
            no_number: &["return nil", "return fmt.Sprint(n - 2)"],
            exits: "fmt.Println(n - 2); os.Exit(0)",
            hangs: "for n > 0 {}",
            crashes: "n = []int{}[n]",
            crash_line: Some(":3"),
            compile_line: ":3:",
        },
    }
}

pub fn trials() -> impl Iterator<Item = Trial> {
    LANGUAGES.iter().flat_map(|language| {
        let checks = [("passes", passes as fn(&Language)), ("fails", fails)];
        checks.map(|(name, check)| {
            let name = format!("language::{}::{name}", language.extensions[0]);
            // A plain `cargo test` needs only Rust.
            test(&name, move || check(language)).with_ignored_flag(language.id != LanguageId::Rust)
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
    judge.arg(&file).args(arguments.split(' '));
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
        assert_has(&report, &["2 of 2 passed"]);
    }
    let boards = (answers.leetcode51.replace("FIRST", r#""..Q.", "Q...", "...Q", ".Q..""#))
        .replace("SECOND", r#"".Q..", "...Q", "Q...", "..Q.""#);
    assert_has(&judge(language, &boards, "--time-limit 60", 0), &["1 of 1 passed on LeetCode 51"]);
}

fn fails(language: &Language) {
    let answers = answers(language);
    let expect = |body: &str, seconds: f32, parts: &[&str]| {
        let text = answers.programmers.replace("BODY", body);
        let report = judge(language, &text, &format!("--time-limit {seconds}"), 1);
        assert_has(&report, &[parts, &["0 of 2 passed"]].concat());
    };
    let in_file = |line| format!("FILE{line}");

    let off_by_one = answers.programmers.replace("BODY", answers.prints).replace("n - 2", "n - 1");
    let report = judge(language, &off_by_one, "--time-limit 60", 1);
    let shown =
        "wrong answer: n4\n--- input\n4\n--- expected\n2\n--- returned\n3\n--- printed\n퀸\n";
    assert_has(&report, &[shown]);
    let report = judge(language, answers.leetcode_global, "--time-limit 60", 1);
    assert_has(
        &report,
        &[
            "wrong answer: n6",
            "a value is left from the case before",
            "1 of 2 passed on LeetCode 52",
        ],
    );
    for body in answers.no_number {
        expect(body, 60.0, &["wrong answer: n4"]);
    }
    expect(answers.exits, 60.0, &["runtime error (ended without returning)"]);
    expect(answers.hangs, 0.2, &["n4  time limit", "1 not run"]);
    let crash_line = answers.crash_line.map(in_file).unwrap_or_default();
    expect(answers.crashes, 60.0, &["runtime error (", &crash_line]);
    expect("n = = 1;", 60.0, &["compile error", &in_file(answers.compile_line)]);
}
