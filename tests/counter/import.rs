//! `--import`: splitting the rest of a count anew.

use crate::common::{
    Outcome, REFUSED, groups_of_14, journal_2, line_of_14, pieces_of_14, published, records,
};
use crate::scratch::Scratch;

#[test]
fn a_new_shard_counts_only_what_the_old_journals_lack() {
    let folder = Scratch::new(&[]);
    // A count that is not the true one shows that the piece was not counted again.
    folder.write("old", journal_2("n=14 shard=1/2", 1, "avx2", "2 1000000 5\n7 9 5"));
    folder.write("rest", groups_of_14("1/1", &[(0, 1), (3, 5)], 0));
    let expected = folder.output("14 --shard 1/3 --import old --import rest");
    folder.run("14 --shard 1/3 --import . --journal new").answers(expected.trim());
    let new = folder.read("new");
    assert!(new.contains("host=node1") && records(&new).contains(&"2 1000000 5"), "{new}");
    assert_eq!(records(&new).len(), 3, "{new}");

    folder.run("14 --shard 1/3 --journal new").answers(expected.trim());
    assert!(folder.output("status .").contains("counted twice    0 of 18"));
}

#[test]
fn a_group_that_straddles_the_shard_is_counted_again() {
    let folder = Scratch::with("old", groups_of_14("1/1", &[(0, 7), (8, 9), (10, 16)], 0));
    for (shard, pieces) in [("1/2", 0..9), ("2/2", 9..18)] {
        let args = format!("14 --shard {shard} --import . --journal {}", &shard[..1]);
        folder.run(&args).answers(line_of_14(shard, pieces));
    }
    folder.run("merge 1 2").answers(published(14).total);
    folder.run("merge .").answers(published(14).total);
}

#[test]
fn what_cannot_be_trusted_is_not_imported() {
    let folder = Scratch::with("a", journal_2("n=14 shard=1/1", 1, "avx2", "0 8 1"));
    folder.write("b", journal_2("n=14 shard=1/1", 2, "avx2", "0 16 1"));
    folder.write("damaged", folder.read("a").replace("0 8 1", "0 9 1"));
    for (args, cause) in [
        ("14 --import a --import b", "a and b disagree"),
        ("14 --import damaged", "damaged, line 3"),
        ("14 --import typo", "typo: no such journal"),
        ("13 --import a", "belong to different counts"),
    ] {
        folder.run(&format!("{args} --journal new")).fails(REFUSED, cause);
        assert!(!folder.path("new").exists());
    }
}

#[test]
fn a_journal_must_agree_with_its_imports_whether_it_is_finished_or_not() {
    let folder = Scratch::with("new", pieces_of_14("1/2", 2, 0..3, 8));
    folder.write("old", groups_of_14("1/2", &[(0, 2)], 8));
    for (pieces, import) in [(0..18, "new"), (0..5, "new"), (0..18, "old"), (0..5, "old")] {
        let own = pieces_of_14("1/1", 1, pieces, 0);
        folder.write("own", &own);
        folder.run(&format!("14 --journal own --import {import}")).fails(REFUSED, "disagree");
        assert_eq!(folder.read("own"), own);
    }
    folder.write("own", pieces_of_14("1/1", 1, 0..18, 0));
    folder.run("14 --journal own --import deleted").warns(published(14).total, "deleted: missing");
}

#[test]
fn every_run_that_counted_a_piece_is_kept() {
    let folder = Scratch::with("a", pieces_of_14("1/2", 1, 0..9, 0));
    folder.write("b", pieces_of_14("1/1", 2, 7..12, 0));
    folder.write("old", groups_of_14("1/1", &[(0, 1), (10, 11)], 0));
    folder.write("older", groups_of_14("1/1", &[(1, 2)], 0));
    folder.write("later", pieces_of_14("1/1", 3, 17..18, 0));
    let first = "--import a --import b --import old --import older";
    for (imports, twice) in [(first, 7), (first, 7), ("--import .", 8), ("--import .", 8)] {
        folder.run(&format!("14 --journal new {imports}")).answers(published(14).total);
        assert!(folder.output("status new").contains(&format!("counted twice    {twice} of 18")));
        assert_eq!(records(&folder.read("new")).len(), 16 + twice);
    }
}

#[test]
fn damage_outside_the_shard_is_only_a_warning() {
    let folder = Scratch::with("a", pieces_of_14("1/2", 1, 0..9, 0));
    folder.write("b", pieces_of_14("2/2", 2, 9..18, 0) + "damage\n");
    folder.run("14 --shard 1/3 --import .").warns(line_of_14("1/3", 0..6), "b, line 12");
    folder.run("14 --shard 2/3 --import .").fails(REFUSED, "b, line 12");
    // Its header would have said whose pieces it has.
    folder.write("b", folder.read("b").replace("2/2", "2/3"));
    folder.run("14 --shard 1/3 --import .").fails(REFUSED, "b, line 1:");
}
