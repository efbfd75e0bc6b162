//! Once a recheck has found a miscount, no mistake may lead to a total.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{INCOMPLETE, Outcome, REFUSED, groups_of_14, pieces_of_14, published};
use crate::scratch::Scratch;

const GOOD_RUN: &str = "--ignore-run 2";
const ONLY_ONE_RUN: &str = "stands only if two kept runs agree";

/// Run 1 has miscounted piece 0. Also gives the journal in which run 2 has rechecked that piece.
fn miscounted() -> (Scratch, String) {
    let folder = Scratch::with("q/1.journal", pieces_of_14("1/1", 1, 0..18, 8));
    (folder, pieces_of_14("recheck", 2, 0..1, 0))
}

#[track_caller]
fn assert_no_total(folder: &Scratch, args: &str, cause: &str) {
    folder.run(&format!("merge {args}")).fails(REFUSED, cause);
    folder.run(&format!("status {args}")).code(0).stdout(contains("total            none, since"));
}

#[test]
fn a_record_without_its_line_end_is_read_and_kept() {
    for ending in ["", "\r", " ", "\0\0\0"] {
        let (folder, recheck) = miscounted();
        folder.write("q/r.journal", recheck.trim_end().to_owned() + ending);
        assert_no_total(&folder, "q", "disagree on piece 0");
        folder.run("recheck q --sample 2 --journal q/r.journal").fails(REFUSED, "disagree");
        assert!(folder.read("q/r.journal").starts_with(recheck.trim_end()));
        assert_no_total(&folder, "q", "disagree on piece 0");
    }
}

#[test]
fn a_record_without_its_line_end_is_read_when_cat_has_added_a_journal_after_it() {
    let (folder, recheck) = miscounted();
    for between in ["", "\u{feff}", "\0\0"] {
        folder.write("all", [recheck.trim_end(), between, &folder.read("q/1.journal")].concat());
        assert_no_total(&folder, "all", "disagree on piece 0");
    }
}

#[test]
fn a_whole_last_record_that_is_damaged_is_not_taken_for_a_torn_one() {
    let (folder, recheck) = miscounted();
    for start in ["\n1 ", "\n\0\u{30} "] {
        let damaged = recheck.trim_end().replace("\n0 ", start);
        folder.write("q/r.journal", &damaged);
        assert_no_total(&folder, "q", "line 3: the line fails its checksum");
        folder.run("recheck q --sample 1 --journal q/r.journal").fails(REFUSED, "only the damaged");
        assert_eq!(folder.read("q/r.journal"), damaged);
    }
}

#[test]
fn a_journal_is_found_or_refused_wherever_it_lies_in_the_folder() {
    let recheck = miscounted().1;
    let utf16: Vec<_> =
        format!("\u{feff}{recheck}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let headless = recheck.split_once('\n').unwrap().1;
    for (name, bytes, cause) in [
        ("r.journal.gz", &b"\x1f\x8b\x08\0\n"[..], "unpack it if it is compressed"),
        ("R.JOURNAL", b"\x1f\x8b\x08\r\0", "R.JOURNAL, line 1: not a journal"),
        ("old/deep/r", recheck.as_bytes(), "disagree"),
        (".hidden/r.journal", recheck.as_bytes(), "disagree"),
        ("r", &utf16, "save it as UTF-8 if it is UTF-16"),
        ("r", headless.as_bytes(), "r, line 1: not a journal"),
    ] {
        let (folder, _) = miscounted();
        folder.write(&format!("q/{name}"), bytes);
        assert_no_total(&folder, "q", cause);
        folder.run("14 --journal q/1.journal --import q").fails(REFUSED, cause);
    }
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_one_that_points_nowhere_is_refused() {
    let (folder, recheck) = miscounted();
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link(".", "q/loop");
    link("editor@host", "q/.#1.journal");
    link("../elsewhere", "q/rechecks");
    assert_no_total(&folder, "q", "rechecks: a link that points nowhere");
    folder.write("elsewhere/r.journal", recheck);
    assert_no_total(&folder, "q", "disagree");
}

#[test]
fn a_path_that_is_absent_gives_no_total() {
    let (folder, _) = miscounted();
    assert_no_total(&folder, "q/1.journal q/r.jornal", "r.jornal: no such journal");
    folder.write("half", pieces_of_14("1/2", 1, 0..9, 0));
    folder.run("merge half typo").fails(INCOMPLETE, "--array=2");
}

#[test]
fn ignoring_the_good_run_gives_no_total() {
    let (folder, recheck) = miscounted();
    folder.write("q/r.journal", recheck);
    folder.write("q/copy.journal", folder.read("q/1.journal"));
    for ignore in [GOOD_RUN, "--ignore-host node2"] {
        assert_no_total(&folder, &format!("q {ignore}"), ONLY_ONE_RUN);
    }
    let recheck = format!("recheck q --sample 1 --journal again {GOOD_RUN}");
    folder.run(&recheck).fails(REFUSED, "disagree on piece 0");

    // The new split must not lose the ignored side.
    folder.run(&format!("14 --import q --journal new {GOOD_RUN}")).fails(REFUSED, "disagree");
    assert!(folder.read("new").contains("host=node2"));
    assert_no_total(&folder, "new", "disagree");
}

#[test]
fn ignoring_the_bad_run_needs_the_third_count_too() {
    let (folder, recheck) = miscounted();
    folder.write("q/r.journal", recheck);
    folder.write("q/2.journal", pieces_of_14("1/1", 3, 1..18, 0));
    assert_no_total(&folder, "q --ignore-run 1", "--journal ");
    folder.write("q/third.journal", pieces_of_14("1/18", 4, 0..1, 0));
    let merge = folder.run("merge q --ignore-run 1").code(0);
    merge
        .stdout(format!("{}\n", published(14).total))
        .stderr("note: ignored 18 records, with --ignore-run 0000000000000001\n");
    let status = folder.run("status q --ignore-run 1").code(0).stderr("");
    status.stdout(contains("ignored          18 records").and(contains("shards of 18").not()));

    // Of the ignored run, only the evidence is imported.
    folder.run("14 --import q --journal new --ignore-run 1").answers(published(14).total);
    folder.run("merge new --ignore-run 1").code(0).stderr(starts_with("note: ignored 1 record,"));
    assert_no_total(&folder, "new", "disagree");
}

#[test]
fn ignoring_a_recheck_of_a_version_1_sum_needs_a_third_count() {
    let folder = Scratch::with("old", groups_of_14("1/1", &[(0, 2), (3, 17)], 8));
    folder.write("r", pieces_of_14("recheck", 2, 0..3, 0));
    assert_no_total(&folder, &format!("old r {GOOD_RUN}"), ONLY_ONE_RUN);
    // Only the recheck's side would fit into this shard.
    folder.run("14 --shard 1/9 --import . --journal new").fails(REFUSED, "disagree");
    assert!(!fs::exists(folder.path("new")).unwrap());

    folder.write("old", groups_of_14("1/1", &[(0, 2), (3, 17)], 0));
    folder.write("r", pieces_of_14("recheck", 2, 0..3, 8));
    folder.write("third", pieces_of_14("recheck", 3, 0..3, 0));
    assert_eq!(folder.output("merge . --ignore-run 2"), format!("{}\n", published(14).total));
}
