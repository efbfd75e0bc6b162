//! Runs every case under `cases/` as a named test. `docs/testing.md` is the manual.
//!
//! Paths are relative to the package root, which is where cargo and nextest start a test.

mod attempt;
mod blocked_boards;
mod ours;
mod refusal;
mod self_test;
#[path = "../support/mod.rs"]
mod support;
mod trial;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use nqueens::judge::layout::Kind;
use nqueens::judge::project::Project;

fn main() -> ExitCode {
    let arguments = support::arguments();
    let project = Project::discover(Path::new(""));
    let attempt = env::var_os("NQUEENS_BIN").filter(|path| !path.is_empty());
    let mut trials = match attempt.map(|path| attempt::trials(path.as_ref(), &project, &arguments))
    {
        Some(Ok(trials)) => trials,
        Some(Err(message)) => {
            eprintln!("error: {message}");
            return ExitCode::from(trial::FAILED);
        }
        None => {
            let mut trials = ours::trials(&project);
            trials.extend(refusal::orphans(&project).iter().map(trial::fault));
            trials.extend(blocked_boards::trials());
            trials.extend(self_test::trials());
            trials
        }
    };
    trials
        .extend(project.faults.iter().filter(|fault| fault.kind != Kind::Hidden).map(trial::fault));
    libtest_mimic::run(&arguments, trials).exit_code()
}
