//! The faults that people mend as they paste an answer.

use crate::one_case::{PASSED, check};

#[test]
fn rust_on_leetcode_may_not_declare_what_the_site_does() {
    check(
        "a.rs --allow-edits",
        "impl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }\nfn main() {}",
        0,
        &["edit: LeetCode 52 declares `main` itself"],
    );
    check(
        "a.rs",
        "pub struct Solution;\nimpl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }",
        1,
        &["`struct Solution` itself; delete yours, on line 1"],
    );
    check(
        "a.rs",
        "#[cfg(test)] struct Solution;\n#[cfg(test)] fn main() {}\nimpl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }",
        0,
        PASSED,
    );
}

#[test]
fn a_main_outside_the_marked_region_needs_no_edit() {
    let region = "impl Solution { fn total_n_queens(_: i32) -> i32 { 4 } }";
    let text = format!("// @lc code=start\n{region}\n// @lc code=end\nfn main() {{}}");
    check("a.rs", &text, 0, PASSED);
}

#[test]
#[cfg(unix)] // MinGW has no sanitizers.
#[ignore = "needs the tools of other languages"]
fn c_and_cpp_on_leetcode_may_not_have_a_main() {
    check(
        "a.cpp --allow-edits",
        "struct Solution { int totalNQueens(int n) { return 4; } };\nint main() {}",
        0,
        &["`main` itself"],
    );
    check(
        "a.cpp",
        "struct Solution { int totalNQueens(int n) { return 4; } };\nint32_t main(int, char**) {}",
        1,
        &["`main` itself; delete yours, on line 2"],
    );
    check(
        "a.c",
        "int totalNQueens(int n) { return 4; }\nint32_t main() { return 0; }",
        1,
        &["`main` itself"],
    );
    check(
        "a.c",
        "int totalNQueens(int n) { return 4; }\n#ifdef HOME\nint main() {}\n#endif",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn go_on_leetcode_may_not_have_a_main() {
    check(
        "a.go",
        "func totalNQueens(n int) int { return 4 }\nfunc main() {}",
        1,
        &["`main` itself"],
    );
}

#[test]
fn a_file_without_the_function_is_not_judged() {
    check(
        "a.rs",
        "impl Solution { fn total_nqueens(n: i32) -> i32 { 4 } }",
        2,
        &["found `total_nqueens`; the site calls `total_n_queens`"],
    );
    check("9663.rs", "// to do", 2, &["9663.rs: not judged", "only comments"]);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_class_of_another_name_needs_an_edit() {
    check(
        "9663.java",
        "package boj;\npublic class NQueen { public static void main(String[] a) { System.out.println(4); } }",
        1,
        &[
            "n6  ok",
            "delete line 1",
            "found `NQueen`; the site calls `Main`",
            "--allow-edits",
            "as saved it fails",
        ],
    );
    check(
        "a.java --allow-edits",
        "public class Outer { static class Queens { int solution(int n) { return 4; } } }",
        0,
        &["found `Queens`"],
    );
    check(
        "a.java --allow-edits",
        "public class Outer { class Solution { int solution(int n) { return 4; } } }",
        0,
        &["cannot find `Solution` inside `Outer`"],
    );
    check(
        "a.cs",
        "class Program { static int solution(int n) => 4; }",
        1,
        &["n6  ok", "found `Program`"],
    );
    check(
        "a.py",
        "class A: pass\n\nclass Queens:\n\n  def totalNQueens(self, n):\n    return 4\n",
        1,
        &["n6  ok", "found `Queens`"],
    );
    check(
        "9663.java --allow-edits",
        "public class 퀸 { static class 판 { int n = 4; } public static void main(String[] a) { System.out.println(new 판().n); } }",
        0,
        &["found `퀸`"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn go_must_be_in_the_package_main() {
    check(
        "9663.go",
        "package boj\nimport \"fmt\"\nfunc main() { fmt.Print(4) }",
        1,
        &["n6  ok", "`package main`"],
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn java_needs_no_edit_for_its_modifiers_or_line_ends() {
    check(
        "9663.java",
        "final public strictfp class Main { static final public void main(String... a) { System.out.println(4); } }",
        0,
        PASSED,
    );
    check(
        "9663.java",
        "// 9663\rpublic class Main { // it\rpublic static void main(String[] a) { System.out.println(4); } }",
        0,
        PASSED,
    );
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_line_that_tries_the_function_out_is_compiled_too() {
    check(
        "a.py",
        "def solution(n):\n    return 4\nprint(solution(4)))",
        1,
        &["compile error", "line 3"],
    );
    check(
        "a.js",
        "const solution = n => 4;\nconsole.log(solution(4),,1)",
        1,
        &["compile error", "a.js:2"],
    );
    check("a.py", "def solution(n):\n    return 4\nprint(solution(4), max(1, 2)\n)", 0, PASSED);
}
