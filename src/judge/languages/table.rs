//! The languages, as data.

use super::{
    Arguments, Blocks, Checker, Driver, Language, LanguageId, Method, Patterns, Tool, all_headers,
    machine, safety,
};

pub const LANGUAGES: &[Language] = &[PYTHON, JAVA, C, CPP, CSHARP, JAVASCRIPT, RUST, GO];

/// The endings of source files that we cannot judge. An answer in one of them must not be passed over.
pub const OTHER_EXTENSIONS: &[&str] = &[
    "clj", "cr", "dart", "erl", "ex", "exs", "fs", "groovy", "hpp", "hs", "ipynb", "jl", "kt",
    "kts", "lua", "ml", "nim", "pas", "php", "pl", "py3", "python3", "r", "rb", "rkt", "scala",
    "swift", "ts", "vb", "zig",
];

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
        last_line: "",
        rewrites: &[],
        names: ["solution", "totalNQueens", "solveNQueens"],
        method: Method::Never,
        class_keyword: "class",
    }
}

/// The comments and literals of a language like C. One that is not closed runs to the end of its
/// line or of the file, because backtracking would take quadratic time.
const fn like_c(reads_input: &'static str) -> Patterns {
    Patterns {
        comment: r"//.*|(?s:/\*.*?(?:\*/|\z))",
        literal: r#"(?s:"{3}.*?(?:"{3}|\z))|`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#,
        reads_input,
    }
}

/// What a row has unless it says otherwise. Each row must set its `id`, and the texts that are empty here.
const DEFAULTS: Language = Language {
    id: LanguageId::C,
    extensions: &[],
    file: "",
    patterns: like_c(""),
    safety: safety::NOTHING_IS_SAFE,
    blocks: Blocks::InBraces,
    is_script: false,
    has_preprocessor: false,
    takes_any_space: false,
    rewrites: &[],
    support: &[],
    generated: None,
    compiler: tool("", &[]),
    flags: &[],
    standard: &[],
    standard_variable: None,
    runtime: None,
    sizes_heap_by_machine: false,
    environment: &[],
    machine: machine::NONE,
    stdin: arguments(&[], &[]),
    function: arguments(&[], &[]),
    driver: driver("", ""),
    checker: Checker::None,
    simplest: "",
    simplest_product: None,
};

const PYTHON_TOOL: Tool =
    tool("NQUEENS_PYTHON", if cfg!(windows) { &["python", "py"] } else { &["python3"] });

const PYTHON: Language = Language {
    id: LanguageId::Python,
    extensions: &["py"],
    file: "answer.py",
    patterns: Patterns {
        comment: "#.*",
        literal: r#"(?s:"{3}.*?(?:"{3}|\z)|'{3}.*?(?:'{3}|\z))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"#,
        reads_input: r"\b(raw_)?input\s*\(|=\s*(raw_)?input\b|\b(stdin|fileinput)\b|\bopen\s*\(\s*0|\.read(lines?)?\s*\(",
    },
    safety: safety::PYTHON,
    // The answer's copy is always UTF-8, so a line that declares another encoding must go.
    rewrites: &[(r"(?m)^#.*coding[:=].*", "")],
    compiler: PYTHON_TOOL,
    flags: &["-m", "py_compile", "answer.py"],
    runtime: Some(PYTHON_TOOL),
    // PyPy would size its heap for new objects by this CPU's cache, which may exceed a memory limit.
    environment: &[("PYTHONUTF8", "1"), ("PYPY_GC_NURSERY", "4MB")],
    stdin: arguments(&[], &["{folder}/answer.py"]),
    // Unbuffered, so that what the answer printed can be shown after a time limit.
    function: arguments(&[], &["-u", "{folder}/driver.py"]),
    driver: Driver {
        method: Method::OnLeetCode("{class}().{name}"),
        ..driver("driver.py", include_str!("drivers/driver.py"))
    },
    is_script: true,
    simplest: "print(1)",
    blocks: Blocks::Indented,
    ..DEFAULTS
};

#[rustfmt::skip]
const JAVA: Language = Language {
    id: LanguageId::Java,
    extensions: &["java"],
    file: "answer.java",
    patterns: like_c(r"\bSystem\s*\.\s*in\b|\bnew\s+(Scanner|BufferedReader)\b"),
    safety: safety::JAVA,
    compiler: tool("NQUEENS_JAVAC", &["javac"]),
    flags: &["-encoding", "UTF-8", "-cp", ".", "answer.java"],
    runtime: Some(tool("NQUEENS_JAVA", &["java"])),
    sizes_heap_by_machine: true,
    // Java takes the encoding of file names from the locale, and each class is a file.
    environment: if cfg!(target_os = "linux") { &[("LC_ALL", "C.UTF-8")] } else { &[] },
    machine: machine::JAVA,
    stdin: arguments(&[], &["-cp", "{folder}", "{class}"]),
    function: arguments(&["JudgeDriver.java"], &["-cp", "{folder}", "JudgeDriver"]),
    driver: Driver {
        method: Method::Always("{object}.{name}"),
        ..driver("JudgeDriver.java", include_str!("drivers/JudgeDriver.java"))
    },
    simplest: "class Main { public static void main(String[] a) { System.out.println(1); } }",
    simplest_product: Some("Main.class"),
    ..DEFAULTS
};

#[rustfmt::skip]
const C: Language = Language {
    id: LanguageId::C,
    extensions: &["c"],
    file: "answer.c",
    patterns: like_c(r"\b(cin|f?scanf(_s)?|getchar\w*|f?gets|ifstream|stdin)\b|\bread\s*\(\s*0"),
    safety: safety::C,
    compiler: tool("NQUEENS_CC", &["cc", "gcc", "clang"]),
    flags: &[
        "-O2", "-Wall", "-o", "answer.exe",
        // These warnings became errors in GCC 14 and Clang 16. A site that has such a compiler
        // makes them errors again.
        "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
        "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
    ],
    standard: &["-std=gnu11"],
    // No site fails a program for leaking memory.
    environment: &[("ASAN_OPTIONS", "detect_leaks=0")],
    machine: machine::C,
    stdin: arguments(&["answer.c", "-lm"], &[]),
    function: arguments(&["driver.c", "-lm"], &[]),
    driver: driver("driver.c", include_str!("drivers/driver.c")),
    checker: Checker::WarningsAndSanitizers,
    simplest: "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
    has_preprocessor: true,
    ..DEFAULTS
};

#[rustfmt::skip]
const CPP: Language = Language {
    id: LanguageId::Cpp,
    extensions: &["cpp", "cc", "cxx"],
    file: "answer.cpp",
    generated: Some(("bits/stdc++.h", all_headers::text)),
    compiler: tool("NQUEENS_CXX", &["c++", "g++", "clang++"]),
    flags: &["-O2", "-Wall", "-idirafter", ".", "-o", "answer.exe"],
    standard: &["-std=gnu++2a"],
    stdin: arguments(&["answer.cpp"], &[]),
    function: arguments(&["driver.cpp"], &[]),
    driver: Driver {
        // The driver renames a leftover `main`, which as an `int` would then need a `return`.
        rewrites: &[(r"(?m)(^|[;}])([ \t]*)(?:\w+[ \t]+)+(main[ \t]*\()", "$1${2}auto $3")],
        method: Method::OnLeetCode("{class}().{name}"),
        ..driver("driver.cpp", include_str!("drivers/driver.cpp"))
    },
    ..C
};

const DOTNET: Tool = tool("NQUEENS_DOTNET", &["dotnet"]);

#[rustfmt::skip]
const CSHARP: Language = Language {
    id: LanguageId::CSharp,
    extensions: &["cs"],
    file: "answer.cs",
    patterns: like_c(r"\b(ReadLine|ReadAll\w+|OpenStandardInput|Console\s*\.\s*(Read|In))\b"),
    safety: safety::CSHARP,
    support: &[("project.csproj", include_str!("drivers/project.csproj"))],
    compiler: DOTNET,
    flags: &[
        "build", "--configuration", "Release", "--output", "built", "--nologo",
        "--disable-build-servers", "--verbosity", "quiet", "-clp:ErrorsOnly;NoSummary",
    ],
    runtime: Some(DOTNET),
    sizes_heap_by_machine: true,
    environment: &[("DOTNET_NOLOGO", "1"), ("DOTNET_CLI_TELEMETRY_OPTOUT", "1")],
    stdin: arguments(&[], &["{folder}/built/project.dll"]),
    function: arguments(&[], &["{folder}/built/project.dll"]),
    driver: Driver {
        names: ["solution", "TotalNQueens", "SolveNQueens"],
        method: Method::Always("{class}.{name}"),
        ..driver("JudgeDriver.cs", include_str!("drivers/JudgeDriver.cs"))
    },
    simplest: "System.Console.WriteLine(1);",
    takes_any_space: true,
    ..DEFAULTS
};

const NODE: Tool = tool("NQUEENS_NODE", &["node"]);
const NODE_ARGUMENTS: Arguments =
    arguments(&[], &["--require", "{folder}/linux.cjs", "{folder}/answer.js"]);

pub const JAVASCRIPT: Language = Language {
    id: LanguageId::JavaScript,
    extensions: &["js", "cjs", "mjs"],
    file: "answer.js",
    patterns: Patterns {
        literal: r#"`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"#,
        ..like_c(r"\b(stdin|readline|readFileSync)\b")
    },
    safety: safety::JAVASCRIPT,
    // With a `package.json` of its own, Node looks for none above the folder.
    support: &[("package.json", "{}"), ("linux.cjs", include_str!("drivers/linux.cjs"))],
    compiler: NODE,
    flags: &["--check", "answer.js"],
    runtime: Some(NODE),
    sizes_heap_by_machine: true,
    stdin: NODE_ARGUMENTS,
    function: NODE_ARGUMENTS,
    driver: Driver {
        last_line: ";import('./driver.mjs').then((driver) => driver.call(FUNCTION));",
        ..driver("driver.mjs", include_str!("drivers/driver.mjs"))
    },
    is_script: true,
    checker: Checker::StrictMode,
    simplest: "console.log('1')",
    takes_any_space: true,
    ..DEFAULTS
};

const RUST: Language = Language {
    id: LanguageId::Rust,
    extensions: &["rs"],
    file: "answer.rs",
    patterns: like_c(r"\b(stdin|read_to_string|read_line)\b"),
    safety: safety::RUST,
    compiler: tool("NQUEENS_RUSTC", &["rustc"]),
    flags: &["-O", "answer.rs", "-o", "answer.exe"],
    standard: &["--edition", "2021"],
    machine: machine::RUST,
    driver: Driver {
        last_line: "include!(\"driver.rs\");",
        // The underscore keeps the old `main`, and all that it calls, from being reported as
        // unused.
        rewrites: &[(r"\bfn[ \t]+main\b", "fn _main")],
        names: ["solution", "total_n_queens", "solve_n_queens"],
        method: Method::OnLeetCode("{class}::{name}"),
        class_keyword: "impl",
        ..driver("driver.rs", include_str!("drivers/driver.rs"))
    },
    simplest: "fn main() { println!(\"1\") }",
    standard_variable: Some("NQUEENS_RUSTFLAGS"),
    ..DEFAULTS
};

const GO: Language = Language {
    id: LanguageId::Go,
    extensions: &["go"],
    file: "answer.go",
    patterns: like_c(r"\b(Stdin|ReadFile)\b|\bfmt\.F?[Ss]can"),
    safety: safety::GO,
    // People add such build constraints to keep many answers in one folder.
    rewrites: &[(r"(?m)^//(go:build| \+build) .*", "")],
    compiler: tool("NQUEENS_GO", &["go"]),
    flags: &["build", "-o", "answer.exe", "answer.go"],
    // The answer belongs to no module, and nothing is downloaded for it.
    environment: &[("GO111MODULE", "off"), ("GOTOOLCHAIN", "local"), ("GOFLAGS", "")],
    function: arguments(&["driver.go"], &[]),
    driver: Driver {
        rewrites: &[(r"\bfunc[ \t]+main\b", "func _main")],
        ..driver("driver.go", include_str!("drivers/driver.go"))
    },
    simplest: "package main; import \"fmt\"; func main() { fmt.Println(1) }",
    ..DEFAULTS
};
