//! Runs a command within limits.
//!
//! assert_cmd's own timeout kills only the first process, then waits for ever on the pipes that a
//! script's child holds, and it keeps endless output in memory. So it only judges the result.

use std::io::{self, Read};
use std::process::{Command, Output};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::cleanup::Group;

/// Of longer output, only the two ends are kept.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for the end of a pipe, which a process that left its group may hold open.
const PIPE_GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Whether more than [`MAX_OUTPUT_BYTES`] on stdout stops the run.
    pub caps_stdout: bool,
}

/// Why a program was stopped.
pub enum Limit {
    Time,
    Output,
}

pub struct Run {
    pub output: Output,
    pub time: Duration,
    pub stopped_by: Option<Limit>,
}

pub fn run(command: Command, limits: Limits) -> Result<Run, String> {
    let program = command.get_program().to_owned();
    supervise(command, limits).map_err(|error| format!("cannot run {}: {error}", program.display()))
}

fn supervise(command: Command, limits: Limits) -> io::Result<Run> {
    let (group, stdout, stderr) = Group::spawn(command)?;
    let start = Instant::now();
    let (stdout, stderr) = (Capture::start(stdout), Capture::start(stderr));
    let floods = || limits.caps_stdout && stdout.kept.lock().unwrap().is_cut;
    let status = loop {
        if let Some(status) = group.try_wait()? {
            break status;
        }
        if floods() || start.elapsed() > limits.time {
            group.kill();
        }
        thread::sleep(POLL);
    };
    let time = start.elapsed();
    drop(group);

    let is_reading = || !stdout.reader.is_finished() || !stderr.reader.is_finished();
    while is_reading() && start.elapsed() < time + PIPE_GRACE {
        thread::sleep(POLL);
    }
    Ok(Run {
        time: time.min(limits.time),
        stopped_by: (floods().then_some(Limit::Output))
            .or((time > limits.time).then_some(Limit::Time)),
        output: Output { status, stdout: stdout.take(), stderr: stderr.take() },
    })
}

/// Drains a pipe on a thread of its own, so that the writer never blocks.
struct Capture {
    kept: Arc<Mutex<Kept>>,
    reader: thread::JoinHandle<()>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl Capture {
    fn start(mut pipe: impl Read + Send + 'static) -> Self {
        let kept = Arc::<Mutex<Kept>>::default();
        let shared = Arc::clone(&kept);
        let reader = thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(len @ 1..) = pipe.read(&mut chunk) {
                let Kept { bytes, is_cut } = &mut *shared.lock().unwrap();
                bytes.extend_from_slice(&chunk[..len]);
                if bytes.len() > MAX_OUTPUT_BYTES {
                    // A traceback comes last.
                    bytes.drain(MAX_OUTPUT_BYTES / 4..bytes.len() - MAX_OUTPUT_BYTES / 4);
                    *is_cut = true;
                }
            }
        });
        Self { kept, reader }
    }

    fn take(&self) -> Vec<u8> {
        mem::take(&mut self.kept.lock().unwrap().bytes)
    }
}
