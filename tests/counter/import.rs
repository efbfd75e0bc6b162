//! `--import`: splitting the rest of a count anew.

use crate::common::{Folder, Outcome, REFUSED, groups_of_14, journal_2, published, records};

#[test]
fn a_new_shard_counts_only_what_the_old_journals_lack() {
    let folder = Folder::new();
    // A count that is not the true one shows that the piece was not counted again.
    folder.write("old", journal_2("n=14 shard=1/2", 1, "avx2", &["2 1000000 5", "7 9 5"]));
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
    let folder = Folder::new();
    folder.write("old", groups_of_14("1/1", &[(0, 3), (4, 12), (13, 14)], 0));
    for shard in ["1/2", "2/2"] {
        let expected = folder.output(&format!("14 --shard {shard}"));
        folder
            .run(&format!("14 --shard {shard} --import . --journal {}", &shard[..1]))
            .answers(expected.trim());
    }
    folder.run("merge 1 2").answers(published(14).total);
    folder.run("merge .").answers(published(14).total);
}

#[test]
fn what_cannot_be_trusted_is_not_imported() {
    let folder = Folder::new();
    folder.write("a", journal_2("n=14 shard=1/1", 1, "avx2", &["0 8 1"]));
    folder.write("b", journal_2("n=14 shard=1/1", 2, "avx2", &["0 16 1"]));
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
