//! Which files the judge takes from a repository, which judge it chooses, and how it reports on several.

use libtest_mimic::Trial;

use crate::{Scratch, assert_has, assert_snapshot, test, transcript};

const FUNCTION: &str = "def solution(n):\n    return 2\n";
const STDIN: &str = "print(input())\n";
const BOTH: &str = "def solution(n):\n    return 2\nprint(solution(int(input())))\n";
const TOTAL: &str = "class Solution:\n    def totalNQueens(self, n):\n        return 2\n";
const SOLVE: &str =
    "class Solution:\n    def solveNQueens(self, n: int) -> List[List[str]]:\n        pass\n";

/// A path and its text; the judge of the file when it is named; whether a search of the folder finds it.
#[rustfmt::skip]
const FILES: &[(&str, &str, Option<&str>, bool)] = &[
    ("9663.py", STDIN, Some("Baekjoon"), true),
    ("백준/N-Queen.py", BOTH, Some("Baekjoon"), true),
    ("백준/Gold/9663. N－Queen/N－Queen.py", STDIN, Some("Baekjoon"), true),
    ("boj/09663/src/main.py", STDIN, Some("Baekjoon"), true),
    ("boj/09663/make_input.py", "print(8)", Some("Baekjoon"), false),
    ("boj/src/bin/nqueen.py", STDIN, Some("Baekjoon"), true),
    ("boj/helper_9663.py", "def solveNQueens(board, row): pass\ninput()", Some("Baekjoon"), true),
    ("백준/3344. N-Queen/N-Queen.py", STDIN, Some("Baekjoon"), false),
    ("백준/1219.py", STDIN, Some("Luogu"), false),
    ("백준/P1219_N皇后.py", STDIN, Some("Luogu"), true),
    ("백준/lessons/12952.py", FUNCTION, Some("Programmers"), true),
    ("cses/Chessboard_and_Queens.py", STDIN, Some("CSES"), true),
    ("cses/1624.py", STDIN, Some("CSES"), true),
    ("misc/1624.py", STDIN, Some("CSES"), false),
    ("P1219.py", STDIN, Some("Luogu"), true),
    ("kattis/8queens.py", STDIN, Some("Kattis"), false),
    ("holeynqueensbatman.py", STDIN, Some("Kattis"), true),
    ("leetcode/a.py", TOTAL, Some("LeetCode 52"), true),
    ("leetcode/1219.py", "class Solution:\n    def getMaximumGold(self, grid): pass", Some("Luogu"), false),
    ("백준/9663_function.py", SOLVE, Some("LeetCode 51"), true),
    ("level2/nqueen.py", BOTH, Some("Programmers"), true),
    ("level2/linked.py", "# lessons/12952\ndef solution(n): pass", Some("Programmers"), true),
    ("level2/a.py", "def solution(n):\n    queens = []", Some("Programmers"), true),
    ("level2/fibonacci.py", FUNCTION, Some("Programmers"), false),
    ("n-queens/other/fibonacci.py", FUNCTION, Some("Programmers"), false),
    ("leetcode/b.py", "class Solution:\n  def totalNQueens(self, n): pass\n  def solution(self, n): pass\nsolution = Solution()", Some("LeetCode 52"), true),
    ("leetcode/c.js", "function solveNQueens(n, used = new Set()) { const solution = used; }", Some("LeetCode 51"), true),
    ("leetcode/QueensTest.cs", "class T { void Run() { var solution = new NQueens(); } }", Some("Programmers"), false),
    ("boj/9663.java", "class Main { static void solveNQueens(int row) { System.in.read(); } }", Some("Baekjoon"), true),
    ("boj/9663_alias.py", "def solution(n): pass\nsolution(open('/dev/stdin').read())", Some("Baekjoon"), true),
    ("boj/N-Queen/python/minsu.py", STDIN, Some("Baekjoon"), true),
    ("Beakjoon/N-Queen_1105.py", STDIN, Some("Baekjoon"), true),
    ("subjobs/sum.py", STDIN, None, false),
    (".old/9663.py", STDIN, Some("Baekjoon"), false),
    ("build/9663.py", STDIN, Some("Baekjoon"), false),
];

pub fn trials() -> [Trial; 3] {
    [
        test("folder::choice", each_file_goes_to_its_judge),
        test("folder::search", a_search_finds_only_our_problems),
        test("folder::report", several_files_get_a_row_each),
    ]
}

/// With no cases, the judge stops once it has chosen, and names its choice.
fn repository() -> Scratch {
    let project = Scratch::new(&[("cases/.keep", "")]);
    FILES.iter().for_each(|(path, text, ..)| project.write(&format!("mine/{path}"), text));
    project
}

fn each_file_goes_to_its_judge() {
    let project = repository();
    for (path, _, judge, _) in FILES {
        let expected =
            judge.map_or("cannot tell which judge".into(), |judge| format!("no case for {judge}"));
        assert_has(&transcript(project.cargo_judge().arg(path), 2), &[&expected]);
    }
    let mut inside = project.cargo_judge();
    inside.current_dir(project.path("mine/백준")).arg("N-Queen.py");
    assert_has(
        &transcript(&mut inside, 2),
        &["judged as Baekjoon 9663, because the path has `백준`"],
    );
}

fn a_search_finds_only_our_problems() {
    let project = repository();
    project.write("mine/huge_9663.py", vec![b'#'; 2 << 20]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", project.path("mine/boj/loop")).unwrap();
    let found = |arguments: &[&str]| {
        let report = transcript(project.cargo_judge().args(arguments), 2);
        let mut paths: Vec<_> =
            report.lines().filter_map(|line| line.strip_prefix("=== ")).map(String::from).collect();
        paths.sort();
        (paths, report)
    };
    let mut answers: Vec<_> = FILES.iter().filter(|file| file.3).map(|file| file.0).collect();
    answers.sort_unstable();
    let (paths, report) = found(&[".", "9663.py"]);
    assert_eq!(paths, answers);
    // The two in skipped folders are not counted, and the huge one is.
    assert_has(&report, &[&format!("passed over {} other", FILES.len() - answers.len() - 1)]);
    assert_eq!(found(&[".", "--as", "luogu"]).0, ["P1219.py", "백준/P1219_N皇后.py"]);
    assert_has(&found(&["n-queens"]).1, &["found no answer"]);
}

fn several_files_get_a_row_each() {
    let project = Scratch::new(&[
        ("cases/n4.in", "4\n"),
        ("cases/n4.out", "2\n"),
        ("mine/백준/9663.rs", "fn main() { println!(\"3\") }"),
        (
            "mine/leetcode/52.rs",
            "impl Queens { fn total_n_queens(_: i32) -> i32 { 2 } }\nstruct Queens;",
        ),
        ("mine/leetcode/1.rs", "fn two_sum() {}"),
    ]);
    let session = transcript(project.cargo_judge().args([".", "leetcode/1.rs"]), 2);
    assert_snapshot("several", &session);
}
