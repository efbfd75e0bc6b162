//! The languages, as data.

use super::{Arguments, Driver, Language, LanguageId, Method, Patterns};
use crate::judge::tool::Tool;

pub const LANGUAGES: &[Language] = &[PYTHON, JAVA, C, CPP, CSHARP, JAVASCRIPT, RUST, GO];

const fn tool(variable: &'static str, names: &'static [&str]) -> Tool {
    Tool { variable, names }
}

const fn arguments(compile: &'static [&str], run: &'static [&str]) -> Arguments {
    Arguments { compile, run }
}

const fn driver(file: &'static str, text: &'static str) -> Driver {
    Driver {
        file,
        text,
        around: ["", ""],
        rewrites: &[],
        names: ["solution", "totalNQueens", "solveNQueens"],
        method: Method::Never,
        leetcode_imports: "",
    }
}

const fn like_c(reads_input: &'static str) -> Patterns {
    Patterns {
        comment: r"//.*|(?s:/\*.*?\*/)",
        literal: r#"(?s:""".*?""")|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#,
        reads_input,
    }
}

const PYTHON_TOOL: Tool =
    tool("NQUEENS_PYTHON", if cfg!(windows) { &["python", "py"] } else { &["python3"] });

const PYTHON: Language = Language {
    id: LanguageId::Python,
    extensions: &["py"],
    file: "answer.py",
    patterns: Patterns {
        comment: "#.*",
        literal: r#"(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        reads_input: r"\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0|\bfileinput\b",
    },
    // The answer is saved as UTF-8, whatever it was.
    rewrites: &[(r"(?m)^#.*coding[:=].*", "")],
    support: &[("too_new.py", include_str!("../drivers/too_new.py"))],
    compiler: PYTHON_TOOL,
    flags: &["-X", "utf8", "-m", "py_compile", "answer.py"],
    runtime: Some(PYTHON_TOOL),
    environment: &[],
    stdin: arguments(&[], &["-X", "utf8", "{folder}/answer.py"]),
    // Unbuffered, so that what it printed can be shown after a time limit.
    function: arguments(&[], &["-u", "-X", "utf8", "{folder}/driver.py"]),
    driver: Driver {
        method: Method::OnLeetCode("{class}().{name}"),
        // The order matters: `pow` ends up as the built-in function, and `copy` as the module.
        leetcode_imports: "from string import *; from re import *; from datetime import *; \
            from collections import *; from heapq import *; from bisect import *; \
            from copy import *; from math import *; from random import *; \
            from statistics import *; from itertools import *; from functools import *; \
            from operator import *; from io import *; from sys import *; from json import *; \
            from builtins import *; from typing import *; \
            import bisect, collections, copy, datetime, functools, heapq, io, itertools, json, \
            math, operator, random, re, statistics, string, sys",
        ..driver("driver.py", include_str!("../drivers/driver.py"))
    },
    old_version: Some(("Python 3.8", &["-X", "utf8", "too_new.py"])),
    simplest: "print(1)",
};

#[rustfmt::skip]
const JAVA: Language = Language {
    id: LanguageId::Java,
    extensions: &["java"],
    file: "answer.java",
    patterns: like_c(r"\bSystem\s*\.\s*in\b"),
    rewrites: &[],
    support: &[],
    compiler: tool("NQUEENS_JAVAC", &["javac"]),
    flags: &["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-cp", ".", "answer.java"],
    runtime: Some(tool("NQUEENS_JAVA", &["java"])),
    // Java takes the encoding of file names from the locale, and each class is a file.
    environment: if cfg!(target_os = "linux") { &[("LC_ALL", "C.UTF-8")] } else { &[] },
    // A JVM that is killed would leave its performance data in /tmp.
    stdin: arguments(&[], &["-XX:-UsePerfData", "-cp", "{folder}", "{class}"]),
    function: arguments(&["JudgeDriver.java"], &["-XX:-UsePerfData", "-cp", "{folder}", "JudgeDriver"]),
    driver: Driver {
        around: ["IMPLIED", ""],
        method: Method::Always("{class}.{name}"),
        leetcode_imports: "import java.util.*; import java.util.function.*; import java.util.stream.*; ",
        ..driver("JudgeDriver.java", include_str!("../drivers/JudgeDriver.java"))
    },
    old_version: Some(("Java 14", &[
        "-J-XX:-UsePerfData", "--release", "14", "-encoding", "UTF-8", "-d", "old", "answer.java",
    ])),
    simplest: "class Main { public static void main(String[] a) { System.out.println(1); } }",
};

#[rustfmt::skip]
const C: Language = Language {
    id: LanguageId::C,
    extensions: &["c"],
    file: "answer.c",
    patterns: like_c(r"\b(cin|scanf|scanf_s|getchar|stdin)\b"),
    rewrites: &[],
    support: &[],
    compiler: tool("NQUEENS_CC", &["cc", "gcc"]),
    flags: &["-O2", "-std=gnu11", "-Wall", "-DONLINE_JUDGE", "-o", "answer.exe"],
    runtime: None,
    // No judge fails a program for leaking memory.
    environment: &[("ASAN_OPTIONS", "detect_leaks=0")],
    stdin: arguments(&["answer.c", "-lm"], &[]),
    function: arguments(&["driver.c", "-lm"], &[]),
    driver: Driver {
        leetcode_imports: "#include <assert.h>\n#include <ctype.h>\n#include <limits.h>\n\
            #include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n\
            #include <stdlib.h>\n#include <string.h>",
        ..driver("driver.c", include_str!("../drivers/driver.c"))
    },
    old_version: None,
    simplest: "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
};

#[rustfmt::skip]
const CPP: Language = Language {
    id: LanguageId::Cpp,
    extensions: &["cpp", "cc", "cxx"],
    file: "answer.cpp",
    support: &[("bits/stdc++.h", include_str!("../drivers/stdc++.h"))],
    compiler: tool("NQUEENS_CXX", &["c++"]),
    flags: &["-O2", "-std=gnu++2a", "-Wall", "-DONLINE_JUDGE", "-idirafter", ".", "-o", "answer.exe"],
    stdin: arguments(&["answer.cpp"], &[]),
    function: arguments(&["driver.cpp"], &[]),
    driver: Driver {
        method: Method::OnLeetCode("{class}().{name}"),
        leetcode_imports: "#include <bits/stdc++.h>\nusing namespace std;",
        ..driver("driver.cpp", include_str!("../drivers/driver.cpp"))
    },
    ..C
};

const DOTNET: Tool = tool("NQUEENS_DOTNET", &["dotnet"]);

#[rustfmt::skip]
const CSHARP: Language = Language {
    id: LanguageId::CSharp,
    extensions: &["cs"],
    file: "answer.cs",
    patterns: like_c(r"\b(ReadLine|OpenStandardInput|Console\s*\.\s*(Read|In))\b"),
    rewrites: &[],
    support: &[("project.csproj", include_str!("../drivers/project.csproj"))],
    compiler: DOTNET,
    flags: &[
        "build", "--configuration", "Release", "--output", "built", "--nologo",
        "--disable-build-servers", "--verbosity", "quiet", "-clp:ErrorsOnly;NoSummary",
    ],
    runtime: Some(DOTNET),
    environment: &[("DOTNET_NOLOGO", "1"), ("DOTNET_CLI_TELEMETRY_OPTOUT", "1")],
    stdin: arguments(&[], &["{folder}/built/project.dll"]),
    function: arguments(&[], &["{folder}/built/project.dll"]),
    driver: Driver {
        around: ["IMPLIED", ""],
        names: ["solution", "TotalNQueens", "SolveNQueens"],
        method: Method::Always("{class}.{name}"),
        leetcode_imports: "using System; using System.Collections.Generic; using System.Linq; using System.Text; ",
        ..driver("JudgeDriver.cs", include_str!("../drivers/JudgeDriver.cs"))
    },
    old_version: None,
    simplest: "System.Console.WriteLine(1);",
};

const NODE: Tool = tool("NQUEENS_NODE", &["node"]);
const NODE_ARGUMENTS: Arguments =
    arguments(&[], &["--require", "{folder}/linux.cjs", "{folder}/answer.js"]);

const JAVASCRIPT: Language = Language {
    id: LanguageId::JavaScript,
    extensions: &["js", "cjs", "mjs"],
    file: "answer.js",
    patterns: Patterns {
        literal: r#"`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        ..like_c(r"\b(stdin|readline|readFileSync)\b")
    },
    rewrites: &[],
    // With a `package.json` of its own, Node looks for none above the folder.
    support: &[("package.json", "{}"), ("linux.cjs", include_str!("../drivers/linux.cjs"))],
    compiler: NODE,
    flags: &["--check", "answer.js"],
    runtime: Some(NODE),
    environment: &[],
    stdin: NODE_ARGUMENTS,
    function: NODE_ARGUMENTS,
    driver: Driver {
        around: ["", ";import('./driver.mjs').then((driver) => driver.call(FUNCTION));"],
        ..driver("driver.mjs", include_str!("../drivers/driver.mjs"))
    },
    old_version: None,
    simplest: "console.log('1')",
};

const RUST: Language = Language {
    id: LanguageId::Rust,
    extensions: &["rs"],
    file: "answer.rs",
    patterns: like_c(r"\bstdin\b"),
    rewrites: &[],
    support: &[],
    compiler: tool("NQUEENS_RUSTC", &["rustc"]),
    flags: &["-O", "answer.rs", "-o", "answer.exe"],
    runtime: None,
    environment: &[],
    stdin: arguments(&[], &[]),
    function: arguments(&[], &[]),
    driver: Driver {
        around: ["", "include!(\"driver.rs\");"],
        // The underscore keeps it, and all that it calls, from being reported as unused.
        rewrites: &[(r"\bfn[ \t]+main\b", "fn _main")],
        names: ["solution", "total_n_queens", "solve_n_queens"],
        method: Method::OnLeetCode("{class}::{name}"),
        ..driver("driver.rs", include_str!("../drivers/driver.rs"))
    },
    old_version: None,
    simplest: "fn main() { println!(\"1\") }",
};

const GO: Language = Language {
    id: LanguageId::Go,
    extensions: &["go"],
    file: "answer.go",
    patterns: like_c(r"\bStdin\b|\bfmt\.Scan"),
    // People add these to keep many answers in one folder.
    rewrites: &[(r"(?m)^//(go:build| \+build) .*", "")],
    support: &[],
    compiler: tool("NQUEENS_GO", &["go"]),
    flags: &["build", "-o", "answer.exe", "answer.go"],
    runtime: None,
    // The answer belongs to no module, and nothing is downloaded for it.
    environment: &[("GO111MODULE", "off"), ("GOTOOLCHAIN", "local"), ("GOFLAGS", "")],
    stdin: arguments(&[], &[]),
    function: arguments(&["driver.go"], &[]),
    driver: Driver {
        rewrites: &[(r"\bfunc[ \t]+main\b", "func _")],
        ..driver("driver.go", include_str!("../drivers/driver.go"))
    },
    old_version: None,
    simplest: "package main; import \"fmt\"; func main() { fmt.Println(1) }",
};
