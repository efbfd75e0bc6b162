//! Runs a program on one input, within limits.
//!
//! assert_cmd's own timeout would wait for ever on a script whose child hangs, and would keep
//! endless output in memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use std::{env, thread};

use libtest_mimic::Failed;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tempfile::NamedTempFile;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// Why a program was stopped.
pub enum Limit {
    Time(Duration),
    Output,
}

pub struct Run {
    pub output: Output,
    pub stopped_by: Option<Limit>,
}

pub fn run(program: &Path, input: &Path) -> Result<Run, Failed> {
    let time_limit = time_limit()?;
    let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let mut child = Command::new(program)
        .stdin(File::open(input)?)
        .stdout(stdout.reopen()?)
        .stderr(stderr.reopen()?)
        .spawn()
        .map_err(|error| format!("cannot run {}: {error}", program.display()))?;

    let start = Instant::now();
    let mut stopped_by = None;
    while stopped_by.is_none() && child.try_wait()?.is_none() {
        thread::sleep(Duration::from_millis(2));
        let written = stdout.as_file().metadata()?.len() + stderr.as_file().metadata()?.len();
        if written > MAX_OUTPUT_BYTES {
            stopped_by = Some(Limit::Output);
        } else if start.elapsed() > time_limit {
            stopped_by = Some(Limit::Time(time_limit));
        }
    }
    if stopped_by.is_some() {
        let mut system = System::new();
        let parents_only = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
        child.kill()?;
        kill_descendants(&system, Pid::from_u32(child.id()));
    }

    let output = Output {
        status: child.wait()?,
        stdout: contents(stdout)?,
        stderr: contents(stderr)?,
    };
    Ok(Run { output, stopped_by })
}

fn time_limit() -> Result<Duration, String> {
    let Ok(text) = env::var("NQUEENS_TIME_LIMIT") else {
        return Ok(DEFAULT_TIME_LIMIT);
    };
    let seconds = text.trim().parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or(format!("NQUEENS_TIME_LIMIT is {text:?}; expected seconds"))
}

fn kill_descendants(system: &System, parent: Pid) {
    let born = system
        .process(parent)
        .map_or(u64::MAX, |parent| parent.start_time());
    for process in system.processes().values() {
        // On Windows, an older process may name a parent whose id has since been reused.
        if process.parent() == Some(parent) && process.start_time() >= born {
            process.kill();
            kill_descendants(system, process.pid());
        }
    }
}

fn contents(file: NamedTempFile) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
