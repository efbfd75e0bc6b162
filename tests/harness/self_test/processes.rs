//! Shows that nothing outlives its case, and that no special file hangs a run.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use assert_cmd::prelude::*;
use libtest_mimic::Trial;
use predicates::str::contains;

use super::Scratch;

const CASE: &[(&str, &str)] = &[("cases/n8.in", "8\n"), ("cases/n8.out", "92\n")];
const PATIENCE: Duration = Duration::from_secs(60);

pub fn trials() -> impl Iterator<Item = Trial> {
    let checks: [(_, fn()); _] = [
        ("orphan_after_ok", || leaves_nothing("echo 92", "60", None, 0)),
        ("orphan_after_time_limit", || leaves_nothing("sleep 600", "2", None, 1)),
        ("orphan_after_ctrl_c", || leaves_nothing("sleep 600", "600", Some("-INT"), 130)),
        ("named_pipe", a_named_pipe_is_a_layout_fault),
        ("huge_input", an_input_that_is_filtered_out_is_not_read),
    ];
    checks.into_iter().map(|(name, check)| {
        Trial::test(format!("harness::{name}"), move || {
            check();
            Ok(())
        })
    })
}

fn make_pipe(project: &Scratch, name: &str) {
    Command::new("mkfifo").arg(project.path(name)).assert().success();
}

/// Judges a script that leaves an orphan and then does `rest`. All of them hold a pipe open, so it
/// ends only when they are gone.
fn leaves_nothing(rest: &str, seconds: &str, signal: Option<&str>, code: i32) {
    let project = Scratch::new(CASE);
    make_pipe(&project, "alive");
    let (pipe, script, scratch) =
        (project.path("alive"), project.path("mine/run"), project.path("tmp"));
    project.write(
        "mine/run",
        format!("#!/bin/sh\nexec 3>\"$ALIVE\"\n(sleep 600 &)\necho >&3\n{rest}\n"),
    );
    fs::set_permissions(script, Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(&scratch).unwrap();

    let mut judge = project.cargo_judge();
    judge.args(["run", "--time-limit", seconds]).stdout(Stdio::null());
    let mut judge = judge.env("ALIVE", &pipe).env("TMPDIR", &scratch).spawn().unwrap();
    let (sender, lengths) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = File::open(pipe).unwrap();
        for _ in 0..2 {
            sender.send(pipe.read(&mut [0]).unwrap()).unwrap();
        }
    });
    assert_eq!(lengths.recv_timeout(PATIENCE), Ok(1), "the script never ran");
    if let Some(signal) = signal {
        Command::new("kill").args([signal, &judge.id().to_string()]).assert().success();
    }
    assert_eq!(judge.wait().unwrap().code(), Some(code));
    assert_eq!(lengths.recv_timeout(PATIENCE), Ok(0), "a process is left");
    assert_eq!(fs::read_dir(scratch).unwrap().count(), 0, "a folder is left");
}

fn a_named_pipe_is_a_layout_fault() {
    let project = Scratch::new(CASE);
    make_pipe(&project, "cases/pipe.in");
    let mut harness = assert_cmd::Command::from_std(project.cargo_test());
    let run = harness.arg("layout").timeout(PATIENCE).assert();
    run.code(101).stdout(contains("cases/pipe.in: not a regular file"));
}

fn an_input_that_is_filtered_out_is_not_read() {
    let project =
        Scratch::new(&[("cases/a.in", "print 1"), ("cases/a.out", "1"), ("cases/huge.out", "")]);
    // A hole, which takes no room, and is more than would fit in memory.
    File::create(project.path("cases/huge.in")).unwrap().set_len(1 << 40).unwrap();
    let mut harness = assert_cmd::Command::from_std(project.cargo_test());
    let run = harness.arg("--skip=huge").timeout(PATIENCE).assert();
    run.code(0).stdout(contains("1 passed"));
}
