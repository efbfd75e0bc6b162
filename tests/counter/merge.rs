//! `merge`: a total from whole, agreeing shards, and never from anything less.

use std::fs;
use std::ops::Range;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{
    INCOMPLETE, Outcome, REFUSED, groups_of_14, journal, journal_2, pieces_of_14, published,
};
use crate::scratch::Scratch;

/// A folder with the journals `1` to `6` of N = 14.
fn six_shards() -> Scratch {
    let folder = Scratch::new(&[]);
    for number in 1..=6 {
        let text =
            pieces_of_14(&format!("{number}/6"), number as u64, 3 * number - 3..3 * number, 0);
        folder.write(&number.to_string(), text);
    }
    folder
}

/// As a crash leaves it, while the last record is being written.
fn torn(journal: &str) -> &str {
    &journal[..journal.len() - 2]
}

#[test]
fn gives_the_total_or_the_unique_count_in_any_order() {
    let folder = six_shards();
    folder.run("merge 1 2 3 4 5 6").answers(published(14).total);
    folder.run("merge --unique 6 4 2 5 3 1 --threads 1").answers(published(14).unique);
}

#[test]
fn lists_the_shards_to_run_again_as_sbatch_takes_them() {
    let folder = six_shards();
    folder.run("merge 2 5").fails(INCOMPLETE, " --array=1,3-4,6\n");

    folder.write("1", "");
    folder.write("2", "nqueens-jou");
    folder.write("3", torn(&folder.read("3")));
    fs::remove_file(folder.path("5")).unwrap();
    folder.run("merge 1 2 3 4 5 6").fails(INCOMPLETE, " --array=1-3,5\n");
    folder.run("merge 1 5").fails(INCOMPLETE, "no shard has started");

    for number in [1, 2, 3, 5] {
        folder.run(&format!("14 --shard {number}/6 --journal {number}")).code(0);
    }
    folder.run("merge 1 2 3 4 5 6").answers(published(14).total);
}

#[test]
fn billions_of_missing_shards_are_listed_in_brief() {
    let folder = Scratch::new(&[]);
    folder.run("8 --shard 2/4000000000 --journal j").code(0);
    folder.run("merge j").fails(INCOMPLETE, " --array=1,3-4000000000\n");
}

#[test]
fn a_shard_given_twice_or_run_twice_counts_once() {
    let folder = six_shards();
    folder.run("14 --shard 3/6 --journal again --backend portable").code(0);
    folder.write("begun", torn(&folder.read("3")));
    folder.run("merge 1 1 2 begun 3 again 4 5 6 begun").answers(published(14).total);
}

#[test]
fn two_runs_that_disagree_are_refused() {
    let folder = six_shards();
    let header = "nqueens-journal 1 n=14 shard=1/6";
    folder.write("finished", journal(header, "0-2 8"));
    folder.write("begun", journal(header, "0-1 999999999"));
    folder.write("low", journal(header, "1 1"));
    for files in ["finished 1", "1 finished", "begun 1", "1 begun", "low 1", "1 low"] {
        folder.run(&format!("merge {files} 2 3 4 5 6")).fails(REFUSED, "disagree on shard 1/6");
    }
}

#[test]
fn journals_of_different_counts_are_refused() {
    let folder = six_shards();
    folder.run("13 --shard 1/6 --journal size").code(0);
    folder.write("version", journal("nqueens-journal 3 n=14 shard=1/6", ""));
    folder.write("vast", journal("nqueens-journal 1 n=99 shard=1/6", ""));
    folder.run("merge size 2 3 4 5 6").fails(REFUSED, "belong to different counts");
    folder.run("merge version 2 3 4 5 6").fails(REFUSED, "version, line 1: journal version 3");
    folder.write("too_large", journal("nqueens-journal 1 n=29 shard=1/6", ""));
    for command in ["merge", "29 --shard 1/6 --journal"] {
        folder.run(&format!("{command} too_large")).fails(REFUSED, "version 1 has N up to 28");
    }
    folder.run("merge vast").fails(REFUSED, "vast, line 1: 99 is out of range");
}

#[test]
fn every_damaged_journal_is_named_with_the_remedy_even_if_a_good_copy_is_there() {
    let folder = six_shards();
    let damaged = folder.read("4").replacen('\n', "\n1", 1);
    folder.write("damaged", &damaged);
    folder.run("merge 1 2 3 4 5 6 damaged").fails(REFUSED, "damaged, line 2: the line fails");
    assert_eq!(folder.read("damaged"), damaged);
    for name in ["2", "5"] {
        folder.write(name, folder.read(name).replacen("host=", "host=x", 1));
    }
    let run = folder.run("merge .").fails(REFUSED, "2, line 2: the line fails");
    let remedy = "as its run's records will, up to line 5; restore the journal";
    run.stderr(contains("5, line 2: the line fails").and(contains(remedy)));
}

#[test]
fn a_folder_gives_its_journals_and_its_other_files_are_ignored() {
    let folder = six_shards();
    folder.write("slurm-7_1.out", "1/6 1234\n");
    folder.write("slurm-7_2.out", "");
    folder.write("core", [0xff, 0, 1]);
    folder.write("._1.journal", [0, 5, 22, 7]);
    fs::create_dir(folder.path("old.journal")).unwrap();
    folder.run("merge old.journal").fails(INCOMPLETE, "this folder has no journal");
    folder.run("merge .").answers(published(14).total);
    folder.write("named.journal", "notes\n");
    folder.run("merge .").fails(REFUSED, "named.journal, line 1: not a journal");
}

#[test]
fn joined_journals_are_read_even_after_a_torn_line() {
    let folder = six_shards();
    let [a, b, c] = ["1", "2", "3"].map(|name| folder.read(name));
    folder.write("all", format!("{a}4 12{b}\u{feff}{c}{}", groups_of_14("4/6", &[(9, 11)], 0)));
    folder.run("merge all 5 6").answers(published(14).total);
}

#[test]
fn a_journal_is_read_after_one_that_a_crash_left_without_a_header() {
    let folder = Scratch::new(&[]);
    let whole = pieces_of_14("1/1", 1, 0..18, 0);
    let zeros = "\0".repeat(100_000);
    let half = &whole[..25];
    for debris in ["\0", &zeros[..8180], &zeros, "nq", half, &format!("{half}{zeros}nqueens-j")] {
        folder.write("joined", format!("{debris}{whole}"));
        for command in ["merge joined", "merge .", "14 --import joined", "14 --journal joined"] {
            folder.run(command).warns(published(14).total, "joined, line 1: skipped");
        }
    }
    let [first, second] =
        [("1/2", 0..9), ("2/2", 9..18)].map(|(shard, pieces)| pieces_of_14(shard, 1, pieces, 0));
    folder.write("joined", format!("{first}3 1{zeros}{second}"));
    folder.run("merge joined").answers(published(14).total);
    folder.write("joined", format!("see {whole}"));
    folder.run("merge joined").fails(REFUSED, "not a journal");
}

#[test]
fn all_damaged_lines_are_named_at_once_up_to_a_limit() {
    let folder = Scratch::new(&[]);
    let whole = pieces_of_14("1/1", 1, 0..18, 0);
    let damaged = whole.replace("\n3 ", "\n3x ").replace("\n4 ", "\n4x ");
    folder.write("j", damaged.replace("\n11 ", "\n12 "));
    for command in ["merge j", "14 --journal j"] {
        for line in [6, 7, 14] {
            folder.run(command).fails(REFUSED, &format!("j, line {line}: "));
        }
    }
    folder.write("j", whole + &"damage\n".repeat(1000));
    folder.run("merge j").fails(REFUSED, "line 40: the line fails its checksum\nj: 980 more lines");
}

#[test]
fn journals_of_any_k_and_version_merge_if_they_cover_every_piece() {
    let folder = six_shards();
    folder.write("half", groups_of_14("1/2", &[(0, 4), (5, 8)], 0));
    folder.run("merge half 2 4 5 6").answers(published(14).total);
    let run = folder.run("merge half 4 6").fails(INCOMPLETE, "3 of 18 pieces are left");
    run.stderr(contains("K = 2: 2\n  K = 6: 5\n"));

    // Every piece is in some sum, but piece 8 is in two that nothing separates.
    folder.write("rest", groups_of_14("1/1", &[(8, 17)], 0));
    folder.run("merge half rest").fails(INCOMPLETE, "9 of 18 pieces are left");
    folder.run("merge half rest 3").answers(published(14).total);
}

#[test]
fn a_wrong_count_under_a_valid_checksum_is_refused_with_both_runs() {
    let folder = Scratch::with("a", journal_2("n=14 shard=1/1", 1, "avx2", "7 1000 1"));
    folder.write("b", journal_2("n=14 shard=2/3", 2, "portable", "7 1008 1"));
    let runs = contains("avx2 on node1").and(contains("portable on node2"));
    let run = folder.run("merge a b").fails(REFUSED, "a and b disagree on piece 7");
    run.stderr(runs.and(contains("--shard 8/18")));
}

#[test]
fn a_wrong_group_is_refused_however_the_recount_is_grouped() {
    let folder = six_shards();
    folder.write("wrong", groups_of_14("1/1", &[(0, 5), (6, 10), (11, 17)], 8));
    folder.write("finer", groups_of_14("1/2", &[(0, 1), (2, 5)], 0));
    folder.write("across", groups_of_14("1/1", &[(0, 2), (3, 7), (8, 10)], 0));
    folder.write("whole", groups_of_14("1/1", &[(0, 17)], 0));
    folder.write("part", groups_of_14("1/1", &[(3, 4)], 1 << 40));
    for files in
        ["wrong 1 2", "finer wrong", "wrong across", "across wrong", "wrong whole", "part whole"]
    {
        folder.run(&format!("merge {files}")).fails(REFUSED, "disagree");
    }
    folder.run("merge finer across whole 1 3").answers(published(14).total);
}

#[test]
fn a_sum_above_64_bits_comes_whole_through_every_command() {
    let folder = Scratch::new(&[]);
    let records = |pieces: Range<u64>, job, id| {
        let records = pieces.map(|piece| format!("{piece} {} 1\n", (1 << 63) + 4 * piece));
        journal_2(job, id, "avx2", &records.collect::<String>())
    };
    folder.write("shard", records(0..4, "n=29 shard=1/1000000", 1));
    folder.run("29 --shard 1/1000000 --journal shard").answers("1/1000000 36893488147419103256");

    // A whole board of that size would take too long to read here.
    folder.write("whole", records(0..18, "n=14 shard=1/1", 2));
    let total = "166020696663385965156";
    for command in ["merge whole", "14 --journal whole", "14 --import whole"] {
        folder.run(command).answers(total);
    }
    assert!(folder.output("status whole").contains(&format!("total            {total}\n")));
}
