//! What the tests of the library and of `nqueens-count` share.

use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::scratch::Scratch;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nqueens-count");
const TIMEOUT: Duration = Duration::from_secs(120);

pub const SYSTEM_FAILURE: i32 = 1;
pub const REFUSED: i32 = 2;
pub const INCOMPLETE: i32 = 3;

/// A size of board: `quick` in `cargo test`, which does not optimise, and else `thorough`.
pub const fn sized(quick: usize, thorough: usize) -> usize {
    if cfg!(debug_assertions) { quick } else { thorough }
}

pub struct Published {
    pub total: u128,
    pub unique: u128,
}

pub fn published(n: usize) -> Published {
    let mut rows = include_str!("../published.tsv").lines();
    let row = rows.find_map(|row| row.strip_prefix(&format!("{n}\t"))).unwrap();
    let (total, unique) = row.split_once('\t').unwrap();
    Published { total: total.parse().unwrap(), unique: unique.parse().unwrap() }
}

impl Scratch {
    /// A folder that holds one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new(&[]);
        folder.write(name, contents);
        folder
    }

    pub fn command(&self, args: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(PROGRAM);
        command.current_dir(self.path("")).args(args.split_whitespace()).timeout(TIMEOUT);
        command
    }

    /// Leaves out the notes that a run with a journal gives: this machine's label, and that it resumes.
    pub fn run(&self, args: &str) -> Assert {
        let is_routine = |line: &[u8]| {
            line.starts_with(b"note: the journal records this machine")
                || (line.starts_with(b"note: resuming") && args.contains("--journal"))
        };
        let mut output = self.command(args).output().unwrap();
        let lines = output.stderr.split_inclusive(|&byte| byte == b'\n');
        let kept = lines.filter(|line| !is_routine(line));
        output.stderr = kept.flatten().copied().collect();
        Assert::new(output).append_context("arguments", args.to_owned())
    }

    /// Runs a shell's `script`, in which `$0` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Assert {
        let mut shell = assert_cmd::Command::new("sh");
        shell.current_dir(self.path("")).args(["-c", script, PROGRAM]).timeout(TIMEOUT).assert()
    }

    /// What a command that succeeds prints on stdout.
    pub fn output(&self, args: &str) -> String {
        String::from_utf8(self.run(args).code(0).get_output().stdout.clone()).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// A count in the background, killed without warning when this is dropped.
pub struct Running(pub Child);

impl Running {
    /// Returns once `file` has at least `bytes` bytes.
    pub fn until(folder: &Scratch, args: &str, file: &str, bytes: usize) -> Self {
        let mut command = Command::new(PROGRAM);
        command.current_dir(folder.path("")).args(args.split(' '));
        let mut running =
            Self(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let start = Instant::now();
        while fs::metadata(folder.path(file)).map_or(0, |file| file.len()) < bytes as u64 {
            assert!(running.0.try_wait().unwrap().is_none(), "the count ended too soon");
            assert!(start.elapsed() < TIMEOUT, "the count hangs");
            thread::sleep(Duration::from_millis(1));
        }
        running
    }

    /// Waits for the count to end with `code`, and to have logged `cause`.
    #[cfg(unix)]
    #[track_caller]
    pub fn ends(mut self, code: i32, cause: &str) {
        let log = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().code() == Some(code) && log.contains(cause), "{log}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub trait Outcome {
    /// Prints `answer` on a line, and nothing else.
    fn answers(self, answer: impl std::fmt::Display);
    /// Prints `answer` on a line, and a warning that mentions `cause`.
    fn warns(self, answer: impl std::fmt::Display, cause: &str);
    /// Prints no answer, and one error that mentions `cause`.
    fn fails(self, code: i32, cause: &str) -> Self;
}

impl Outcome for Assert {
    #[track_caller]
    fn answers(self, answer: impl std::fmt::Display) {
        self.code(0).stdout(format!("{answer}\n")).stderr("");
    }

    #[track_caller]
    fn warns(self, answer: impl std::fmt::Display, cause: &str) {
        let warning = starts_with("warning: ").and(contains(cause));
        self.code(0).stdout(format!("{answer}\n")).stderr(warning);
    }

    #[track_caller]
    fn fails(self, code: i32, cause: &str) -> Self {
        let one_error = contains("error: ").count(1);
        self.code(code).stdout("").stderr(one_error.and(contains(cause)))
    }
}

/// Signs a line that belongs under `above`, as `docs/cluster.md` says to.
fn signed(above: &str, text: &str) -> String {
    let checksum = crc32fast::hash(format!("{above}{text}").as_bytes());
    format!("{text} {checksum:08x}\n")
}

/// A header and the lines under it: in version 1, the records.
pub fn journal(header: &str, lines: &str) -> String {
    signed("", header) + &lines.lines().map(|line| signed(header, line)).collect::<String>()
}

/// A journal of version 2 for `job`, with one run, whose host is `node` and its `id`.
pub fn journal_2(job: &str, id: u64, backend: &str, records: &str) -> String {
    let header = format!("nqueens-journal 2 {job}");
    let run = format!(
        "run id={id:016x} release=0.2.0 backend={backend} host=node{id} start=2026-12-25T00:00:00Z"
    );
    let records = records.lines().map(|record| signed(&format!("{header}{run}"), record));
    journal(&header, &run) + &records.collect::<String>()
}

/// The lines of a journal that are records, without their checksums.
pub fn records(journal: &str) -> Vec<&str> {
    let records = journal.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    records.map(|line| line.rsplit_once(' ').unwrap().0).collect()
}

static COUNTS_OF_14: LazyLock<Vec<u128>> = LazyLock::new(|| {
    let counter = nqueens::Counter::new(14).unwrap();
    (0..counter.pieces()).map(|piece| counter.count_pieces([piece], |_, _| {}).unwrap()).collect()
});

/// What `--shard` prints for these pieces of N = 14.
pub fn line_of_14(shard: &str, pieces: Range<usize>) -> String {
    format!("{shard} {}", COUNTS_OF_14[pieces].iter().sum::<u128>())
}

/// A journal of version 2 for a shard of N = 14, or its `recheck`, whose run `id` has counted these pieces. The first is off
/// by `error`.
pub fn pieces_of_14(shard: &str, id: u64, pieces: Range<usize>, error: u128) -> String {
    let record = |piece| {
        let error = if piece == pieces.start { error } else { 0 };
        format!("{piece} {} 1\n", COUNTS_OF_14[piece] + error)
    };
    let records: String = pieces.clone().map(record).collect();
    let task = if shard == "recheck" { shard.into() } else { format!("shard={shard}") };
    journal_2(&format!("n=14 {task}"), id, "portable", &records)
}

/// A journal of version 1 for a shard of N = 14, with a record from each first piece to each last.
/// The first record is off by `error`.
pub fn groups_of_14(shard: &str, groups: &[(usize, usize)], error: u128) -> String {
    let record = |&(first, last): &(usize, usize)| {
        let error = if first == groups[0].0 { error } else { 0 };
        format!("{first}-{last} {}\n", COUNTS_OF_14[first..=last].iter().sum::<u128>() + error)
    };
    let records: String = groups.iter().map(record).collect();
    journal(&format!("nqueens-journal 1 n=14 shard={shard}"), &records)
}
