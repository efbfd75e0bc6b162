//! The languages, as data.
//!
//! In arguments, `{folder}` is where the answer was built, `{source}` is its file there, and
//! `{class}` is the Java class that has `main`.

use std::env;
use std::path::{Path, PathBuf};

use super::judges::Signature;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// What the answer is saved as. `None` names it after its class, as Java demands.
    pub file: Option<&'static str>,
    /// Matches what is not code: comments, and literals that might look like code.
    pub not_code: &'static str,
    /// Patterns and their replacements, for what only made sense on the author's machine.
    pub rewrites: &'static [(&'static str, &'static str)],
    /// Names and contents of other files that a build needs.
    pub support: &'static [(&'static str, &'static str)],
    pub compiler: Tool,
    pub flags: &'static [&'static str],
    /// A variable whose words follow `flags`, and its default.
    pub more_flags: Option<(&'static str, &'static str)>,
    /// `None` if the compiler makes an executable, called `answer.exe` on every system.
    pub runtime: Option<Tool>,
    pub stdin: Arguments,
    pub function: Arguments,
    pub driver: Driver,
    pub programmers: Function,
    pub leetcode: Function,
}

#[derive(Clone, Copy)]
pub struct Tool {
    pub variable: &'static str,
    pub default: &'static str,
}

/// What the compiler and the runtime are given, in one style.
pub struct Arguments {
    pub compile: &'static [&'static str],
    pub run: &'static [&'static str],
}

/// Plays a judge that calls a function: it takes N as an argument, and writes the file `returned`.
/// `FUNCTION` and `IMPLIED` in its texts stand for those fields of a [`Function`].
pub struct Driver {
    pub file: &'static str,
    pub text: &'static str,
    /// Goes before the answer on its first line, so that line numbers stay, and on a line after it.
    pub around: [&'static str; 2],
    /// Further rewrites of the answer.
    pub rewrites: &'static [(&'static str, &'static str)],
}

/// How one judge calls an answer.
pub struct Function {
    pub name: &'static str,
    pub callee: &'static str,
    /// What the judge imports on an answer's behalf.
    pub implied: &'static str,
}

impl Language {
    pub fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?.to_str()?.to_lowercase();
        let has_it = |language: &&Self| language.extensions.contains(&extension.as_str());
        LANGUAGES.iter().find(has_it)
    }

    pub fn function(&self, signature: Signature) -> &Function {
        match signature {
            Signature::Programmers => &self.programmers,
            Signature::LeetCode => &self.leetcode,
        }
    }
}

/// Such as `.py, .java`.
pub fn extensions() -> String {
    let dotted = |language: &Language| format!(".{}", language.extensions[0]);
    LANGUAGES.iter().map(dotted).collect::<Vec<_>>().join(", ")
}

impl Tool {
    const fn new(variable: &'static str, default: &'static str) -> Self {
        Self { variable, default }
    }

    /// Its full path, which holds in a scratch folder too.
    pub fn find(self) -> Result<PathBuf, String> {
        let Self { variable, default } = self;
        match env::var_os(variable).filter(|name| !name.is_empty()) {
            Some(name) => which::which(&name)
                .map_err(|_| format!("cannot find {}, which {variable} names", name.display())),
            None => which::which(default).map_err(|_| {
                format!("cannot find {default}; install it, or name another in {variable}")
            }),
        }
    }
}

const fn function(name: &'static str, callee: &'static str, implied: &'static str) -> Function {
    Function { name, callee, implied }
}

const fn arguments(compile: &'static [&str], run: &'static [&str]) -> Arguments {
    Arguments { compile, run }
}

const fn driver(file: &'static str, text: &'static str) -> Driver {
    Driver { file, text, around: ["", ""], rewrites: &[] }
}

const NOT_CODE_IN_C: &str = r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#;

const PYTHON: Tool = Tool::new("NQUEENS_PYTHON", if cfg!(windows) { "python" } else { "python3" });
const DOTNET: Tool = Tool::new("NQUEENS_DOTNET", "dotnet");
const NODE: Tool = Tool::new("NQUEENS_NODE", "node");

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    Language {
        name: "Python",
        extensions: &["py"],
        file: Some("answer.py"),
        not_code: r#"#.*|(?s:""".*?"""|'''.*?''')"#,
        // The answer is saved as UTF-8, whatever it was.
        rewrites: &[(r"(?m)^#.*coding[:=].*", "")],
        support: &[],
        compiler: PYTHON,
        flags: &["-X", "utf8", "-m", "py_compile", "answer.py"],
        more_flags: None,
        runtime: Some(PYTHON),
        stdin: arguments(&[], &["-X", "utf8", "{folder}/answer.py"]),
        // Unbuffered, so that what it printed can be shown after a time limit.
        function: arguments(&[], &["-u", "-X", "utf8", "{folder}/driver.py"]),
        driver: driver("driver.py", include_str!("../drivers/driver.py")),
        programmers: function("solution", "solution", ""),
        leetcode: function(
            "totalNQueens",
            "Solution().totalNQueens",
            "import bisect, collections, copy, functools, heapq, itertools, math, sys; \
             from typing import *; from collections import *; from copy import *; \
             from functools import *; from itertools import *; from math import *; \
             from builtins import pow",
        ),
    },
    Language {
        name: "Java",
        extensions: &["java"],
        file: None,
        not_code: NOT_CODE_IN_C,
        rewrites: &[(r"(?m)^[ \t]*package[ \t]+[^;\s]+[ \t]*;", "")],
        support: &[],
        compiler: Tool::new("NQUEENS_JAVAC", "javac"),
        flags: &["-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-cp", ".", "{source}"],
        more_flags: None,
        runtime: Some(Tool::new("NQUEENS_JAVA", "java")),
        stdin: arguments(&[], &["-Dfile.encoding=UTF-8", "-cp", "{folder}", "{class}"]),
        function: arguments(
            &["JudgeDriver.java"],
            &["-Dfile.encoding=UTF-8", "-cp", "{folder}", "JudgeDriver"],
        ),
        driver: Driver {
            around: ["IMPLIED", ""],
            ..driver("JudgeDriver.java", include_str!("../drivers/JudgeDriver.java"))
        },
        programmers: function("solution", "new Solution().solution", ""),
        leetcode: function(
            "totalNQueens",
            "new Solution().totalNQueens",
            "import java.util.*; import java.util.function.*; import java.util.stream.*; ",
        ),
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        file: Some("answer.cpp"),
        not_code: NOT_CODE_IN_C,
        rewrites: &[],
        support: &[("bits/stdc++.h", include_str!("../drivers/stdc++.h"))],
        compiler: Tool::new("NQUEENS_CXX", "c++"),
        flags: &[
            "-O2", "-std=gnu++2a", "-DONLINE_JUDGE", "-idirafter", ".", "-o", "answer.exe",
            // Windows may find another compiler's DLLs first.
            #[cfg(windows)] "-static",
        ],
        more_flags: None,
        runtime: None,
        stdin: arguments(&["answer.cpp"], &[]),
        function: arguments(&["driver.cpp"], &[]),
        driver: driver("driver.cpp", include_str!("../drivers/driver.cpp")),
        programmers: function("solution", "solution", ""),
        leetcode: function(
            "totalNQueens",
            "Solution().totalNQueens",
            "#include <bits/stdc++.h>\nusing namespace std;",
        ),
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        file: Some("answer.cs"),
        not_code: NOT_CODE_IN_C,
        rewrites: &[],
        support: &[("project.csproj", include_str!("../drivers/project.csproj"))],
        compiler: DOTNET,
        flags: &[
            "build", "--configuration", "Release", "--output", "built", "--nologo",
            "--disable-build-servers", "--verbosity", "quiet", "-clp:ErrorsOnly;NoSummary",
        ],
        more_flags: None,
        runtime: Some(DOTNET),
        stdin: arguments(&[], &["{folder}/built/project.dll"]),
        function: arguments(&[], &["{folder}/built/project.dll"]),
        driver: Driver {
            around: ["IMPLIED", ""],
            ..driver("JudgeDriver.cs", include_str!("../drivers/JudgeDriver.cs"))
        },
        programmers: function("solution", "Solution.solution", ""),
        leetcode: function(
            "TotalNQueens",
            "Solution.TotalNQueens",
            "using System; using System.Collections.Generic; using System.Linq; using System.Text; ",
        ),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        file: Some("answer.js"),
        not_code: NOT_CODE_IN_C,
        // Windows has no such file, but every system has descriptor 0.
        rewrites: &[(r#"readFileSync\([ \t]*['"`]\.?/?dev/stdin['"`]"#, "readFileSync(0")],
        // So that Node looks for no other above the folder.
        support: &[("package.json", "{}")],
        compiler: NODE,
        flags: &["--check", "answer.js"],
        more_flags: None,
        runtime: Some(NODE),
        stdin: arguments(&[], &["{folder}/answer.js"]),
        function: arguments(&[], &["{folder}/answer.js"]),
        driver: Driver {
            around: ["", ";import('./driver.mjs').then((driver) => driver.call(FUNCTION));"],
            ..driver("driver.mjs", include_str!("../drivers/driver.mjs"))
        },
        programmers: function("solution", "solution", ""),
        leetcode: function("totalNQueens", "totalNQueens", ""),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        file: Some("answer.rs"),
        not_code: NOT_CODE_IN_C,
        rewrites: &[],
        support: &[],
        compiler: Tool::new("NQUEENS_RUSTC", "rustc"),
        flags: &["-O", "answer.rs", "-o", "answer.exe"],
        more_flags: Some(("NQUEENS_RUSTFLAGS", "--edition 2021")),
        runtime: None,
        stdin: arguments(&[], &[]),
        function: arguments(&[], &[]),
        driver: Driver {
            around: ["", "include!(\"driver.rs\");"],
            // The underscore keeps it, and all that it calls, from being reported as unused.
            rewrites: &[(r"\bfn[ \t]+main\b", "fn _main")],
            ..driver("driver.rs", include_str!("../drivers/driver.rs"))
        },
        programmers: function("solution", "solution", ""),
        leetcode: function("total_n_queens", "Solution::total_n_queens", ""),
    },
];
