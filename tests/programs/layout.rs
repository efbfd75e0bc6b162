//! A test that fails for each file that would otherwise be skipped in silence.

use std::collections::HashSet;
use std::path::Path;

use libtest_mimic::Trial;
use nqueens::judge::cases::{self, Fault, FaultKind, Project, is_in_folder};
use nqueens::judge::excerpt::display_path;

use crate::self_test;

const SNAPSHOTS: &str = "tests/snapshots";

/// Covers the files that are out of place, the examples that no case reaches, the cases that no example takes,
/// and the snapshots of no case.
pub fn trials(project: &Project) -> Vec<Trial> {
    let mut faults = project.faults.clone();
    faults.retain(|fault| fault.kind != FaultKind::Hidden);
    for example in &project.examples {
        if !project.cases_in(&example.scope()).any(|case| case.is_pair()) {
            faults.push(Fault::new(&example.path, "no case reaches this file"));
        }
    }
    for case in project.cases.iter().filter(|case| project.folder_of(case).is_some()) {
        if !project.examples.iter().any(|example| project.is_in_scope(case, &example.scope())) {
            faults.push(Fault::new(&case.input, "no example takes this case"));
        }
    }
    faults.extend(orphan_snapshots(project));
    faults.iter().map(failing).collect()
}

fn orphan_snapshots(project: &Project) -> Vec<Fault> {
    let cases = project.cases.iter().map(|case| case.name.clone());
    let in_use: HashSet<_> = cases.chain(self_test::snapshots()).collect();
    let is_orphan = |path: &Path| {
        let path = display_path(path.strip_prefix(SNAPSHOTS).unwrap());
        path.strip_suffix(".snap").is_some_and(|name| {
            let is_ours = is_in_folder(name, "rejected") || name.starts_with("harness/");
            is_ours && !in_use.contains(name)
        })
    };
    // A project may have no snapshots, so a missing folder is no fault.
    let snapshots = cases::files_below(Path::new(SNAPSHOTS), &mut Vec::new());
    let orphans = snapshots.iter().filter(|path| is_orphan(path));
    orphans.map(|path| Fault::new(path, "a snapshot whose case is gone")).collect()
}

fn failing(fault: &Fault) -> Trial {
    let message = format!("{}: {}", fault.path, fault.reason);
    Trial::test(format!("layout::{}", fault.path), || Err(message.into()))
}
