//! Shows that nothing outlives its case, and how scripts and tools start.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use assert_cmd::prelude::*;
use nqueens::judge::languages::LANGUAGES;

use crate::{Scratch, expect, transcript};

const CASE: &[(&str, &str)] = &[("cases/n8.in", "8\n"), ("cases/n8.out", "92\n")];
const PATIENCE: Duration = Duration::from_secs(60);

impl Scratch {
    /// Writes an executable file into the folder `mine`, and gives its path.
    pub fn script(&self, name: &str, text: &str) -> PathBuf {
        let name = format!("mine/{name}");
        self.write(&name, text);
        fs::set_permissions(self.path(&name), Permissions::from_mode(0o755)).unwrap();
        self.path(&name)
    }
}

#[test]
fn nothing_outlives_its_case() {
    leaves_nothing("run", "echo 92", "60", &[], Some(0));
    leaves_nothing("run", "while :; do :; done", "0.2", &[], Some(1));
}

#[test]
fn nothing_outlives_a_signal() {
    // Under `nohup cargo test`, the judge would ignore hang-ups. A handler is not inherited.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default()).unwrap();
    for (file, signal) in [("run", "-INT"), ("run", "-QUIT"), ("run", "-HUP"), ("9663.rs", "-INT")]
    {
        leaves_nothing(file, "sleep 600", "600", &[signal], Some(130));
    }
    leaves_nothing("run", "sleep 600", "600", &["-KILL"], None);
    leaves_nothing("run", "sleep 600", "600", &["-TSTP", "-KILL"], None);
}

#[test]
fn a_search_runs_no_script() {
    let project = Scratch::new(CASE);
    let text = format!("#!/bin/sh\ntouch '{}'\necho 92\n", project.path("ran").display());
    let names = ["clean_9663.sh", "submit_9663", "9663.rb"];
    for name in names {
        project.script(name, &text);
    }
    expect(project.cargo_judge().arg("."), 2, &names);
    assert!(!project.path("ran").exists());

    transcript(project.cargo_judge().args([".", "submit_9663"]), 2);
    assert!(project.path("ran").exists());
}

#[test]
fn a_search_runs_no_helper_that_could_do_harm() {
    let project = Scratch::new(CASE);
    let harm = format!("std::fs::write({:?}, \"\").unwrap();", project.path("ran"));
    let answer =
        |first: &str| format!("fn main() {{\n{first}\nstd::io::stdin(); print!(\"92\") }}");
    project.write("mine/9663/main.rs", answer(""));
    project.write("mine/9663/login.rs", answer(&harm));
    let reason = "login.rs: a search does not run it, because line 2 (`std::fs::write(";
    expect(project.cargo_judge().arg("."), 0, &[reason, "1 of 1 file passed"]);

    project.write("mine/9663/N-Queen.rs", answer(&harm));
    expect(project.cargo_judge().arg("."), 2, &["pass it by name", "1 not judged"]);
    assert!(!project.path("ran").exists());

    transcript(project.cargo_judge().arg("9663/login.rs"), 0);
    assert!(project.path("ran").exists());
}

#[test]
fn a_script_may_have_crlf_and_a_byte_order_mark() {
    for start in ["#!/bin/sh\r\n", "\u{feff}#!/usr/bin/env sh\n", "#!/bin/sh -e\r"] {
        let project = Scratch::new(CASE);
        project.script("run", &format!("{start}read n\r\necho $((n + 84))\r\n"));
        let mut judge = project.cargo_judge();
        expect(judge.args(["run", "--as=baekjoon"]), 0, &["a clean copy is run", "1 of 1"]);
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let project = Scratch::new(CASE);
    project.script("9663.sh", "#!/bin/sh\nkill -HUP $PPID\nsleep 0.2\necho 92\n");
    let mut nohup = Command::new("nohup");
    nohup.arg(project.judge().get_program()).args(["mine/9663.sh", "--cases", "cases"]);
    expect(nohup.current_dir(project.path("")), 0, &["passed on Baekjoon"]);
}

#[test]
fn the_time_of_a_scripts_child_counts() {
    let project = Scratch::new(CASE);
    project.script("9663.sh", "#!/bin/sh\nsh -c 'while :; do :; done'\necho 92\n");
    let arguments = ["9663.sh", "--time-limit=0.1"];
    expect(project.cargo_judge().args(arguments), 1, &["time limit (stopped after"]);
}

#[test]
fn a_missing_interpreter_is_named() {
    for line in ["#!/usr/bin/env no-such-ruby\n", "#!/usr/bin/no-such-ruby\r\n"] {
        let project = Scratch::new(CASE);
        project.script("run", line);
        let cause = "no-such-ruby, which the first line of run names";
        expect(project.cargo_judge().args(["run", "--as=baekjoon"]), 2, &[cause]);
    }
}

#[test]
fn a_tool_that_does_not_work_is_not_the_answers_fault() {
    let project = Scratch::new(CASE);
    for ending in ["echo 'Install me from the shop' >&2; exit 9", "exit 0"] {
        let stub = project.script("stub", &format!("#!/bin/sh\n{ending}\n"));
        for language in LANGUAGES {
            let file = format!("9663.{}", language.extensions[0]);
            project.write(&format!("mine/{file}"), language.simplest);
            let (mut judge, variable) = (project.cargo_judge(), language.compiler.variable);
            judge.arg(file).env(variable, &stub).env("NQUEENS_JAVA", &stub);
            expect(&mut judge, 2, &["stub does not work", variable]);
        }
    }
}

#[test]
fn ctrl_z_stops_the_answer_too() {
    let project = Scratch::new(CASE);
    let [started, go] = ["started", "go"].map(|name| project.path(name).display().to_string());
    let wait = format!("until [ -e '{go}' ]; do sleep 0.05; done");
    project.script("9663.sh", &format!("#!/bin/sh\necho $$ >'{started}'\n{wait}\necho 92\n"));
    let mut judge = project.cargo_judge().arg("9663.sh").stdout(Stdio::null()).spawn().unwrap();
    let answer = || fs::read_to_string(&started).unwrap_or_default();
    wait_until(|| answer().ends_with('\n'));

    send("-TSTP", &judge);
    wait_until(|| is_stopped(answer().trim()) && is_stopped(&judge.id().to_string()));
    project.write("go", "");
    send("-CONT", &judge);
    assert!(judge.wait().unwrap().success());
}

fn is_stopped(process: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", process]).output().unwrap().stdout;
    // A shell that is stopped while it starts a child waits for that child.
    state.trim_ascii().starts_with(b"T") || state.trim_ascii().starts_with(b"D")
}

#[track_caller]
fn wait_until(has_happened: impl Fn() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(10));
    }
}

fn send(signal: &str, judge: &Child) {
    Command::new("kill").args([signal, &judge.id().to_string()]).assert().success();
}

fn make_pipe(project: &Scratch, name: &str) {
    Command::new("mkfifo").arg(project.path(name)).assert().success();
}

/// Judges `file`. The script `run`, which is also the compiler of Rust, leaves an orphan and a temporary
/// file, and then does `rest`. All its processes hold a pipe open, so that ends only when they are gone.
fn leaves_nothing(file: &str, rest: &str, seconds: &str, signals: &[&str], code: Option<i32>) {
    let project = Scratch::new(CASE);
    make_pipe(&project, "alive");
    let pipe = project.path("alive");
    let scratch = project.path("tmp");
    let start = format!(
        "#!/bin/sh\nexec 3>'{}'\n(sleep 600 &)\ntouch \"$TMPDIR/left\"\necho >&3",
        pipe.display()
    );
    let script = project.script("run", &format!("{start}\n{rest}\n"));
    project.write("mine/9663.rs", "fn main() {}");
    fs::create_dir(&scratch).unwrap();

    let mut judge = project.cargo_judge();
    judge.args([file, "--as=baekjoon", "--time-limit", seconds]).stdout(Stdio::null());
    judge.env("NQUEENS_RUSTC", script);
    let mut judge = judge.env("TMPDIR", &scratch).spawn().unwrap();
    let (sender, lengths) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = File::open(pipe).unwrap();
        for _ in 0..2 {
            sender.send(pipe.read(&mut [0]).unwrap()).unwrap();
        }
    });
    assert_eq!(lengths.recv_timeout(PATIENCE), Ok(1), "the script never ran");
    for signal in signals {
        send(signal, &judge);
    }
    assert_eq!(judge.wait().unwrap().code(), code);
    assert_eq!(lengths.recv_timeout(PATIENCE), Ok(0), "a process is left");
    // A judge that is killed cannot remove its folders.
    assert!(code.is_none() || fs::read_dir(scratch).unwrap().count() == 0, "a folder is left");
}
