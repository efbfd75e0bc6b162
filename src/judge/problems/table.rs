//! One row for each problem.

use std::time::Duration;

use super::offers::{
    ADDRESS_SANITIZER, BEHAVIOUR_SANITIZER, CLANG, CLANG_CPP, CPP_23, GCC_LIBRARY, JAVA_21,
    LATE_CPP, LODASH, NEW_GO, NUMPY, PYPY, PYTHON_2, PYTHON_3, PYTHON_3_11, SORTED_CONTAINERS,
    USUAL_C, USUAL_CPP, UTHASH, standard,
};
use super::rules::{NO_RULES, Rules, Version};
use super::{Format, Problem, Style, UNLISTED};
use crate::judge::languages::LanguageId::{C, CSharp, Cpp, Go, Java, JavaScript, Python, Rust};
use crate::judge::languages::Signature;

pub const PROBLEMS: &[Problem] =
    &[PROGRAMMERS, BAEKJOON, LEETCODE, LEETCODE_51, LUOGU, CSES, KATTIS];

/// Sites that have no row. Their N-Queens problems have other formats.
#[rustfmt::skip]
pub const OTHER_SITES: &[&str] = &[
    "acwing", "algospot", "atcoder", "codeforces", "codeup", "codingninjas", "geeksforgeeks", "gfg", "hackerearth",
    "hackerrank", "hdu", "interviewbit", "lintcode", "nowcoder", "poj", "swea", "uva",
];

#[rustfmt::skip]
const PROGRAMMERS: Problem = Problem {
    name: "programmers",
    title: "Programmers 12952",
    style: Style::Function(Signature::Solution),
    format: Format::Count,
    sizes: 1..=12,
    rules: &[
        (C, Rules { compiler: Some(&CLANG), ..USUAL_C }),
        (Cpp, Rules { compiler: Some(&CLANG_CPP), features: &[GCC_LIBRARY], ..USUAL_CPP }),
        (Java, Rules {
            reported_version: Some(("Java 14", &[
                "-J-XX:-UsePerfData", "--release", "14", "-encoding", "UTF-8", "-d", "old", "answer.java",
            ])),
            ..NO_RULES
        }),
        (Python, Rules {
            files: &[("too_new.py", include_str!("../languages/drivers/too_new.py"))],
            features: &[NUMPY],
            reported_version: Some(("Python 3.8", &["too_new.py"])),
            ..NO_RULES
        }),
    ],
    site_names: &["programmers", "프로그래머스"],
    number: Some("12952"),
    address: "lessons/12952",
    ..UNLISTED
};

#[rustfmt::skip]
pub const BAEKJOON: Problem = Problem {
    name: "baekjoon",
    title: "Baekjoon 9663",
    format: Format::Count,
    sizes: 1..=14,
    memory_limit: Some(128),
    main_class: Some("Main"),
    rules: &[
        (C, Rules {
            compile: &["-DONLINE_JUDGE", "-DBOJ"],
            versions: &[standard("C99", &["-std=gnu99"])],
            ..USUAL_C
        }),
        (Cpp, Rules {
            compile: &["-DONLINE_JUDGE", "-DBOJ"],
            versions: &[
                standard("C++17", &["-std=gnu++17"]), standard("C++20", &["-std=gnu++2a"]),
                standard("C++14", &["-std=gnu++14"]), standard("C++23", &["-std=gnu++2b"]),
            ],
            features: &[LATE_CPP],
            ..USUAL_CPP
        }),
        (CSharp, Rules { extra_time: (1, 5), ..NO_RULES }),
        (Go, Rules { extra_time: (1, 2), features: &[NEW_GO], ..NO_RULES }),
        (Java, Rules { run: &["-Xss512m", "-DONLINE_JUDGE=1", "-DBOJ=1"], extra_time: (2, 1), ..NO_RULES }),
        (JavaScript, Rules { run: &["--stack-size=65536"], extra_time: (3, 2), ..NO_RULES }),
        (Python, Rules {
            extra_time: (3, 2),
            extra_memory: (2, 32),
            versions: &[PYTHON_3, Version { extra_memory: Some((2, 128)), ..PYPY }],
            ..NO_RULES
        }),
    ],
    site_names: &["baekjoon", "baekjun", "beakjoon", "backjoon", "backjun", "boj", "acmicpc", "백준"],
    number: Some("9663"),
    address: "acmicpc.net/problem/9663",
    ..UNLISTED
};

/// A variable clashes with a function of the same name, whatever that function's type.
const C_MAIN: &[(&str, &str)] = &[("main", "int main;")];

#[rustfmt::skip]
const LEETCODE: Problem = Problem {
    name: "leetcode",
    title: "LeetCode 52",
    style: Style::Function(Signature::TotalNQueens),
    format: Format::Count,
    sizes: 1..=9,
    is_limit_guessed: true,
    rules: &[
        (C, Rules {
            compile: &[
                "-DONLINE_JUDGE", "-Werror=implicit-function-declaration", "-Werror=implicit-int",
                "-Werror=int-conversion", "-Werror=incompatible-pointer-types",
            ],
            files: &[("implied.h", include_str!("../languages/drivers/leetcode/implied.h"))],
            features: &[ADDRESS_SANITIZER, UTHASH],
            declares: C_MAIN,
            ..USUAL_C
        }),
        (Cpp, Rules {
            compiler: Some(&CLANG_CPP),
            compile: &["-DONLINE_JUDGE", "-Werror=return-type"],
            files: &[("implied.h", "#include <bits/stdc++.h>\nusing namespace std;\n")],
            features: &[CPP_23, ADDRESS_SANITIZER, BEHAVIOUR_SANITIZER, LATE_CPP],
            declares: C_MAIN,
            ..USUAL_CPP
        }),
        (CSharp, Rules {
            prefix: "using System; using System.Collections; using System.Collections.Generic; \
                using System.Linq; using System.Text; ",
            ..NO_RULES
        }),
        (Go, Rules { features: &[NEW_GO], declares: &[("main", "func main() {}")], ..NO_RULES }),
        (Java, Rules {
            compile: &["javafx/util/Pair.java"],
            prefix: "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                import javafx.util.*; ",
            files: &[("javafx/util/Pair.java", include_str!("../languages/drivers/leetcode/Pair.java"))],
            features: &[JAVA_21],
            ..NO_RULES
        }),
        (JavaScript, Rules {
            run: &["--require", "{folder}/implied.cjs"],
            files: &[("implied.cjs", include_str!("../languages/drivers/leetcode/implied.cjs"))],
            features: &[LODASH],
            ..NO_RULES
        }),
        (Python, Rules {
            // This tells Python 2 that the file is UTF-8.
            prefix: "\u{feff}",
            files: &[("implied.py", include_str!("../languages/drivers/leetcode/implied.py"))],
            versions: &[PYTHON_3, PYTHON_2],
            features: &[SORTED_CONTAINERS, NUMPY, PYTHON_3_11],
            ..NO_RULES
        }),
        (Rust, Rules { declares: &[("main", "fn main() {}"), ("struct Solution", "struct Solution;")], ..NO_RULES }),
    ],
    site_names: &["leetcode", "力扣"],
    number: Some("52"),
    is_number_common: true,
    title_pattern: "(^|[^a-z])n[^a-z]{0,2}(queen|퀸|皇后)",
    address: "problems/n-queens-ii",
    ..UNLISTED
};

const LEETCODE_51: Problem = Problem {
    name: "leetcode51",
    title: "LeetCode 51",
    style: Style::Function(Signature::SolveNQueens),
    format: Format::AllBoards,
    number: Some("51"),
    address: "problems/n-queens/",
    ..LEETCODE
};

/// Turns a request to optimise into an error, unless the preprocessor skips it.
const NO_OPTIMISING: &[(&str, &str)] = &[
    (
        r"#[ \t]*pragma[ \t]+GCC[ \t]+optimize\b.*",
        "#error Luogu refuses a pragma that turns optimisation on",
    ),
    (
        r"(__attribute__[ \t]*\(\([ \t]*_*|\[\[gnu::|_Pragma[ \t]*\(\x22GCC )optimize",
        r#"_Pragma("GCC error \"Luogu refuses an attribute that turns optimisation on\"") $0"#,
    ),
];

#[rustfmt::skip]
const LUOGU: Problem = Problem {
    name: "luogu",
    title: "Luogu P1219",
    format: Format::FirstThree,
    sizes: 6..=13,
    time_limit: Duration::from_secs(1),
    memory_limit: Some(125),
    main_class: Some("Main"),
    environment: &[("ONLINE_JUDGE", "luogu")],
    rules: &[
        (C, Rules {
            compile: &[
                "-DONLINE_JUDGE", "-fno-asm", "-Werror=implicit-function-declaration", "-Werror=implicit-int",
                "-Werror=int-conversion", "-Werror=incompatible-pointer-types",
            ],
            rewrites: NO_OPTIMISING,
            versions: &[standard("C99", &["-std=c99"])],
            ..USUAL_C
        }),
        (Cpp, Rules {
            rewrites: NO_OPTIMISING,
            versions: &[
                standard("C++14", &["-std=c++14"]), standard("C++17", &["-std=c++17"]),
                standard("C++20", &["-std=c++2a"]), standard("C++23", &["-std=c++2b"]),
                standard("C++11", &["-std=c++11"]), standard("C++98", &["-std=c++98"]),
            ],
            features: &[LATE_CPP],
            ..USUAL_CPP
        }),
        // Luogu's C# compiler is Mono's, which imports nothing for an answer.
        (CSharp, Rules { compile: &["-p:DefineConstants=ONLINE_JUDGE", "-p:ImplicitUsings=disable"], ..NO_RULES }),
        (Go, Rules { features: &[NEW_GO], ..NO_RULES }),
        (Java, Rules { run: &["-DONLINE_JUDGE"], features: &[JAVA_21], ..NO_RULES }),
        (Python, Rules { versions: &[PYTHON_3, PYPY], features: &[NUMPY], ..NO_RULES }),
        (Rust, Rules { versions: &[standard("", &["--edition", "2024"])], ..NO_RULES }),
    ],
    site_names: &["luogu", "洛谷"],
    number: Some("1219"),
    is_number_common: true,
    title_pattern: "八皇后|checker.?challenge|p1219",
    address: "problem/p1219",
    ..UNLISTED
};

#[rustfmt::skip]
const CSES: Problem = Problem {
    name: "cses",
    title: "CSES 1624",
    format: Format::Drawn,
    sizes: 8..=8,
    time_limit: Duration::from_secs(1),
    memory_limit: Some(512),
    rules: &[
        (C, USUAL_C),
        (Cpp, Rules {
            versions: &[
                standard("C++20", &["-std=gnu++2a"]), standard("C++17", &["-std=gnu++17"]),
                standard("C++11", &["-std=gnu++11"]),
            ],
            ..USUAL_CPP
        }),
        (Python, Rules { versions: &[PYTHON_3, PYPY], ..NO_RULES }),
    ],
    site_names: &["cses"],
    number: Some("1624"),
    is_number_common: true,
    title_pattern: "chess.?boards?.{0,7}queen",
    address: "task/1624",
    ..UNLISTED
};

#[rustfmt::skip]
const KATTIS: Problem = Problem {
    name: "kattis",
    title: "Kattis holeynqueensbatman",
    format: Format::ManyBoards,
    sizes: 3..=12,
    time_limit: Duration::from_secs(7),
    memory_limit: Some(1024),
    rules: &[
        (C, Rules { compile: &[], versions: &[standard("C17", &["-std=gnu17"])], ..USUAL_C }),
        (Cpp, Rules { compile: &[], features: &[CPP_23, LATE_CPP], ..USUAL_CPP }),
        (Go, Rules { features: &[NEW_GO], ..NO_RULES }),
        (Java, Rules { run: &["-Xss64m"], features: &[JAVA_21], ..NO_RULES }),
        (Python, Rules { versions: &[PYPY], ..NO_RULES }),
    ],
    site_names: &["kattis"],
    title_pattern: "holey.?n.?queens",
    address: "problems/holeynqueensbatman",
    ..UNLISTED
};
