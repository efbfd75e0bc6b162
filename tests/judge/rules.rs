//! The rules in which the sites differ.

use crate::one_case::{PASSED, check};

#[test]
fn luogu_builds_rust_as_edition_2024() {
    check(
        "P1219.rs",
        "fn main() { let gen = 4; print!(\"{gen}\") }",
        1,
        &["compile error", "`gen`"],
    );
}

#[test]
fn leetcode_judges_only_the_region_that_vs_code_marks() {
    check(
        "a.rs",
        "use crate::Solution;\n// @lc code=start\nimpl Solution {\nfn total_n_queens(n: i32) -> i32 { m } }\n// @lc code=end\n}",
        1,
        &["cannot find value `m`", "a.rs:4:", "due to 1 previous error"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn leetcode_judges_only_the_region_that_its_plugin_marks() {
    check(
        "a.java",
        "package leetcode.editor.cn;\npublic class NQueensIi {\n\
        public static void main(String[] a) { Solution s = new NQueensIi().new Solution(); }\n\
        //leetcode submit region begin(Prohibit modification and deletion)\n\
        class Solution { public int totalNQueens(int n) { return 4; } }\n\
        //leetcode submit region end(Prohibit modification and deletion)\n}",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn each_site_sets_its_own_macros_and_variables() {
    check(
        "P1219.py",
        "import os\nprint(4 if os.environ['ONLINE_JUDGE'] == 'luogu' else 0)",
        0,
        PASSED,
    );
    check(
        "9663.java",
        "public class Main { public static void main(String[] a) { \
        System.out.println(Integer.getInteger(\"ONLINE_JUDGE\") + Integer.getInteger(\"BOJ\") + 2); } }",
        0,
        PASSED,
    );
    check("9663.c", "#ifdef BOJ\nint main(void) { puts(\"4\"); }\n#endif", 0, PASSED);
    check(
        "holeynqueens.cpp",
        "#include <cstdio>\n#if !defined ONLINE_JUDGE && __cplusplus > 202002\nint main() { puts(\"4\"); }\n#endif",
        0,
        PASSED,
    );
    check(
        "P1219.cs",
        "class P { static void Main() {\n#if ONLINE_JUDGE\nSystem.Console.Write(4);\n#endif\n} }",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn node_can_read_dev_stdin() {
    check(
        "9663.js",
        "const path = process.platform === 'linux' ? './dev/stdin' : 'input.txt';\n\
        console.log(require('fs').readFileSync(path) - 2);",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn cpp_and_java_get_a_large_stack() {
    check(
        "9663.cpp",
        "#include <cstdio>\nint main() { volatile char a[20 << 20] = {4}; std::printf(\"%d\", a[0]); }",
        0,
        PASSED,
    );
    check(
        "holeynqueens.java",
        "class Main { static int down(int n) { return n == 0 ? 4 : down(n - 1); } \
        public static void main(String[] a) { System.out.println(down(400_000)); } }",
        0,
        PASSED,
    );
}

#[test]
#[cfg(unix)] // MinGW has no sanitizers.
#[ignore = "needs the tools of other languages"]
fn leetcode_fails_undefined_behaviour() {
    check(
        "a.cpp",
        "struct Solution { int totalNQueens(int n) {\nvector<int> a(n);\nvolatile int b = a[n];\nreturn 4; } };",
        1,
        &[
            "runtime error",
            "--- sanitizer\na.cpp:3: heap-buffer-overflow\n    3 | volatile int b = a[n];\n",
        ],
    );
    check(
        "a.cpp",
        "struct Solution { int a[6], b[9];\nint totalNQueens(int n) { return a[n] + 4; } };",
        1,
        &["runtime error", "a.cpp:2: index 6 out of bounds"],
    );
    check(
        "a.cpp",
        "struct Solution { int totalNQueens(int n) {\nvolatile int big = INT_MAX; big = big + n;\nreturn 4; } };",
        1,
        &["runtime error", "a.cpp:2: signed integer overflow"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn leetcode_wants_every_return_in_cpp() {
    check(
        "a.cpp",
        "struct Solution { int totalNQueens(int n) { if (n) return 4; } };",
        1,
        &["compile error"],
    );
}

#[test]
#[cfg(unix)] // MinGW has no sanitizers.
#[ignore = "needs the tools of other languages"]
fn leetcode_has_cpp_23() {
    check(
        "a.cpp",
        "struct Solution { int totalNQueens(int n) { return string(\"Q\").contains('Q') + 3; } };",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn leetcode_imports_the_usual_libraries() {
    check(
        "a.java",
        "class Solution { int totalNQueens(int n) { return new Pair<>(4, n).getKey(); } }",
        0,
        PASSED,
    );
    check(
        "a.py",
        "class Solution:\n  def totalNQueens(self, n): return array.array('i', [4])[0]",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn luogu_refuses_a_request_to_optimise() {
    check(
        "P1219.cpp",
        "#pragma GCC optimize(2)\nint main() {}",
        1,
        &["compile error", "Luogu refuses a pragma"],
    );
    check(
        "P1219.c",
        "__attribute__((optimize(\"O3\"))) int main() {}",
        1,
        &["Luogu refuses an attribute"],
    );
    check(
        "P1219.c",
        "#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif\n#include <stdio.h>\nint main() { puts(\"4\"); }",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn luogu_builds_c_as_c99() {
    check("P1219.c", "int main() { typeof(4) n; }", 1, &["compile error"]);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn another_cpp_standard_is_tried_after_a_compile_error() {
    check(
        "P1219.cpp",
        "#include <cstdio>\n#if __cplusplus > 201703\nint main() { puts(\"4\"); }\n#endif",
        0,
        &["choose C++20 on the site, since it fails as C++14"],
    );
    check(
        "9663.cpp",
        "#include <cstdio>\n#if __cplusplus < 201703\nint main() { puts(\"4\"); }\n#endif",
        0,
        &["choose C++14"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn code_that_is_too_new_for_programmers_gets_a_note() {
    check(
        "a.py",
        "def solution(n):\n    a: list[int] = []\n    def b(c: set[int]): pass\n    return 4",
        0,
        &["line 3 is too new for Python 3.8", "`set[...]`"],
    );
    check(
        "a.py",
        "def solution(n):\n    match n:\n        case 6: return 4",
        0,
        &["too new for Python 3.8"],
    );
    check(
        "a.java",
        "class Solution {\nrecord Queen(int row) {}\nint solution(int n) { return 4; } }",
        0,
        &["line 2 is too new for Java 14"],
    );
}
