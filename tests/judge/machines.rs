//! What this machine lacks is not the answer's fault. Scripts stand in for the tools of other machines.

use std::process::Command;

use crate::{Scratch, assert_has, expect, transcript};

const CASES: &[(&str, &str)] = &[("cases/n8.in", "8\n"), ("cases/n8.out", "92\n")];

/// The judge, on a file with this text.
fn judge(project: &Scratch, file: &str, text: &str) -> Command {
    project.write(&format!("mine/{file}"), text);
    let mut judge = project.cargo_judge();
    judge.arg(file);
    judge
}

/// A script that fails if its arguments match `refused`, and else runs `tool`.
fn older(project: &Scratch, tool: &str, refused: &str) -> std::path::PathBuf {
    let refuse = format!("case \"$*\" in {refused}) exit 1; esac");
    project.script("older", &format!("#!/bin/sh\n{refuse}\nexec {tool} \"$@\""))
}

#[test]
#[ignore = "needs the tools of other languages"]
fn without_sanitizers_a_pass_proves_nothing() {
    let project = Scratch::new(CASES);
    let compiler = older(&project, "c++", "*sanitize* | *++2b*");
    for (count, code, words) in
        [(92, 2, "has AddressSanitizer, and this machine does not"), (91, 1, "wrong answer")]
    {
        let text = format!("struct Solution {{ int totalNQueens(int n) {{ return {count}; }} }};");
        expect(judge(&project, "a.cpp", &text).env("NQUEENS_CXX", &compiler), code, &[words]);
    }
}

#[test]
#[ignore = "needs the tools of other languages"]
fn only_an_answer_that_needs_java_21_is_not_judged() {
    let project = Scratch::new(CASES);
    let compiler = older(&project, "javac --release 17", "*--release*");
    for (result, code, words) in
        [("List.of(92).getFirst()", 2, "has Java 21"), ("typo", 1, "compile error")]
    {
        let text = format!("class Solution {{ int totalNQueens(int n) {{ return {result}; }} }}");
        expect(judge(&project, "a.java", &text).env("NQUEENS_JAVAC", &compiler), code, &[words]);
    }
}

/// Each library is a stand-in, which hides any that the machine has. It first fails as if it were missing.
#[test]
#[ignore = "needs the tools of other languages"]
fn a_library_is_used_if_it_is_there() {
    #[rustfmt::skip]
    let libraries = [
        ("lodash", "NODE_PATH", "lodash.js", ["throw 0", "exports.sum = () => 92"],
            "a.js", "var totalNQueens = (n) => _.sum([n])"),
        ("uthash", "CPATH", "uthash.h", ["#ifndef bool\n#error\n#endif", "typedef int UT_hash_handle;"],
            "a.c", "int totalNQueens(int n) { UT_hash_handle count = 92; return count; }"),
        ("sortedcontainers", "PYTHONPATH", "sortedcontainers.py", ["raise ImportError", "SortedList = sorted"],
            "a.py", "class Solution:\n  def totalNQueens(self, n): return SortedList([92])[0]"),
    ];
    for (name, variable, library, [missing, present], file, text) in libraries {
        let project = Scratch::new(CASES);
        let setups = [(missing, 2, &*format!("has {name}, and")), (present, 0, "1 of 1 passed")];
        for (contents, code, words) in setups {
            project.write(&format!("libraries/{library}"), contents);
            let libraries = project.path("libraries");
            expect(judge(&project, file, text).env(variable, libraries), code, &[words]);
        }
    }
}

#[test]
#[ignore = "needs the tools of other languages"]
fn pypy_is_tried_after_a_time_limit() {
    let project = Scratch::new(CASES);
    let pypy = project.script("pypy", "#!/bin/sh\necho 92");
    let run = |text, pypy: &str, code| {
        let mut judge = judge(&project, "9663.py", text);
        transcript(judge.arg("--time-limit=0.5").env("NQUEENS_PYPY", pypy), code)
    };
    let slow = "while True: pass";
    assert_has(&run(slow, pypy.to_str().unwrap(), 0), &["choose PyPy3 on the site"]);
    assert_has(&run(slow, "none", 2), &["not judged: it may pass if you choose PyPy3"]);
    assert_has(&run("print(91)", pypy.to_str().unwrap(), 1), &["wrong answer"]);
}

/// It needs a real Python 2.
#[test]
#[ignore = "needs the tools of other languages"]
fn python_2_is_tried_on_its_own_code() {
    let project = Scratch::new(CASES);
    let answer = |result| {
        format!("class Solution(object):\n  def totalNQueens(self, n):  # 퀸\n    return {result}")
    };
    let run = |result, code| {
        transcript(judge(&project, "a.py", &answer(result)).env("NQUEENS_PYTHON2", "none"), code)
    };
    for result in ["len(xrange(92))", "185 / 2"] {
        assert_has(&run(result, 2), &["if you choose Python 2"]);
        expect(&mut judge(&project, "a.py", &answer(result)), 0, &["choose Python 2"]);
    }
    assert_has(&run("91", 1), &["wrong answer"]);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn node_takes_any_system_for_linux() {
    let project = Scratch::new(CASES);
    project.write("mac.cjs", "Object.defineProperty(process, 'platform', { value: 'darwin' });");
    let on_mac = format!("node --require '{}'", project.path("mac.cjs").display());
    let node = older(&project, &on_mac, "nothing");
    let text = "console.log(require('os').platform() === 'linux' ? 92 : 0);";
    transcript(judge(&project, "9663.js", text).env("NQUEENS_NODE", node), 0);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn the_stand_in_for_all_headers_compiles() {
    // In quotes, the name finds the stand-in before the compiler's own file.
    let text = "#include \"bits/stdc++.h\"\nstd::mt19937 engine; std::regex pattern;\n\
        int main() { std::cout << std::chrono::seconds(92).count(); }";
    transcript(&mut judge(&Scratch::new(CASES), "9663.cpp", text), 0);
}

/// The search path of a Mac: its `c++` and `g++` are the real Clang with libc++. Its GCC, if any, is `g++-14`.
fn path_of_mac(project: &Scratch, has_gcc: bool) -> std::path::PathBuf {
    let mut names =
        ["clang++".into()].into_iter().chain((14..40).rev().map(|it| format!("clang++-{it}")));
    let clang = names.find_map(|name: String| which::which(name).ok()).expect("Clang is installed");
    let path = std::env::var("PATH").unwrap();
    let runs = |command: &str| format!("#!/bin/sh\nPATH='{path}' exec {command} \"$@\"");
    for name in ["c++", "g++", "clang++"] {
        project
            .script(&format!("bin/{name}"), &runs(&format!("{} -stdlib=libc++", clang.display())));
    }
    if has_gcc {
        project.script("bin/g++-14", &runs("g++"));
    }
    project.path("mine/bin")
}

#[test]
#[ignore = "needs the tools of other languages"]
fn on_a_mac_only_gcc_can_give_a_compile_error() {
    let program = |rest| format!("#include <iostream>\nusing namespace std;\n{rest}");
    let global_count = program("int count = 92; int main() { cout << count; }");
    let array_of_n = program("int main() { int n; cin >> n; int a[n] = {92}; cout << a[0]; }");
    let missing_include = program("int main() { cout << vector<int>(92).size(); }");
    let function = program("int count = 92; int solution(int n) { return count; }");
    for (has_gcc, file, text, code, parts) in [
        (false, "9663.cpp", &global_count, 2, &["is ambiguous", "brew install gcc"][..]),
        (false, "9663.cpp", &array_of_n, 2, &["variable-sized", "not judged"]),
        (false, "9663.cpp", &missing_include, 0, &["built with Clang"]),
        (false, "12952.cpp", &function, 2, &["is ambiguous", "install GCC"]),
        (true, "9663.cpp", &global_count, 0, &["1 of 1 passed"]),
        (true, "9663.cpp", &array_of_n, 0, &["1 of 1 passed"]),
        (true, "9663.cpp", &missing_include, 1, &["compile error"]),
    ] {
        let project = Scratch::new(CASES);
        let path = path_of_mac(&project, has_gcc);
        expect(judge(&project, file, text).env("PATH", path), code, parts);
    }
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_site_that_uses_clang_gets_it() {
    let text = "#ifdef __clang__\nint solution(int n) { return 92; }\n#endif";
    transcript(&mut judge(&Scratch::new(CASES), "12952.cpp", text), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_stack_is_named() {
    let project = Scratch::new(CASES);
    let text = "fn main() { print!(\"{}\", std::hint::black_box(&mut [92_u8; 20 << 20])[0]) }";
    project.write("mine/9663.rs", text);
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -s 8192; exec \"$0\" mine/9663.rs --cases cases"]);
    limited.arg(project.judge().get_program()).current_dir(project.path(""));
    expect(&mut limited, 2, &["more stack than the 8 MB"]);
}

/// On a `noexec` mount, the system gives the same error as here. To mount one would take root.
#[test]
fn a_folder_where_no_program_may_run_is_named() {
    let project = Scratch::new(CASES);
    let compiler = project.script("rustc", "#!/bin/sh\ntouch answer.exe");
    let mut judge = judge(&project, "9663.rs", "fn main() {}");
    expect(judge.env("NQUEENS_RUSTC", compiler), 2, &["Permission denied", "set TMPDIR"]);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_sanitizer_that_cannot_start_is_named() {
    let text =
        "int totalNQueens(int n) { for (;;) fputs(\"AddressSanitizer:DEADLYSIGNAL\\n\", stderr); }";
    let words = ["stderr\nAddressSanitizer:DEADLYSIGNAL", "cannot start on this kernel"];
    expect(judge(&Scratch::new(CASES), "a.c", text).arg("--time-limit=0.2"), 2, &words);
}

#[test]
#[ignore = "needs the tools of other languages"]
fn a_compiler_is_stopped_at_2_gb() {
    let project = Scratch::new(CASES);
    let mut judge = judge(&project, "9663.c", "#include \"/dev/zero\"\nint n;");
    expect(&mut judge, 1, &["the compiler was stopped at 2048 MB"]);
}

#[test]
fn empty_flags_are_no_flags() {
    let project = Scratch::new(CASES);
    let text = "fn main() { print!(\"{}\", u8::try_from(92).unwrap()) }";
    transcript(judge(&project, "9663.rs", text).env("NQUEENS_RUSTFLAGS", " "), 0);
}

#[test]
fn kattis_gets_pypy_whichever_python_is_named() {
    let project = Scratch::new(&[("cases/kattis/a.in", "8 0\n0 0"), ("cases/kattis/a.out", "92")]);
    let mut judge = judge(&project, "holeynqueens.py", "input()");
    judge.env("NQUEENS_PYPY", project.script("pypy", "#!/bin/sh\necho 92"));
    transcript(judge.env("NQUEENS_PYTHON", project.script("python", "#!/bin/sh\necho 91")), 0);
}
