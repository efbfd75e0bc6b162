//! Which problem each kind of file goes to if it is named, and what a search of its folder does with it.

use std::path::Path;

use super::*;

const FUNCTION: &str = "def solution(n):\n    return 2\n";
const STDIN: &str = "print(input())\n";
const BOTH: &str = "def solution(n):\n    return 2\nprint(solution(int(input())))\n";
const TOTAL: &str = "class Solution:\n    def totalNQueens(self, n):\n        return 2\n";
const SOLVE: &str =
    "class Solution:\n    def solveNQueens(self, n: int) -> List[List[str]]:\n        pass\n";
const UNSAFE: &str = "import shutil\nshutil.rmtree(input())\n";
const NONE: &str = "";

/// The search takes it. A later step may still find that its function is missing.
const JUDGED: &str = "judged";
const REFUSED: &str = "not judged";
const LISTED: &str = "listed";
const SKIPPED: &str = "left alone";

#[rustfmt::skip]
const FILES: &[(&str, &str, &str, &str)] = &[
    // Numbers.
    ("9663.py", STDIN, "baekjoon", JUDGED),
    ("백준/Gold/9663. N－Queen/N－Queen.py", STDIN, "baekjoon", JUDGED),
    ("boj/09663/src/main.py", STDIN, "baekjoon", JUDGED),
    ("boj/09663/make_input.py", "print(8)", "baekjoon", LISTED),
    ("boj/Main9663Test.java", "class Main9663Test {}", "baekjoon", JUDGED),
    ("백준/3344. N-Queen/N-Queen.py", STDIN, NONE, LISTED),
    ("백준/1219.py", STDIN, NONE, SKIPPED),
    ("백준/12952.py", STDIN, NONE, LISTED),
    ("백준/lessons/12952.py", FUNCTION, "programmers", JUDGED),
    ("leetcode-and-more/9663.py", STDIN, "baekjoon", JUDGED),
    ("luogu/P9663.py", STDIN, NONE, LISTED),
    ("백준/P1219_N皇后.py", STDIN, "luogu", JUDGED),
    ("P1219.py", STDIN, "luogu", JUDGED),
    ("cses/1624.py", STDIN, "cses", JUDGED),
    ("misc/1624.py", STDIN, NONE, SKIPPED),
    ("1624_Chessboard_and_Queens.py", STDIN, "cses", JUDGED),
    ("boj/N-Queen_1219.py", STDIN, "baekjoon", JUDGED),
    ("Beakjoon/N-Queen_1105.py", STDIN, "baekjoon", JUDGED),
    ("N-Queen_1219.py", STDIN, NONE, REFUSED),
    ("leetcode/1219.py", "class Solution:\n    def getMaximumGold(self, grid): pass", NONE, SKIPPED),
    ("leetcode/offer/52.py", "class Solution:\n    def meet(self, a, b): pass", NONE, LISTED),
    // Titles and addresses.
    ("백준/N-Queen.py", BOTH, "baekjoon", JUDGED),
    ("boj/N-Queen/python/minsu.py", STDIN, "baekjoon", JUDGED),
    ("boj-programmers/nqueen.py", STDIN, "baekjoon", JUDGED),
    ("boj-programmers/nqueen.py", FUNCTION, "programmers", JUDGED),
    ("cses/Chessboard_and_Queens.py", STDIN, "cses", JUDGED),
    ("kattis/8queens.py", STDIN, "kattis", LISTED),
    ("kattis/nqueens.py", STDIN, "kattis", REFUSED),
    ("holeynqueensbatman.py", STDIN, "kattis", JUDGED),
    ("Luogu/ACWing/843. n-皇后问题/main.py", STDIN, NONE, LISTED),
    ("Luogu/course/843. n-皇后问题/main.py", STDIN, "luogu", REFUSED),
    ("a.py", "# https://www.acmicpc.net/problem/9663\ninput()", "baekjoon", JUDGED),
    ("level2/linked.py", "# lessons/12952\ndef solution(n): pass", "programmers", JUDGED),
    ("level2/a.py", "def solution(n):\n    queens = []", "programmers", JUDGED),
    ("level2/fibonacci.py", FUNCTION, "programmers", SKIPPED),
    ("n-queens/other/fibonacci.py", FUNCTION, "programmers", LISTED),
    ("subjobs/sum.py", STDIN, NONE, SKIPPED),
    // Functions.
    ("a.py", TOTAL, "leetcode", JUDGED),
    ("boj/a.py", SOLVE, "leetcode51", JUDGED),
    ("a.py", "class Solution:\n  def totalNQueens(self, n):\n    def solution(row): pass", "leetcode", JUDGED),
    ("a.js", "var totalNQueens = function(n) { function solution(row) {} }", "leetcode", JUDGED),
    ("a.py", "class Solution:\n  def totalNQueens(self, n): pass\n  def solution(self, n): pass", "leetcode", JUDGED),
    ("a.js", "function solveNQueens(n, used = new Set()) { const solution = used; }", "leetcode51", JUDGED),
    ("leetcode/51.py", "class Solution:\n  def totalNQueens(self, n): pass\n  def solveNQueens(self, n): pass", "leetcode51", JUDGED),
    ("leetcode/QueensTest.cs", "class T { void Run() { new Solution().TotalNQueens(n); } }", NONE, LISTED),
    ("leetcode/0052_n_queens_ii/mod.rs", "pub trait Solution { fn total_n_queens(n: i32) -> i32; }", "leetcode", LISTED),
    ("textbook/backtracking.py", "def solveNQueens(n): pass", "leetcode51", LISTED),
    ("boj/helper_9663.py", "def solveNQueens(board, row): pass\ninput()", "baekjoon", JUDGED),
    ("boj/9663.java", "class Main { static void solveNQueens(int row) { System.in.read(); } }", "baekjoon", JUDGED),
    ("boj/9663_alias.py", "def solution(n): pass\nsolution(open('/dev/stdin').read())", "baekjoon", JUDGED),
    // Conflicts.
    ("baekjoon/9663.py", FUNCTION, NONE, REFUSED),
    ("백준/9663_function.py", SOLVE, NONE, REFUSED),
    ("level2/nqueen.py", BOTH, NONE, REFUSED),
    ("level2/a.py", BOTH, NONE, SKIPPED),
    ("a.java", "class Solution { int totalNQueens(int n) {} int solution(int n) {} }", "leetcode", JUDGED),
    // What cannot be judged, and so must not be passed over.
    ("boj/9663.sh", "", "baekjoon", REFUSED),
    ("attempt.exe", "", NONE, SKIPPED),
    ("9663/minsu.kt", "", NONE, REFUSED),
    ("52.n-queens-ii.ts", "", NONE, REFUSED),
    ("9663.py", "# to do", NONE, REFUSED),
    ("leetcode/52.py", "class Solution:\n  def count(self, queens): pass", "leetcode", JUDGED),
    ("a.py", "class Solution:\n  def totalNqueens(self, n): pass", "leetcode", JUDGED),
    ("12952. N-Queen/Solution.java", "class Solution { int solve(int n) {} }", "programmers", JUDGED),
    ("boj/9663/1215.py", STDIN, "baekjoon", JUDGED),
    ("9663_v2.py.txt", STDIN, NONE, REFUSED),
    ("SWEA/2806. N-Queen/a.py", STDIN, NONE, LISTED),
    ("N-Queen Problem - GFG/a.cpp", "int main() { cin >> n; }", NONE, LISTED),
    ("boj/9663/jin7777.py", STDIN, "baekjoon", JUDGED),
    ("boj/9000~9999/N-Queen.py", STDIN, "baekjoon", JUDGED),
    ("boj/1182.py", "input()  # like N-Queen", NONE, LISTED),
    ("boj/b.py", "input()  # 9663", "baekjoon", LISTED),
    ("\u{1107}\u{1162}\u{11a8}\u{110c}\u{116e}\u{11ab}/N\u{110f}\u{1171}\u{11ab}.py", STDIN, "baekjoon", JUDGED),
    // A file that is named after its problem is never just listed.
    ("boj/N-Queen.py", "print(f'{queens(int(input()))}')", "baekjoon", JUDGED),
    ("boj/N-Queen.py", "print(92)", "baekjoon", JUDGED),
    ("boj/9663/main.py", "print(92)", "baekjoon", JUDGED),
    ("holeynqueensbatman.py", "words = list(open('sample.txt'))", "kattis", JUDGED),
    // Any way to read counts for a file with another name.
    ("boj/9663/minsu.py", "print(f'{queens(int(input()))}')", "baekjoon", JUDGED),
    ("boj/9663/minsu.py", "n = open('sample.txt').read()", "baekjoon", JUDGED),
    ("boj/9663/minsu.py", "I = input\nn = int(I())", "baekjoon", JUDGED),
    // A title that only one site has, and a site with its number.
    ("ChessboardAndQueens.py", STDIN, "cses", JUDGED),
    ("holey_n_queens/python/minsu.py", STDIN, "kattis", JUDGED),
    ("boj/holeynqueensbatman.py", STDIN, "kattis", JUDGED),
    ("acwing/八皇后.py", STDIN, NONE, LISTED),
    ("leetcode/八皇后.py", SOLVE, "leetcode51", JUDGED),
    ("N_Queen.py", "# 백준 9663 (N-Queen)\ninput()", "baekjoon", JUDGED),
    ("a.py", "# 9663번\n# 출처: BOJ\ninput()", "baekjoon", JUDGED),
    ("a.py", "# Luogu P1219\ninput()", "luogu", JUDGED),
    ("a.py", "# BOJ 1219\ninput()", NONE, SKIPPED),
    ("a.py", "# BOJ 96630\ninput()", NONE, SKIPPED),
    // What is not safe to run blocks exit 0 only if it is named like an answer, or has a site's function.
    ("boj/9663/login.py", UNSAFE, "baekjoon", LISTED),
    ("tools/new.py", "# acmicpc.net/problem/9663\nimport os\nos.makedirs(input())", "baekjoon", LISTED),
    ("boj/9663/main.py", UNSAFE, "baekjoon", REFUSED),
    ("boj/9663/Solution2.py", UNSAFE, "baekjoon", REFUSED),
    ("submit_9663.py", "import requests", "baekjoon", REFUSED),
    ("a.py", "import shutil\nclass Solution:\n  def totalNQueens(self, n): pass", "leetcode", REFUSED),
    ("a.py", "import shutil\n# @lc code=start\nclass Solution:\n  def totalNQueens(self, n): pass\n# @lc code=end", "leetcode", JUDGED),
    ("9663.py", "import shutil\n# @lc code=start\ninput()\n# @lc code=end", "baekjoon", REFUSED),
];

#[test]
fn each_file_goes_to_its_problem() {
    let mut wrong = Vec::new();
    for &(path, text, problem, treatment) in FILES {
        // The folders above the top of a repository are no clue.
        let outer = tempfile::TempDir::with_prefix("job-9663-").unwrap();
        let top = outer.path().join("repository");
        files::write(&top.join(".git"), "").unwrap();
        files::write(&top.join(path), text).unwrap();

        let chosen = choose(&top.join(path), None).map_or(NONE, |choice| choice.problem.name);
        let found = search(&[top], None, &[]);
        let treated = match &found.candidates[..] {
            [Candidate { obstacle: None, .. }] if chosen != NONE => JUDGED,
            [_] => REFUSED,
            _ if found.listed.is_empty() => SKIPPED,
            _ => LISTED,
        };
        if (chosen, treated) != (problem, treatment) {
            wrong.push(format!(
                "{path} ({text:.20?}): {chosen:?}, {treated}; not {problem:?}, {treatment}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_glob_matches_only_below_the_folder_that_was_given() {
    let file = Path::new("old/repo/week/a.py");
    let globs = [("old", false), ("week", true), ("week/*.py", true), ("old/repo/week", true)];
    for (glob, is_match) in globs {
        let patterns = [Pattern::new(glob).unwrap()];
        assert_eq!(is_excluded(file, Path::new("old/repo"), &patterns), is_match, "{glob}");
    }
}
