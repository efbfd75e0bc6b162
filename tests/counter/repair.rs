//! `--ignore-run` and `--ignore-host`: repairing a count without editing a journal.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{
    INCOMPLETE, Outcome, REFUSED, groups_of_14, line_of_14, pieces_of_14, published,
};
use crate::scratch::Scratch;

const BAD_RUN: &str = "--ignore-run 0000000000000007";

/// Run 7 on node7 has miscounted piece 0, and its records are imported into a second split.
fn miscounted() -> Scratch {
    let folder = Scratch::with("a", pieces_of_14("1/9", 7, 0..2, 8));
    folder.write("b", pieces_of_14("1/1", 8, 2..18, 0));
    for shard in 1..=3 {
        let import = format!("14 --shard {shard}/3 --import a --import b --journal {shard}");
        folder.run(&import).code(0);
    }
    folder
}

#[test]
fn a_disagreement_names_every_file_and_its_commands_settle_it() {
    let folder = miscounted();
    folder.run("recheck a --sample 2 --journal r --backend plain").code(REFUSED);
    let before = ["a", "1", "r"].map(|name| folder.read(name));
    let run = folder.run("merge a 1 1 r").code(REFUSED);
    let message = str::from_utf8(&run.get_output().stderr).unwrap();
    for file in ["a", "1", "r"] {
        assert_eq!(message.matches(&format!("\n  {file} has ")).count(), 1, "{message}");
    }
    let after = |words: &str| message.split_once(words).unwrap().1.lines().next().unwrap();
    let third_count = folder.output(after("again: nqueens-count "));
    assert_eq!(after(&format!("`{}`, add ", third_count.trim())), BAD_RUN);

    assert_eq!(folder.output(&format!("merge . {BAD_RUN}")), format!("{}\n", published(14).total));
    assert_eq!(["a", "1", "r"].map(|name| folder.read(name)), before);
}

#[test]
fn ignored_records_count_as_never_written() {
    for ignore in [BAD_RUN, "--ignore-host node7"] {
        let folder = miscounted();
        let run = |args: &str| folder.run(&format!("{args} {ignore}"));
        run("merge 1 2 3").fails(INCOMPLETE, "--array=1\n");
        let report = contains("16 of 18").and(contains("node7").not());
        run("status .").code(0).stdout(report).stderr("");
        run("recheck . --sample 1 --journal r").code(0).stdout(contains("compared 1 of 16"));

        run("14 --import a --import b --journal new").answers(published(14).total);
        // The piece that came out differently is counted twice, and the ignored record stays as evidence.
        run("status new").code(0).stdout(contains("twice    1 of").and(contains(" 1 record\n")));
        let before = folder.read("1");
        run("14 --shard 1/3 --journal 1").answers(line_of_14("1/3", 0..6));
        assert!(folder.read("1").starts_with(&before));
        folder.run("merge 1 2 3").fails(REFUSED, "disagree");
        run("merge .").code(0).stdout(format!("{}\n", published(14).total));
    }
}

#[test]
fn merge_gives_the_label_to_publish_in_place_of_a_name() {
    let folder = Scratch::with("bad", pieces_of_14("1/1", 7, 0..18, 0));
    folder.write("good", pieces_of_14("1/1", 8, 0..18, 0));
    let label = format!("host-{:08x}", crc32fast::hash(b"node7"));
    for host in ["node7", &label] {
        let merge = folder.run(&format!("merge . --ignore-host {host}")).code(0);
        merge.stderr(format!("note: ignored 18 records, with --ignore-host {label}\n"));
    }
}

#[test]
#[cfg(unix)]
fn a_printed_command_may_be_pasted_whatever_the_folder_is_called() {
    let versions = [
        (pieces_of_14("1/1", 1, 0..18, 8), "again: ", '\n', "piece-0-count-3.journal"),
        (groups_of_14("1/1", &[(0, 0), (1, 17)], 8), "add up `", '`', "recount-1.journal"),
    ];
    for (miscounted, before, after, journal) in versions {
        for name in ["run$1", "it's \"a\" b;c", "$(touch x)", "퀸 {a,b}*\\"] {
            let folder = Scratch::with(&format!("{name}/a"), &miscounted);
            folder.write(&format!("{name}/b"), pieces_of_14("recheck", 2, 0..1, 0));
            let merge = folder.run("merge .").code(REFUSED);
            let message = str::from_utf8(&merge.get_output().stderr).unwrap();
            let command = message.split_once(before).unwrap().1.split(after).next().unwrap();
            folder
                .shell(&format!("I=1; {}", command.replacen("nqueens-count", "\"$0\"", 1)))
                .code(0);
            assert!(folder.path(name).join(journal).exists(), "{command}");
        }
    }
}

#[test]
fn a_value_that_matches_nothing_gets_a_warning() {
    let folder = Scratch::with("j", pieces_of_14("1/1", 1, 0..18, 0));
    let recheck = "recheck j --sample 1 --journal r";
    for command in ["merge j", "status j", "14 --journal j", "14 --import j", recheck] {
        let run = folder.run(&format!("{command} --ignore-run 2 --ignore-host node")).code(0);
        let no_run = contains("0000000000000002 matches no run");
        run.stderr(no_run.and(contains("of node, matches no run")));
    }
    // That run may lie in the journal of another shard.
    folder.run("14 --shard 1/2 --import j --ignore-run 2").answers(line_of_14("1/2", 0..9));
    let same_host = folder.run("8 --journal k --ignore-host node1 --host node1");
    same_host.warns(published(8).total, "--host gives it another name");
}

#[test]
fn a_whole_total_that_is_no_multiple_of_4_is_refused() {
    let folder = Scratch::with("new", pieces_of_14("1/1", 1, 0..18, 1));
    folder.write("old", groups_of_14("1/1", &[(0, 1), (2, 17)], 1));
    for file in ["new", "old"] {
        for command in ["merge", "merge --unique", "14 --journal", "14 --shard 1/1 --import"] {
            folder.run(&format!("{command} {file}")).fails(REFUSED, "sum to 365597");
        }
        let status = folder.run(&format!("status {file}")).code(0);
        status.stdout(contains("365597").not()).stderr(contains("multiple of 4"));
        let recheck = format!("recheck {file} --sample 18 --shard 1/9 --journal {file}-r");
        folder.run(&recheck).fails(REFUSED, "disagree");
    }
    folder.run("5 --journal five").answers(published(5).total);
}
