//! Tests that a program refuses an input, and compares its message with a snapshot.

use std::collections::HashSet;
use std::path::Path;
use std::process::Output;

use assert_cmd::assert::Assert;
use libtest_mimic::Failed;
use predicates::prelude::*;

use crate::self_test;
use nqueens::judge::case::{Case, is_in_folder};
use nqueens::judge::excerpt::{self, shown};
use nqueens::judge::layout::{self, Fault};
use nqueens::judge::limits::Limits;
use nqueens::judge::program::Program;
use nqueens::judge::project::Project;
use nqueens::judge::verdict::{check_limits, ending, lines};

const REFUSAL_CODE: i32 = 2;
const SNAPSHOTS: &str = "tests/snapshots";

pub fn check(program: &Program, case: &Case, limits: Limits) -> Result<(), Failed> {
    let (run, _) = program.run(std::slice::from_ref(case), limits)?;
    let output = &run.output;
    let within_limits = check_limits(&run)
        .map_err(|(verdict, cause)| format!("{verdict} ({})", cause.unwrap_or_default()));
    if let Err(fault) = within_limits.and_then(|()| check_form(output)) {
        let sections = program.input_section(case)
            + &excerpt::data("actual", &output.stdout)
            + &program.section("stderr", &output.stderr);
        return Err(format!("{fault}: {}\n{sections}", shown(&case.input)).into());
    }

    let (folder, name) = case.name.rsplit_once('/').unwrap();
    let refusal = format!("{}\n{}", ending(output), str::from_utf8(&output.stderr)?);
    insta::with_settings!({
        snapshot_path => Path::new("../snapshots").join(folder),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, refusal) });
    Ok(())
}

/// Checked apart from the snapshot, so that accepting a snapshot can never make a count or a crash pass.
fn check_form(output: &Output) -> Result<(), String> {
    let is_one_line = predicate::function(|text: &str| lines(text).len() == 1);
    Assert::new(output.clone())
        .try_code(REFUSAL_CODE)
        .map_err(|_| format!("not refused ({}, not {REFUSAL_CODE})", ending(output)))?
        .try_stdout(predicate::str::is_empty())
        .map_err(|_| "refused, but wrote to stdout")?
        .try_stderr(is_one_line.from_utf8())
        .map_err(|_| "refused, but not with one line on stderr")?;
    Ok(())
}

/// The harness's snapshots that nothing is compared with any more.
pub fn orphans(project: &Project) -> Vec<Fault> {
    let cases = project.cases.iter().map(|case| case.name.clone());
    let in_use: HashSet<_> = cases.chain(self_test::snapshots()).collect();
    let is_orphan = |path: &Path| {
        let path = shown(path.strip_prefix(SNAPSHOTS).unwrap());
        path.strip_suffix(".snap").is_some_and(|name| {
            let is_ours = is_in_folder(name, "rejected") || name.starts_with("harness/");
            is_ours && !in_use.contains(name)
        })
    };
    // A project may have no snapshots, so a missing folder is no fault.
    let snapshots = layout::files(Path::new(SNAPSHOTS), &mut Vec::new());
    let orphans = snapshots.iter().filter(|path| is_orphan(path));
    orphans.map(|path| Fault::new(path, "a snapshot whose case is gone")).collect()
}
