//! The harness: builds `src/main.rs` alone, as a judge does, and runs it on each case in `cases/`.
//!
//! A case is `NAME.in` with `NAME.out` or `NAME.ans`. Those in a folder named `slow` run only with
//! `--include-ignored`. A folder named `rejected` has only inputs, which the program must refuse.

use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode, Output};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, time::Duration};

use assert_cmd::prelude::*;
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use predicates::prelude::*;
use tempfile::{NamedTempFile, TempDir};
use wait_timeout::ChildExt;
use walkdir::{DirEntry, WalkDir};

/// Tests `src/main.rs`, or the program that `NQUEENS_BIN` names.
pub fn main() -> ExitCode {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let trials = match setting("NQUEENS_BIN") {
        Some(program) => trials("attempt", &path::absolute(program).unwrap()),
        None => {
            let flags = ["src/main.rs", "--edition=2024", "-O", "-Coverflow-checks", "--out-dir"];
            Command::new("rustc").args(flags).arg(folder.path()).assert().success();
            trials(env!("CARGO_PKG_NAME"), &folder.path().join("main"))
        }
    };
    let arguments = arguments();
    let result = libtest_mimic::run(&arguments, trials);
    let ran_nothing = !arguments.list && result.num_passed + result.num_failed == 0;
    if ran_nothing && setting("NQUEENS_BIN").is_some() {
        eprintln!("error: no case tested NQUEENS_BIN, which gets only the plain pairs");
        return ExitCode::from(101);
    }
    result.exit_code()
}

/// The options that `cargo test` has passed on. With one thread, the cases run in order.
pub fn arguments() -> Arguments {
    // libtest-mimic knows only the older spelling.
    let words = env::args().map(|word| word.replace("--no-capture", "--nocapture"));
    Arguments { test_threads: Some(1), ..Arguments::from_iter(words) }
}

/// A test for each case, in name order, and a failing test for each file that is in no case.
fn trials(label: &str, program: &Path) -> Vec<Trial> {
    let fail = |path: &str, cause| Trial::test(format!("layout::{path}"), move || Err(cause));
    let (mut trials, mut has_pair) = (Vec::new(), false);
    let walk = WalkDir::new("cases").follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_skipped(entry)) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => error.path().unwrap_or("cases".as_ref()).into(),
        };
        let shown = path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/");
        let [input, out, ans] = ["in", "out", "ans"].map(|ending| path.with_extension(ending));
        let mut answers: Vec<_> = [out, ans].into_iter().filter(|file| file.is_file()).collect();
        let is_whole =
            input.is_file() && answers.len() == usize::from(!shown.contains("/rejected/"));
        if is_whole && path == input {
            has_pair |= !answers.is_empty();
            let name = format!("{label}::{}", &shown["cases/".len()..shown.len() - ".in".len()]);
            trials.push(trial(name, program.into(), input, answers.pop()));
        } else if !is_whole || !answers.contains(&path) {
            let rule = "a case is NAME.in with one NAME.out or NAME.ans, or with none in rejected/";
            trials.push(fail(&shown, rule.into()));
        }
    }
    if !has_pair {
        trials.push(fail("cases/*.in", "there is no input with an answer".into()));
    }
    trials
}

/// Hidden files, the README, and the folders whose cases are not for this program.
fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let mut examples = fs::read_dir("examples").into_iter().flatten().flatten();
    let is_example = entry.depth() == 1 && examples.any(|it| it.path().file_stem() == Some(name));
    // No judge sends such inputs, so only `src/main.rs` must cope with them.
    let is_spared = setting("NQUEENS_BIN").is_some() && (name == "rejected" || name == "spellings");
    name.to_string_lossy().starts_with('.') || name == "README.md" || is_example || is_spared
}

fn trial(name: String, program: PathBuf, input: PathBuf, answer: Option<PathBuf>) -> Trial {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    let is_slow = is_slow(&input);
    let test = move || {
        // The flag stays set unless this case passes.
        if HAS_FAILED.swap(true, Ordering::Relaxed) {
            return Ok(Completion::ignored_with("not run, because an earlier case failed"));
        }
        check(&mut Command::new(program), &input, answer.as_deref())?;
        HAS_FAILED.store(false, Ordering::Relaxed);
        Ok(Completion::Completed)
    };
    Trial::ignorable_test(name, test).with_ignored_flag(is_slow)
}

/// Runs a program on one input. It must print the text of `answer`, or refuse if there is none.
pub fn check(program: &mut Command, input: &Path, answer: Option<&Path>) -> Result<(), Failed> {
    let stdin = format!("{:?}", String::from_utf8_lossy(&fs::read(input)?));
    let run = run(program, input)?.assert().append_context("stdin", format!("{stdin:.500}"));
    let Some(answer) = answer else {
        // The form is checked apart from the snapshot, so that no snapshot can let a crash pass.
        let one_line = predicate::function(|text: &str| text.trim_end().lines().count() == 1);
        let run = run.try_code(2)?.try_stdout("")?.try_stderr(one_line.from_utf8())?;
        let refusal = format!("exit code 2\n{}", str::from_utf8(&run.get_output().stderr)?);
        let snapshot = Path::new("snapshots").join(input.strip_prefix("cases")?);
        insta::with_settings!({
            snapshot_path => snapshot.parent().unwrap(),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(snapshot.file_stem().unwrap().to_str().unwrap(), refusal) });
        return Ok(());
    };
    let expected = tidy(fs::read_to_string(answer)?.trim_start_matches('\u{feff}'));
    let mut run = run.try_code(0)?;
    if tidy(&String::from_utf8_lossy(&run.get_output().stdout)) != expected {
        run = run.try_stdout(predicate::str::diff(expected))?;
    }
    if setting("NQUEENS_BIN").is_none() {
        run.try_stderr("")?;
    }
    Ok(())
}

/// The program gets files, because a pipe that is full or left open could outlast the time limit.
fn run(program: &mut Command, input: &Path) -> Result<Output, Failed> {
    let (limit, stdout, stderr) =
        (time_limit(input)?, NamedTempFile::new()?, NamedTempFile::new()?);
    program.stdin(fs::File::open(input)?).stdout(stdout.reopen()?).stderr(stderr.reopen()?);
    let mut child = program.spawn().map_err(|error| format!("cannot run {program:?}: {error}"))?;
    let Some(status) = child.wait_timeout(limit)? else {
        child.kill().and_then(|()| child.wait())?;
        return Err(format!("stopped after {limit:?}; NQUEENS_TIME_LIMIT sets the seconds").into());
    };
    Ok(Output { status, stdout: fs::read(stdout)?, stderr: fs::read(stderr)? })
}

/// The text with LF line ends, and with no trailing space or trailing blank lines.
fn tidy(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// How long a program may take on this input.
pub fn time_limit(input: &Path) -> Result<Duration, Failed> {
    let usual = if is_slow(input) { "600" } else { "20" };
    let text = setting("NQUEENS_TIME_LIMIT").unwrap_or(usual.into());
    let limit = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    limit.ok_or(format!("NQUEENS_TIME_LIMIT is {text:?}, and not a number of seconds").into())
}

fn is_slow(input: &Path) -> bool {
    input.iter().any(|folder| folder == "slow")
}

/// An environment variable, unless it is empty.
fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}
