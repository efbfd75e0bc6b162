//! Owns the judge's processes and scratch folders, and removes them when a case ends or on a signal such as Ctrl-C.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{self, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};

use tempfile::TempDir;

use super::group::{Exit, Group};
use crate::judge::error::Error;

/// The exit code that a shell reports after Ctrl-C.
const INTERRUPTED: i32 = 130;

struct Owned {
    groups: BTreeMap<u64, Group>,
    started: u64,
    folders: Vec<PathBuf>,
}

fn owned() -> MutexGuard<'static, Owned> {
    static HANDLER: Once = Once::new();
    static OWNED: Mutex<Owned> =
        Mutex::new(Owned { groups: BTreeMap::new(), started: 0, folders: Vec::new() });
    HANDLER.call_once(catch_signals);
    OWNED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn catch_signals() {
    use signal_hook::consts::signal::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGXCPU,
    };

    // Under `nohup`, SIGHUP is ignored, and a handler would undo that. To find out, start a child
    // that sends the signal to itself: it survives only if it has inherited the ignoring.
    let hang_up = Command::new("sh").args(["-c", "kill -HUP $$"]).output();
    let is_ignored = hang_up.is_ok_and(|ended| ended.status.success());
    let mut caught = vec![SIGALRM, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGXCPU];
    if !is_ignored {
        caught.push(SIGHUP);
    }
    let mut signals = signal_hook::iterator::Signals::new(caught).expect("each may be caught");
    let handle = |signal| if signal == SIGTSTP { suspend() } else { interrupt() };
    std::thread::spawn(move || signals.forever().for_each(handle));
}

/// Pauses the running programs and then the judge. Ctrl-Z reaches only the judge, because each
/// program has a process group of its own.
#[cfg(unix)]
fn suspend() {
    use rustix::process::Signal;

    let owned = owned();
    for group in owned.groups.values() {
        group.signal(Signal::STOP);
    }
    // This returns when the judge is resumed.
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
    for group in owned.groups.values() {
        group.signal(Signal::CONT);
    }
}

#[cfg(windows)]
fn catch_signals() {
    ctrlc::set_handler(interrupt).expect("no other handler is set");
}

/// Kills the running programs, removes the scratch folders, and exits. It keeps the lock to the
/// end, so that nothing more starts and no killed program gets a verdict.
fn interrupt() {
    let mut owned = owned();
    for group in owned.groups.values_mut() {
        group.kill();
        group.wait();
    }
    for folder in &owned.folders {
        let _ = fs::remove_dir_all(folder);
    }
    process::exit(INTERRUPTED);
}

/// A new folder that is removed when it is dropped, and on a signal.
pub fn scratch_folder() -> Result<TempDir, Error> {
    let mut owned = owned();
    let folder = TempDir::with_prefix("nqueens-").map_err(Error::Scratch)?;
    owned.folders.retain(|folder| folder.exists());
    owned.folders.push(folder.path().into());
    Ok(folder)
}

/// A process and all that it starts. Dropping this kills them.
pub struct Running(u64);

impl Running {
    /// Starts a command in a process group of its own, and gives the pipes of its output.
    pub fn spawn(
        mut command: Command,
        most_file_bytes: Option<u64>,
    ) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut owned = owned();
        let (group, stdout, stderr) = Group::spawn(command, most_file_bytes)?;
        owned.started += 1;
        let number = owned.started;
        owned.groups.insert(number, group);
        Ok((Self(number), stdout, stderr))
    }

    /// The system's number for the first process.
    pub fn id(&self) -> u32 {
        owned().groups[&self.0].id()
    }

    /// How the first process ended, if it has.
    pub fn try_wait(&self) -> io::Result<Option<Exit>> {
        owned().groups.get_mut(&self.0).unwrap().try_wait()
    }

    pub fn kill(&self) {
        owned().groups.get_mut(&self.0).unwrap().kill();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
        owned().groups.remove(&self.0);
    }
}
