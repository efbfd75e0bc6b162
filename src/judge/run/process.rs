//! Runs a command within limits.

use std::io::Read;
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

#[cfg(unix)]
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::cleanup::{Running, scratch_folder};
use super::limits::{Exceeded, Limits, Watch};
use super::meter::Meter;
use crate::judge::error::Error;
use crate::judge::files::MAX_OUTPUT_BYTES;

#[cfg(unix)]
const STACK_BYTES: u64 = 256 << 20;
const POLL: Duration = Duration::from_millis(1);
const SAMPLE_EVERY: Duration = Duration::from_millis(20);
/// How long to wait for the end of a pipe, which a process that left its group may hold open.
const PIPE_GRACE: Duration = Duration::from_secs(2);

/// What a process did. It may work through several cases, each with its own time.
pub struct Run {
    pub output: Output,
    /// The time of each case, except the last that the process began.
    pub earlier_times: Vec<Duration>,
    /// The time of the last case that the process began.
    pub time: Duration,
    pub stopped_by: Option<Exceeded>,
}

/// Runs a compiler or the like, which has no input, and is stopped only if it is stuck.
pub fn run_tool(mut command: Command) -> Result<Run, Error> {
    command.stdin(Stdio::null());
    run(command, Limits::PATIENT, false, || false, || false)
}

/// Runs `command` to its end, until it `is_late`, or with `caps_stdout` until it has written too much. The time
/// limit starts anew each time that `next_case_begins`.
pub fn run(
    mut command: Command,
    limits: Limits,
    caps_stdout: bool,
    next_case_begins: impl FnMut() -> bool,
    is_late: impl FnMut() -> bool,
) -> Result<Run, Error> {
    set_stack_size();
    // A compiler that is killed leaves its temporary files, so they go where they will be removed.
    let temporary = scratch_folder()?;
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, temporary.path())));
    let path = command.get_program().into();
    supervise(command, limits, caps_stdout, next_case_begins, is_late)
        .map_err(|source| Error::Run { path, source })
}

/// Sets the limit on this process's stack, which every process that it starts inherits.
fn set_stack_size() {
    #[cfg(unix)]
    {
        let Rlimit { maximum, .. } = getrlimit(Resource::Stack);
        let current = Some(maximum.unwrap_or(u64::MAX).min(STACK_BYTES));
        let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
    }
}

/// The most bytes of stack that an answer can get, if that is less than on a site. On Windows and macOS, the linker
/// sets the size instead.
pub fn too_small_stack() -> Option<u64> {
    #[cfg(unix)]
    if !cfg!(target_os = "macos") {
        return getrlimit(Resource::Stack).maximum.filter(|&bytes| bytes < STACK_BYTES);
    }
    None
}

fn supervise(
    command: Command,
    limits: Limits,
    caps_stdout: bool,
    mut next_case_begins: impl FnMut() -> bool,
    mut is_late: impl FnMut() -> bool,
) -> io::Result<Run> {
    let (process, stdout, stderr) = Running::spawn(command, limits.file)?;
    let stdout = Capture::start(stdout);
    let stderr = Capture::start(stderr);
    let floods = || (caps_stdout && stdout.is_cut()).then_some(Exceeded::Output);
    let mut meter = Meter::new(process.id());
    let mut last_sample = Instant::now();
    let mut watch = Watch::new(limits);
    let mut earlier_times = Vec::new();
    let mut stopped_by = None;
    let (status, usage) = loop {
        let ending = process.try_wait()?;
        let mut begins = stopped_by.is_none() && next_case_begins();
        if ending.is_none() && (begins || last_sample.elapsed() >= SAMPLE_EVERY) {
            watch.advance(mem::replace(&mut last_sample, Instant::now()).elapsed(), meter.sample());
            if stopped_by.is_none() && is_late() {
                stopped_by = Some(Exceeded::Deadline);
            }
        }
        while begins && watch.exceeded().is_none() {
            earlier_times.push(watch.next_case());
            begins = next_case_begins();
        }
        if let Some(ending) = ending {
            break ending;
        }
        stopped_by = stopped_by.or(floods()).or(watch.exceeded()).or(watch.sleeps());
        if stopped_by.is_some() {
            process.kill();
        }
        thread::sleep(POLL);
    };
    watch.advance(last_sample.elapsed(), usage);
    drop(process);

    let end = Instant::now();
    while !(stdout.is_finished() && stderr.is_finished()) && end.elapsed() < PIPE_GRACE {
        thread::sleep(POLL);
    }
    Ok(Run {
        earlier_times,
        time: watch.time().min(limits.time),
        stopped_by: stopped_by.or(floods()).or(watch.exceeded()),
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
                    // Keep the end as well as the start, because a traceback comes last.
                    bytes.drain(MAX_OUTPUT_BYTES / 4..bytes.len() - MAX_OUTPUT_BYTES / 4);
                    *is_cut = true;
                }
            }
        });
        Self { kept, reader }
    }

    fn is_cut(&self) -> bool {
        self.kept.lock().unwrap().is_cut
    }

    fn is_finished(&self) -> bool {
        self.reader.is_finished()
    }

    fn take(&self) -> Vec<u8> {
        mem::take(&mut self.kept.lock().unwrap().bytes)
    }
}
