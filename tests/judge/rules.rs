//! The rules in which the judges differ, and the faults that people mend as they paste.
//!
//! The answers here only look the count up, for the one case that they meet.

use std::path::Path;

use libtest_mimic::Trial;
use nqueens::judge::judges::{BAEKJOON, LUOGU};
use nqueens::judge::languages::{Language, LanguageId};

use crate::{Scratch, assert_has, test, transcript};

const CASES: &[(&str, &str)] = &[
    ("cases/n6.in", "6\n"),
    ("cases/n6.out", "4\n"),
    ("cases/luogu/n6.in", "6\n"),
    ("cases/luogu/n6.out", "4\n"),
];

/// The test's name, the file's name and text, the exit code, and parts of the report.
type Rule = (&'static str, &'static str, &'static str, i32, &'static [&'static str]);

const PASSED: &[&str] = &["1 of 1 passed"];

#[rustfmt::skip]
const RULES: &[Rule] = &[
    ("edition_2024", "P1219.rs", "fn main() { let gen = 4; print!(\"{gen}\") }", 1, &["compile error", "`gen`"]),
    ("luogu_variable", "P1219.py", "import os\nprint(4 if 'ONLINE_JUDGE' in os.environ else 0)", 0, PASSED),
    ("java_property", "9663.java",
        "public class Main { public static void main(String[] a) { \
        System.out.println(System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 4); } }", 0, PASSED),
    ("node_stdin_path", "9663.js",
        "const path = process.platform === 'linux' ? './dev/stdin' : 'input.txt';\n\
        console.log(require('fs').readFileSync(path) - 2);", 0, PASSED),
    ("large_stack", "9663.cpp",
        "#include <cstdio>\nint main() { volatile char a[20 << 20] = {4}; std::printf(\"%d\", a[0]); }", 0, PASSED),
    // MinGW has no sanitizers.
    #[cfg(unix)]
    ("past_a_vector", "a.cpp",
        "struct Solution { int totalNQueens(int n) {\nvector<int> a(n);\nvolatile int b = a[n];\nreturn 4; } };",
        1, &["runtime error", "--- sanitizer\na.cpp:3: heap-buffer-overflow\n    3 | volatile int b = a[n];\n"]),
    #[cfg(unix)]
    ("past_a_field", "a.cpp",
        "struct Solution { int a[6], b[9];\nint totalNQueens(int n) { return a[n] + 4; } };",
        1, &["runtime error", "a.cpp:2: index 6 out of bounds"]),
    ("cpp_23", "a.cpp",
        "struct Solution { int totalNQueens(int n) { return string(\"Q\").contains('Q') + 3; } };", 0, PASSED),
    ("plugin_region", "a.java",
        "package leetcode.editor.cn;\npublic class NQueensIi {\n\
        public static void main(String[] a) { Solution s = new NQueensIi().new Solution(); }\n\
        //leetcode submit region begin(Prohibit modification and deletion)\n\
        class Solution { public int totalNQueens(int n) { return 4; } }\n\
        //leetcode submit region end(Prohibit modification and deletion)\n}", 0, &["`totalNQueens`\nn6  ok"]),
    ("vs_code_region", "a.rs",
        "use crate::Solution;\n// @lc code=start\nimpl Solution {\nfn total_n_queens(n: i32) -> i32 { m } }\n// @lc code=end\n}",
        1, &["cannot find value `m`", "a.rs:4:", "due to 1 previous error"]),
    ("bad_trial_line", "a.py", "def solution(n):\n    return 4\nprint(solution(4)))", 1, &["compile error", "line 3"]),
    ("bad_trial_line_js", "a.js", "const solution = n => 4;\nconsole.log(solution(4),,1)", 1, &["compile error", "a.js:2"]),
    ("long_trial_call", "a.py", "def solution(n):\n    return 4\nprint(solution(4), max(1, 2)\n)", 0, PASSED),
    ("class_of_problem", "9663.java",
        "public class NQueen { public static void main(String[] a) { System.out.println(4); } }",
        0, &["wants the name `Main`; rename `NQueen`"]),
    ("class_of_function", "a.java", "public class Outer { static class Queens { int solution(int n) { return 4; } } }",
        0, &["wants the name `Solution`; rename `Queens`"]),
    ("inner_class", "a.java", "public class Outer { class Solution { int solution(int n) { return 4; } } }",
        0, &["cannot find `Solution` inside `Outer`"]),
    ("class_in_c_sharp", "a.cs", "class Program { static int solution(int n) => 4; }", 0, &["rename `Program`"]),
    ("class_in_python", "a.py", "class A: pass\n\nclass Queens:\n\n  def totalNQueens(self, n):\n    return 4\n", 0, &["rename `Queens`"]),
    ("package_on_luogu", "P1219.java",
        "// P1219\npackage luogu;\npublic class Main { public static void main(String[] a) { System.out.println(4); } }",
        0, &["cannot run a class in a package; delete line 2"]),
    ("package_in_go", "9663.go", "package boj\nimport \"fmt\"\nfunc main() { fmt.Print(4) }", 0, &["`package main`"]),
    ("java_with_cr", "9663.java",
        "// 9663\rpackage boj;\rpublic class Main { // it\rpublic static void main(String[] a) { System.out.println(4); } }", 0, PASSED),
    ("korean_class", "9663.java",
        "public class 퀸 { static class 판 { int n = 4; } public static void main(String[] a) { System.out.println(new 판().n); } }",
        0, &["rename `퀸`"]),
    ("new_python_type", "a.py", "def solution(n):\n    a: list[int] = []\n    def b(c: set[int]): pass\n    return 4",
        0, &["line 3 is too new for Python 3.8", "`set[...]`"]),
    ("new_python_syntax", "a.py", "def solution(n):\n    match n:\n        case 6: return 4", 0, &["too new for Python 3.8"]),
    ("new_java", "a.java", "class Solution {\nrecord Queen(int row) {}\nint solution(int n) { return 4; } }",
        0, &["line 2 is too new for Java 14"]),
    #[cfg(unix)]
    ("c_warnings", "9663.c",
        "#include <stdio.h>\nint used[6];\nint main() { int n, idle; scanf(\"%d\", &n);\nused[n] = 1;\nprintf(\"%d\", n); }",
        1, &["--- warnings\n", "idle", "--- sanitizer\n9663.c:4: index 6 out of bounds"]),
    ("freopen", "9663.cpp",
        "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"a.in\", \"r\", stdin);\n#endif\n\
        freopen(\"queens.out\", \"w\", stdout); puts(\"4\"); }", 1, &["hint: line 6 opens the file `queens.out`"]),
    ("python_opens_a_file", "9663.py", "import sys\n# open('old.txt')\nsys.stdin = open('input.txt')\nprint(4)",
        1, &["hint: line 3 opens the file `input.txt`"]),
    ("fixed_n", "9663.py", "n = 8\nprint(92)", 1, &["hint: the program seems to read no input"]),
    ("prints_count", "a.py", "def solution(n):\n    print(4)", 1, &["hint: `solution` prints the count, but returns nothing"]),
    ("void_function", "a.java", "class Solution { void solution(int n) { System.out.println(4); } }",
        1, &["compile error", "hint: `solution` returns nothing"]),
];

pub fn trials() -> Vec<Trial> {
    let trial = |&(name, file, text, code, parts): &'static Rule| {
        let check = move || {
            let project = Scratch::new(CASES);
            project.write(&format!("mine/{file}"), text);
            let mut judge = project.cargo_judge();
            assert_has(
                &transcript(judge.args([file, "--time-limit", "60"]).env("LC_ALL", "C"), code),
                parts,
            );
        };
        // A plain `cargo test` needs only Rust.
        let is_rust = Language::of(Path::new(file)).unwrap().id == LanguageId::Rust;
        test(&format!("rule::{name}"), check).with_ignored_flag(!is_rust)
    };
    let mut trials: Vec<_> = RULES.iter().map(trial).collect();
    trials.push(test("rule::extra_time", only_baekjoon_gives_extra_time));
    #[cfg(unix)]
    trials.extend([
        test("rule::old_compiler", a_compiler_without_sanitizers_gets_a_note)
            .with_ignored_flag(true),
        test("rule::node_off_linux", node_takes_any_system_for_linux).with_ignored_flag(true),
    ]);
    trials
}

fn only_baekjoon_gives_extra_time() {
    use LanguageId::{Cpp, Java, JavaScript, Python};

    let languages = [Some(Python), Some(JavaScript), Some(Java), Some(Cpp), None];
    assert_eq!(languages.map(|id| BAEKJOON.time_limit_for(id).as_secs()), [32, 32, 21, 10, 10]);
    assert_eq!(languages.map(|id| LUOGU.time_limit_for(id).as_secs()), [1; 5]);
}

#[cfg(unix)]
fn a_compiler_without_sanitizers_gets_a_note() {
    let project = Scratch::new(CASES);
    project.write("mine/a.cpp", "struct Solution { int totalNQueens(int n) { return 4; } };");
    let old = project.script(
        "old",
        "#!/bin/sh\ncase \"$*\" in *sanitize* | *++2b*) exit 1; esac\nexec c++ \"$@\"",
    );
    let report = transcript(project.cargo_judge().arg("a.cpp").env("NQUEENS_CXX", old), 0);
    assert_has(&report, &["has no C++23", "has no AddressSanitizer"]);
}

#[cfg(unix)]
fn node_takes_any_system_for_linux() {
    let project = Scratch::new(CASES);
    project.write("mine/9663.js", "console.log(require('os').platform() === 'linux' ? 4 : 0);");
    project.write("mac.cjs", "Object.defineProperty(process, 'platform', { value: 'darwin' });");
    let options = format!("--require \"{}\"", project.path("mac.cjs").display());
    transcript(project.cargo_judge().arg("9663.js").env("NODE_OPTIONS", options), 0);
}
