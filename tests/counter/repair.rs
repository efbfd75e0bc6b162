//! `--ignore-run` and `--ignore-host`: repairing a count without editing a journal.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Folder, INCOMPLETE, Outcome, REFUSED, groups_of_14, pieces_of_14, published};

const BAD_RUN: &str = "--ignore-run 0000000000000007";

/// Run 7 on node7 has miscounted piece 0, and its records are imported into a second split.
fn miscounted() -> Folder {
    let folder = Folder::new();
    folder.write("a", pieces_of_14("1/2", 7, 0..9, 8));
    folder.write("b", pieces_of_14("2/2", 8, 9..18, 0));
    for shard in 1..=3 {
        folder
            .run(&format!("14 --shard {shard}/3 --import a --import b --journal {shard}"))
            .code(0);
    }
    folder
}

#[test]
fn a_disagreement_names_every_file_and_its_commands_settle_it() {
    let folder = miscounted();
    folder.run("recheck . --sample 18 --journal r --backend plain").code(REFUSED);
    let before = ["a", "1", "r"].map(|name| folder.read(name));
    let run = folder.run("merge a 1 1 r").code(REFUSED);
    let message = str::from_utf8(&run.get_output().stderr).unwrap();
    for file in ["a", "1", "r"] {
        assert_eq!(message.matches(&format!("\n  {file} has ")).count(), 1, "{message}");
    }
    let after = |words: &str| message.split_once(words).unwrap().1.lines().next().unwrap();
    let third_count = folder.output(after("again: nqueens-count "));
    assert_eq!(after(&format!("`{}`, add ", third_count.trim())), BAD_RUN);

    folder.run(&format!("merge . {BAD_RUN}")).answers(published(14).total);
    assert_eq!(["a", "1", "r"].map(|name| folder.read(name)), before);
}

#[test]
fn ignored_records_count_as_never_written() {
    for ignore in [BAD_RUN, "--ignore-host node7", "--ignore-run 7 --ignore-host node7"] {
        let folder = miscounted();
        let run = |args: &str| folder.run(&format!("{args} {ignore}"));
        run("merge 1 2 3").fails(INCOMPLETE, "--array=1-2\n");
        run("status .").code(0).stdout(contains("9 of 18").and(contains("node7").not())).stderr("");
        run("recheck . --sample 18 --journal r").code(0).stdout(contains("compared 9 of 9"));

        run("14 --import a --import b --journal new").answers(published(14).total);
        assert!(!folder.read("new").contains("node7"));
        let before = folder.read("1");
        run("14 --shard 1/3 --journal 1").answers(folder.output("14 --shard 1/3").trim());
        assert!(folder.read("1").starts_with(&before));
        folder.run("merge 1 2 3").fails(REFUSED, "disagree");
        run("merge .").answers(published(14).total);
    }
}

#[test]
fn a_value_that_matches_nothing_gets_a_warning() {
    let folder = Folder::new();
    folder.write("j", pieces_of_14("1/1", 1, 0..18, 0));
    for command in [
        "merge j",
        "status j",
        "14 --journal j",
        "14 --import j",
        "recheck j --sample 1 --journal r",
    ] {
        let run = folder.run(&format!("{command} --ignore-run 2 --ignore-host node")).code(0);
        run.stderr(
            contains("0000000000000002 matches no run").and(contains("node matches no run")),
        );
    }
    let same_host = folder.run("14 --journal j --ignore-host node1 --host node1");
    same_host.warns(published(14).total, "--host gives it another name");
}

#[test]
fn a_whole_total_that_is_no_multiple_of_4_is_refused() {
    let folder = Folder::new();
    folder.write("new", pieces_of_14("1/1", 1, 0..18, 1));
    folder.write("old", groups_of_14("1/1", &[(0, 17)], 1));
    for file in ["new", "old"] {
        for command in ["merge", "merge --unique", "14 --journal", "14 --shard 1/1 --import"] {
            folder.run(&format!("{command} {file}")).fails(REFUSED, "sum to 365597");
        }
        let status = folder.run(&format!("status {file}")).code(0);
        status.stdout(contains("365597").not()).stderr(contains("multiple of 4"));
        folder
            .run(&format!("recheck {file} --sample 18 --journal {file}-r"))
            .fails(REFUSED, "disagree");
    }
    folder.run("5 --journal five").answers(published(5).total);
}
