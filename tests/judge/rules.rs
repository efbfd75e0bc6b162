//! The rules in which the sites differ, and the faults that people mend as they paste.
//!
//! The answers here only look the count up, for the one case that they meet.

use crate::{Scratch, expect};

const CASES: &[(&str, &str)] = &[
    ("cases/n6.in", "6\n"),
    ("cases/n6.out", "4\n"),
    ("cases/kattis/n6.in", "6 0\n0 0\n"),
    ("cases/kattis/n6.out", "4\n"),
    ("cases/luogu/n6.in", "6\n"),
    ("cases/luogu/n6.out", "4\n"),
];

const PASSED: &[&str] = &["1 of 1 passed"];

/// Judges a file with this text. `arguments` are its name and any options.
fn check(arguments: &str, text: &str, exit_code: i32, parts_of_report: &[&str]) {
    let project = Scratch::new(CASES);
    project.write(&format!("mine/{}", arguments.split(' ').next().unwrap()), text);
    let mut judge = project.cargo_judge();
    judge.args(arguments.split(' ')).args(["--time-limit", "60"]).env("LC_ALL", "C");
    expect(&mut judge, exit_code, parts_of_report);
}

/// A test of each name, which calls [`check`] with those arguments. All get the first attribute.
macro_rules! rules {
    (#![$all:meta] $($(#[$own:meta])? $name:ident $arguments:tt;)*) => {$(
        #[test]
        #[$all]
        $(#[$own])?
        fn $name() {
            check $arguments
        }
    )*};
}

rules! {
    #![doc = "A plain `cargo test` needs only Rust."]
    edition_2024("P1219.rs", "fn main() { let gen = 4; print!(\"{gen}\") }", 1, &["compile error", "`gen`"]);
    vs_code_region("a.rs",
        "use crate::Solution;\n// @lc code=start\nimpl Solution {\nfn total_n_queens(n: i32) -> i32 { m } }\n// @lc code=end\n}",
        1, &["cannot find value `m`", "a.rs:4:", "due to 1 previous error"]);
    main_on_leetcode("a.rs --allow-edits", "impl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }\nfn main() {}",
        0, &["edit: LeetCode 52 declares `main` itself"]);
    solution_on_leetcode("a.rs", "pub struct Solution;\nimpl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }",
        1, &["`struct Solution` itself; delete yours, on line 1"]);
    skipped_on_leetcode("a.rs",
        "#[cfg(test)] struct Solution;\n#[cfg(test)] fn main() {}\nimpl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }", 0, PASSED);
    misspelt_function("a.rs", "impl Solution { fn total_nqueens(n: i32) -> i32 { 4 } }",
        2, &["found `total_nqueens`; the site calls `total_n_queens`"]);
    only_comments("9663.rs", "// to do", 2, &["9663.rs: not judged", "only comments"]);
    no_break_space("9663.rs", "fn main() {\n\u{a0}print!(\"4\") }", 1, &["compile error\nhint: line 2 has a no-break space"]);
}

rules! {
    #![ignore = "needs the tools of other languages"]
    luogu_variable("P1219.py", "import os\nprint(4 if os.environ['ONLINE_JUDGE'] == 'luogu' else 0)", 0, PASSED);
    java_property("9663.java",
        "public class Main { public static void main(String[] a) { \
        System.out.println(Integer.getInteger(\"ONLINE_JUDGE\") + Integer.getInteger(\"BOJ\") + 2); } }", 0, PASSED);
    node_stdin_path("9663.js",
        "const path = process.platform === 'linux' ? './dev/stdin' : 'input.txt';\n\
        console.log(require('fs').readFileSync(path) - 2);", 0, PASSED);
    large_stack("9663.cpp",
        "#include <cstdio>\nint main() { volatile char a[20 << 20] = {4}; std::printf(\"%d\", a[0]); }", 0, PASSED);
    // MinGW has no sanitizers.
    #[cfg(unix)]
    past_a_vector("a.cpp",
        "struct Solution { int totalNQueens(int n) {\nvector<int> a(n);\nvolatile int b = a[n];\nreturn 4; } };",
        1, &["runtime error", "--- sanitizer\na.cpp:3: heap-buffer-overflow\n    3 | volatile int b = a[n];\n"]);
    #[cfg(unix)]
    past_a_field("a.cpp",
        "struct Solution { int a[6], b[9];\nint totalNQueens(int n) { return a[n] + 4; } };",
        1, &["runtime error", "a.cpp:2: index 6 out of bounds"]);
    #[cfg(unix)]
    cpp_23("a.cpp",
        "struct Solution { int totalNQueens(int n) { return string(\"Q\").contains('Q') + 3; } };", 0, PASSED);
    plugin_region("a.java",
        "package leetcode.editor.cn;\npublic class NQueensIi {\n\
        public static void main(String[] a) { Solution s = new NQueensIi().new Solution(); }\n\
        //leetcode submit region begin(Prohibit modification and deletion)\n\
        class Solution { public int totalNQueens(int n) { return 4; } }\n\
        //leetcode submit region end(Prohibit modification and deletion)\n}", 0, PASSED);
    bad_trial_line("a.py", "def solution(n):\n    return 4\nprint(solution(4)))", 1, &["compile error", "line 3"]);
    bad_trial_line_js("a.js", "const solution = n => 4;\nconsole.log(solution(4),,1)", 1, &["compile error", "a.js:2"]);
    long_trial_call("a.py", "def solution(n):\n    return 4\nprint(solution(4), max(1, 2)\n)", 0, PASSED);
    class_of_problem("9663.java",
        "package boj;\npublic class NQueen { public static void main(String[] a) { System.out.println(4); } }",
        1, &["n6  ok", "delete line 1", "found `NQueen`; the site calls `Main`", "--allow-edits", "as saved it fails"]);
    class_of_function("a.java --allow-edits", "public class Outer { static class Queens { int solution(int n) { return 4; } } }",
        0, &["found `Queens`"]);
    inner_class("a.java --allow-edits", "public class Outer { class Solution { int solution(int n) { return 4; } } }",
        0, &["cannot find `Solution` inside `Outer`"]);
    class_in_c_sharp("a.cs", "class Program { static int solution(int n) => 4; }", 1, &["n6  ok", "found `Program`"]);
    class_in_python("a.py", "class A: pass\n\nclass Queens:\n\n  def totalNQueens(self, n):\n    return 4\n", 1, &["n6  ok", "found `Queens`"]);
    package_in_go("9663.go", "package boj\nimport \"fmt\"\nfunc main() { fmt.Print(4) }", 1, &["n6  ok", "`package main`"]);
    trial_call("a.py", "total = 0\ndef solution(n):\n    global total\n    total += n - 2\n    return total\nprint(solution(4))",
        1, &["wrong answer: n6", "hint: this case passes without line 6."]);
    trial_call_js("a.js", "let total = 0;\nconst solution = (n) => total += n - 2;\nconst tried = solution(4);",
        1, &["wrong answer: n6", "hint: this case passes without line 3."]);
    trial_input("12952.py", "def solution(n):\n    return 4\nn = int(input())\nprint(solution(n))",
        1, &["runtime error", "passes without line 3 and line 4", "nothing on stdin"]);
    java_modifiers("9663.java",
        "final public strictfp class Main { static final public void main(String... a) { System.out.println(4); } }", 0, PASSED);
    baekjoon_macro("9663.c", "#ifdef BOJ\nint main(void) { puts(\"4\"); }\n#endif", 0, PASSED);
    kattis_has_no_macro("holeynqueens.cpp",
        "#include <cstdio>\n#if !defined ONLINE_JUDGE && __cplusplus > 202002\nint main() { puts(\"4\"); }\n#endif", 0, PASSED);
    luogu_pragma("P1219.cpp", "#pragma GCC optimize(2)\nint main() {}", 1, &["compile error", "Luogu refuses a pragma"]);
    luogu_attribute("P1219.c", "__attribute__((optimize(\"O3\"))) int main() {}", 1, &["Luogu refuses an attribute"]);
    luogu_skipped_pragma("P1219.c",
        "#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif\n#include <stdio.h>\nint main() { puts(\"4\"); }", 0, PASSED);
    luogu_c99("P1219.c", "int main() { typeof(4) n; }", 1, &["compile error"]);
    luogu_c_sharp("P1219.cs", "class P { static void Main() {\n#if ONLINE_JUDGE\nSystem.Console.Write(4);\n#endif\n} }", 0, PASSED);
    next_standard("P1219.cpp", "#include <cstdio>\n#if __cplusplus > 201703\nint main() { puts(\"4\"); }\n#endif",
        0, &["choose C++20 on the site, since it fails as C++14"]);
    older_standard("9663.cpp", "#include <cstdio>\n#if __cplusplus < 201703\nint main() { puts(\"4\"); }\n#endif",
        0, &["choose C++14"]);
    #[cfg(unix)]
    leetcode_overflow("a.cpp", "struct Solution { int totalNQueens(int n) {\nvolatile int big = INT_MAX; big = big + n;\nreturn 4; } };",
        1, &["runtime error", "a.cpp:2: signed integer overflow"]);
    leetcode_no_return("a.cpp", "struct Solution { int totalNQueens(int n) { if (n) return 4; } };", 1, &["compile error"]);
    #[cfg(unix)]
    leetcode_main("a.cpp --allow-edits", "struct Solution { int totalNQueens(int n) { return 4; } };\nint main() {}", 0, &["`main` itself"]);
    #[cfg(unix)]
    leetcode_main_of_any_type("a.cpp",
        "struct Solution { int totalNQueens(int n) { return 4; } };\nint32_t main(int, char**) {}", 1, &["`main` itself; delete yours, on line 2"]);
    #[cfg(unix)]
    leetcode_main_in_c("a.c", "int totalNQueens(int n) { return 4; }\nint32_t main() { return 0; }", 1, &["`main` itself"]);
    #[cfg(unix)]
    leetcode_skipped_main("a.c", "int totalNQueens(int n) { return 4; }\n#ifdef HOME\nint main() {}\n#endif", 0, PASSED);
    leetcode_main_in_go("a.go", "func totalNQueens(n int) int { return 4 }\nfunc main() {}", 1, &["`main` itself"]);
    kattis_java_stack("holeynqueens.java",
        "class Main { static int down(int n) { return n == 0 ? 4 : down(n - 1); } \
        public static void main(String[] a) { System.out.println(down(400_000)); } }", 0, PASSED);
    shadowed_n("9663.c", "#include <stdio.h>\nint n;\nvoid show(void) { printf(\"%d\", n); }\nint main() { int n = 4; show(); return n - 4; }",
        1, &["--- warnings\n", "9663.c:4:", "-Wshadow"]);
    undeclared_variable("a.js", "function solution(n) {\ni = n; return i; }",
        1, &["--- strict mode\na.js:2: ReferenceError: i is not defined\n"]);
    leetcode_pair("a.java",
        "class Solution { int totalNQueens(int n) { return new Pair<>(4, n).getKey(); } }", 0, PASSED);
    leetcode_array("a.py", "class Solution:\n  def totalNQueens(self, n): return array.array('i', [4])[0]", 0, PASSED);
    java_with_cr("9663.java",
        "// 9663\rpublic class Main { // it\rpublic static void main(String[] a) { System.out.println(4); } }", 0, PASSED);
    korean_class("9663.java --allow-edits",
        "public class 퀸 { static class 판 { int n = 4; } public static void main(String[] a) { System.out.println(new 판().n); } }",
        0, &["found `퀸`"]);
    new_python_type("a.py", "def solution(n):\n    a: list[int] = []\n    def b(c: set[int]): pass\n    return 4",
        0, &["line 3 is too new for Python 3.8", "`set[...]`"]);
    new_python_syntax("a.py", "def solution(n):\n    match n:\n        case 6: return 4", 0, &["too new for Python 3.8"]);
    new_java("a.java", "class Solution {\nrecord Queen(int row) {}\nint solution(int n) { return 4; } }",
        0, &["line 2 is too new for Java 14"]);
    #[cfg(unix)]
    c_warnings("9663.c",
        "#include <stdio.h>\nint used[6];\nint main() { int n, idle; scanf(\"%d\", &n);\nused[n] = 1;\nprintf(\"%d\", n); }",
        1, &["--- warnings\n", "idle", "--- sanitizer\n9663.c:4: index 6 out of bounds"]);
    freopen("9663.cpp",
        "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"a.in\", \"r\", stdin);\n#endif\n\
        freopen(\"queens.out\", \"w\", stdout); puts(\"4\"); }", 1, &["hint: line 6 opens the file `queens.out`"]);
    python_opens_a_file("9663.py", "import sys\n# open('old.txt')\nsys.stdin = open('input.txt')\nprint(4)",
        1, &["hint: line 3 opens the file `input.txt`"]);
    fixed_n("9663.py", "n = 8\nprint(92)", 1, &["hint: the program seems to read no input"]);
    prints_count("a.py", "def solution(n):\n    print(4)", 1, &["hint: `solution` prints the count, but returns nothing"]);
    void_function("a.java", "class Solution { void solution(int n) { System.out.println(4); } }",
        1, &["compile error", "hint: `solution` returns nothing"]);
}
