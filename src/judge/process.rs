//! Runs a command within limits.

use std::io::{self, Read};
use std::process::{Command, Output};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::Error;
use super::cleanup::{self, Group};

/// Of longer output, only the two ends are kept.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
const POLL: Duration = Duration::from_millis(1);
/// How long to wait for the end of a pipe, which a process that left its group may hold open.
const PIPE_GRACE: Duration = Duration::from_secs(2);

/// When a process is stopped.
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

/// What a process did. It may work through several cases, each with its own time.
pub struct Run {
    pub output: Output,
    /// The time of each case before the last that it began.
    pub earlier_times: Vec<Duration>,
    /// The time of that last case.
    pub time: Duration,
    pub stopped_by: Option<Limit>,
}

/// Runs `command` to its end. The time limit starts anew each time that `next_case_begins`.
pub fn run(
    mut command: Command,
    limits: Limits,
    next_case_begins: impl FnMut() -> bool,
) -> Result<Run, Error> {
    set_stack_size();
    // A compiler that is killed leaves its temporary files, so they go where they will be removed.
    let temporary = cleanup::scratch_folder()?;
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, temporary.path())));
    let path = command.get_program().into();
    supervise(command, limits, next_case_begins).map_err(|source| Error::Run { path, source })
}

/// Sets the limit of this process, which every process that it starts inherits.
fn set_stack_size() {
    #[cfg(unix)]
    if let Ok((_, most)) = rlimit::Resource::STACK.get() {
        const STACK_BYTES: u64 = 256 << 20;
        let _ = rlimit::Resource::STACK.set(STACK_BYTES.min(most), most);
    }
}

fn supervise(
    command: Command,
    limits: Limits,
    mut next_case_begins: impl FnMut() -> bool,
) -> io::Result<Run> {
    let (group, stdout, stderr) = Group::spawn(command)?;
    let (mut start, mut earlier_times) = (Instant::now(), Vec::new());
    let (stdout, stderr) = (Capture::start(stdout), Capture::start(stderr));
    let floods = || limits.caps_stdout && stdout.kept.lock().unwrap().is_cut;
    let status = loop {
        let status = group.try_wait()?;
        while start.elapsed() <= limits.time && next_case_begins() {
            earlier_times.push(mem::replace(&mut start, Instant::now()).elapsed());
        }
        if let Some(status) = status {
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
        earlier_times,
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
