//! Runs the cases on the program that `NQUEENS_BIN` names.

use std::path::Path;

use libtest_mimic::{Arguments, Trial};

use crate::ours::{MAIN_QUICK_UP_TO, MAIN_SCOPE};
use crate::trial;
use nqueens::judge::case::Case;
use nqueens::judge::judges;
use nqueens::judge::program::Program;
use nqueens::judge::project::Project;

/// Fails if the run would judge nothing.
pub fn trials(path: &Path, project: &Project, arguments: &Arguments) -> Result<Vec<Trial>, String> {
    let program = Program::outside(path)
        .map_err(|error| format!("NQUEENS_BIN: {error}; for a source file, use `cargo judge`"))?;
    // A script may name other files from the package root.
    let program = Program { is_isolated: false, ..program };
    let trial = |case: &Case| {
        let judge = project.folder_of(case).and_then(judges::named).unwrap_or(&judges::UNLISTED);
        let program = program.clone().for_judge(judge);
        // The program takes the place of `src/main.rs`, so other formats and sizes run only with `--ignored`.
        let is_ignored = !project.is_in_scope(case, &MAIN_SCOPE);
        trial::case("attempt", case, MAIN_QUICK_UP_TO, is_ignored, || Ok(program))
    };
    let cases = project.cases.iter().filter(|case| case.is_for_anyone());
    let trials: Vec<_> = cases.map(trial).collect();

    let chosen: Vec<_> = trials.iter().filter(|trial| !arguments.is_filtered_out(trial)).collect();
    let cause = match chosen[..] {
        _ if arguments.list => return Ok(trials),
        [] => "no case for an outside program matches the arguments",
        _ if chosen.iter().all(|trial| arguments.is_ignored(trial)) => {
            "the cases that match have another judge's format or size; add `-- --ignored` to run them"
        }
        _ => return Ok(trials),
    };
    Err(format!("nothing of NQUEENS_BIN was judged: {cause}"))
}
