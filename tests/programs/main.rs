//! Runs the cases on our programs other than `src/main.rs`, and tests the harness itself.
//!
//! Paths are relative to the package root, where cargo starts a test.

mod blocked_boards;
mod counter;
mod examples;
#[path = "../cases.rs"]
mod harness;
mod layout;
mod self_test;
mod sequence;
#[path = "../support/mod.rs"]
mod support;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use nqueens::judge::cases::Project;

fn main() -> ExitCode {
    // A test cannot find the executable of another target, so this one can also act as the harness.
    if env::var_os(self_test::ACT_AS_HARNESS).is_some() {
        return harness::main();
    }
    let arguments = harness::arguments();
    let project = Project::discover(Path::new(""));
    let mut trials = counter::trials(&project);
    trials.extend(examples::trials(&project, &arguments));
    trials.extend(blocked_boards::trials());
    trials.extend(self_test::trials());
    trials.extend(layout::trials(&project));
    libtest_mimic::run(&arguments, trials).exit_code()
}
