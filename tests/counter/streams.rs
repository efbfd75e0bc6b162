//! What a case file cannot show: exact bytes, input that stays open, and output that fails.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{sync::mpsc, thread};

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::PROGRAM;

const PROGRAMS: &[&str] = &[env!("CARGO_BIN_EXE_nqueens"), PROGRAM];
const INPUT_LIMIT: usize = 4096;

fn start(program: &str, stdout: impl Into<Stdio>, stderr: impl Into<Stdio>) -> Child {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(stdout).stderr(stderr);
    command.spawn().unwrap()
}

fn finish(child: Child) -> Assert {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    let output = receiver.recv_timeout(Duration::from_secs(60));
    output.expect("the program hangs").assert()
}

/// Types `input` and leaves stdin open, as someone at a terminal would.
fn answer(mut child: Child, input: &str) -> Assert {
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    finish(child)
}

fn piped(program: &str) -> Child {
    start(program, Stdio::piped(), Stdio::piped())
}

fn broken_pipe() -> io::PipeWriter {
    let (_, mut writer) = io::pipe().unwrap();
    // A process that another test is starting may hold the reading end for a moment.
    while writer.write(b"?").is_ok() {}
    writer
}

#[test]
fn prints_exactly_the_count_as_soon_as_the_line_ends() {
    for program in PROGRAMS {
        answer(piped(program), "8\n").code(0).stdout("92\n").stderr("");
    }
}

#[test]
fn the_line_may_end_on_the_last_byte_of_the_limit_but_not_after() {
    for program in PROGRAMS {
        let input = format!("{:>1$}", "8\n", INPUT_LIMIT);
        answer(piped(program), &input).code(0).stdout("92\n");
        answer(piped(program), &format!(" {input}")).code(2).stdout("");
    }
}

#[test]
fn endless_input_is_refused() {
    for program in PROGRAMS {
        for byte in [b'1', b'0', b'\0', b'\n', b' ', 0xff] {
            let mut child = piped(program);
            let mut stdin = child.stdin.take().unwrap();
            thread::spawn(move || io::copy(&mut io::repeat(byte), &mut stdin));
            let names_limit = contains(format!("{INPUT_LIMIT} bytes"));
            finish(child).code(2).stdout("").stderr(names_limit);
        }
    }
}

#[test]
fn an_answer_that_cannot_be_written_gives_exit_code_1() {
    for program in PROGRAMS {
        let run = |stdout: Stdio| answer(start(program, stdout, Stdio::piped()), "8\n").code(1);
        run(broken_pipe().into()).stderr(starts_with("error: cannot write the answer"));
        #[cfg(target_os = "linux")]
        run(std::fs::File::create("/dev/full").unwrap().into()).stderr(contains("No space left"));
    }
}

#[test]
fn a_list_ends_quietly_on_a_closed_pipe() {
    let mut list = Command::new(PROGRAM);
    list.args(["list", "20"]).stdout(broken_pipe()).stderr(Stdio::piped());
    finish(list.spawn().unwrap()).code(0).stderr("");
}

#[test]
fn a_broken_stderr_does_not_change_the_exit_code() {
    for program in PROGRAMS {
        answer(start(program, broken_pipe(), broken_pipe()), "8\n").code(1);
        answer(start(program, broken_pipe(), broken_pipe()), "x\n").code(2);
    }
}
