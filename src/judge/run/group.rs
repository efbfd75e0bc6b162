//! A process and all that it starts, as each system handles them.

use std::process::ExitStatus;
use std::time::Duration;

pub use system::Group;

/// What a process has used, with all that it has started.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub processor: Duration,
    /// The peak of resident memory, in bytes.
    pub memory: u64,
}

/// How the first process of a group ended, and what it used if the system says so.
pub type Exit = (ExitStatus, Usage);

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
    use std::sync::mpsc::{self, Receiver};
    use std::{fs, thread};

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit,
    };
    use wait4::{ResUse, Wait4};

    use super::{Exit, Usage};

    pub struct Group {
        leader: Pid,
        ending: Receiver<io::Result<ResUse>>,
        /// Kills the group when its own input ends. That happens even if the judge is killed.
        guard: Child,
    }

    impl Group {
        pub fn spawn(
            mut command: Command,
            most_file_bytes: Option<u64>,
        ) -> io::Result<(Self, ChildStdout, ChildStderr)> {
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", "read group && { read end; kill -s KILL -- -$group; }"]);
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let guard = guard.process_group(0).spawn()?;
            let mut child = spawn_with_file_limit(command.process_group(0), most_file_bytes)?;
            writeln!(guard.stdin.as_ref().unwrap(), "{}", child.id())?;
            let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
            let leader = Pid::from_child(&child);
            let (sender, ending) = mpsc::channel();
            thread::spawn(move || sender.send(child.wait4()));
            Ok((Self { leader, ending, guard }, stdout.unwrap(), stderr.unwrap()))
        }

        pub fn id(&self) -> u32 {
            self.leader.as_raw_pid().cast_unsigned()
        }

        pub fn try_wait(&mut self) -> io::Result<Option<Exit>> {
            let ending = |ResUse { status, rusage }| {
                let memory = if may_be_judges_own(rusage.maxrss) { 0 } else { rusage.maxrss };
                (status, Usage { processor: rusage.utime + rusage.stime, memory })
            };
            Ok(self.ending.try_recv().ok().transpose()?.map(ending))
        }

        pub fn kill(&mut self) {
            self.signal(Signal::KILL);
        }

        pub fn signal(&self, signal: Signal) {
            // This fails only if all have ended.
            let _ = kill_process_group(self.leader, signal);
        }

        pub fn wait(&mut self) {
            let _ = self.ending.recv();
        }
    }

    /// The child inherits the limit, which this process has only for that moment. Its own log may be larger.
    fn spawn_with_file_limit(command: &mut Command, most_bytes: Option<u64>) -> io::Result<Child> {
        let own = getrlimit(Resource::Fsize);
        let current = [own.current, most_bytes].into_iter().flatten().min();
        setrlimit(Resource::Fsize, Rlimit { current, ..own })?;
        let child = command.spawn();
        setrlimit(Resource::Fsize, own)?;
        child
    }

    /// Linux starts a child's peak memory at its parent's peak. So only a greater peak is known to be the child's.
    fn may_be_judges_own(peak: u64) -> bool {
        // The kernel's counts are not exact.
        const MARGIN: u64 = 4 << 20;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kilobytes =
            field.and_then(|field| field.trim_end_matches("kB").trim().parse::<u64>().ok());
        kilobytes.is_some_and(|kilobytes| peak <= 1024 * kilobytes + MARGIN)
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // This closes its input first.
            let _ = self.guard.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::process::{ChildStderr, ChildStdout, Command};

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

    use super::{Exit, Usage};

    pub struct Group(Box<dyn ChildWrapper>);

    impl Group {
        /// Windows has no limit on the size of a file.
        pub fn spawn(
            command: Command,
            _most_file_bytes: Option<u64>,
        ) -> io::Result<(Self, ChildStdout, ChildStderr)> {
            let mut child = CommandWrap::from(command).wrap(JobObject).spawn()?;
            let (stdout, stderr) = (child.stdout().take(), child.stderr().take());
            Ok((Self(child), stdout.unwrap(), stderr.unwrap()))
        }

        pub fn id(&self) -> u32 {
            self.0.id()
        }

        pub fn try_wait(&mut self) -> io::Result<Option<Exit>> {
            // The wrapper itself would wait for all of them.
            Ok(self.0.inner_mut().try_wait()?.map(|status| (status, Usage::default())))
        }

        pub fn kill(&mut self) {
            // This fails only if all have ended.
            let _ = self.0.start_kill();
        }

        pub fn wait(&mut self) {
            let _ = self.0.wait();
        }
    }
}
