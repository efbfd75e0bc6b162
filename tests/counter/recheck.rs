//! `recheck`: a second opinion on a sample.

use std::ops::Range;

use nqueens::Backend;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{
    INCOMPLETE, Outcome, REFUSED, groups_of_14, journal_2, pieces_of_14, published, records,
};
use crate::scratch::Scratch;

fn pieces(journal: &str) -> Vec<u32> {
    let piece = |record: &str| record.split(' ').next().unwrap().parse().unwrap();
    let mut pieces: Vec<_> = records(journal).into_iter().map(piece).collect();
    pieces.sort_unstable();
    pieces
}

#[test]
fn recheck_recounts_a_seeded_sample_and_resumes() {
    let folder = Scratch::with("j", pieces_of_14("1/1", 1, 0..18, 0));
    let recheck = |args: &str| folder.output(&format!("recheck {args}"));
    let output = recheck("j --sample 6 --seed 1 --journal a");
    let compared = "compared 6 of 18 (33.3%) recorded pieces";
    assert_eq!(output, format!("{compared}, 6 of them counted now: no difference\n"));
    recheck("j --sample 6 --seed 1 --journal b --threads 1");
    recheck("j --sample 6 --seed 2 --journal c");
    let [a, b, c] = ["a", "b", "c"].map(|name| folder.read(name));
    assert!(pieces(&a).len() == 6 && pieces(&a) == pieces(&b) && pieces(&a) != pieces(&c));
    let widest = Backend::ALL.iter().find(|backend| backend.is_supported()).unwrap();
    assert!(a.contains(&format!("backend={widest}")), "{a}");

    let begun: String = a.split_inclusive('\n').take(4).collect();
    folder.write("a", &begun);
    assert_eq!(recheck(". --sample 6 --journal a"), output.replace("6 of them", "4 of them"));
    assert!(folder.read("a").starts_with(&begun) && pieces(&folder.read("a")).len() == 6);
    assert!(folder.output("status j a").contains("counted twice    6 of 18"));
    assert!(recheck("j --sample 99 --journal a").starts_with("compared 18 of 18"));
    folder.run("merge .").answers(published(14).total);
}

#[test]
fn an_import_of_its_own_record_is_no_second_opinion() {
    let folder = Scratch::new(&[]);
    folder.run("11 --journal j").code(0);
    folder.run("recheck j --sample 3 --journal r").code(0);
    folder.run("11 --journal k --import r").code(0);
    for counted in ["6 of them", " 0 of them"] {
        folder.run("recheck k --sample 18 --journal r").code(0).stdout(contains(counted));
    }
    assert!(folder.output("status k r").contains("counted twice    6 of 6"));
}

#[test]
fn another_back_end_counts_the_same_sample_again() {
    let folder = Scratch::new(&[]);
    folder.run("11 --journal j").code(0);
    for (option, counted) in [("", 2), ("--backend plain", 2), ("--backend plain", 0), ("", 0)] {
        let output = folder.output(&format!("recheck j --sample 2 --journal r {option}"));
        assert!(output.contains(&format!(" {counted} of them")), "{option}: {output}");
    }
    assert!(folder.output("status .").contains("twice    2 of 6 (33.3%)\nplain confirmed  2 of"));
}

#[test]
fn a_difference_is_named_and_then_stops_the_merge() {
    let eights =
        |pieces: Range<u8>| pieces.map(|piece| format!("{piece} 8 1\n")).collect::<String>();
    let folder = Scratch::with("bad", journal_2("n=14 shard=1/2", 7, "avx2", &eights(0..9)));
    folder.write("rest", journal_2("n=14 shard=2/2", 8, "avx2", &eights(9..18)));
    folder.run("merge rest bad").code(0);
    let run = folder.run("recheck bad --sample 2 --journal again --backend portable");
    let run = run.fails(REFUSED, "bad and again disagree on piece ");
    run.stderr(contains("avx2 on node7").and(contains("(portable on ")));
    folder.run("merge .").fails(REFUSED, "disagree on piece ");
}

#[test]
fn a_record_of_version_1_is_recounted_whole() {
    let folder = Scratch::with("good", groups_of_14("1/1", &[(3, 4)], 0));
    folder.write("bad", groups_of_14("1/1", &[(3, 4)], 8));
    assert!(folder.output("recheck good --sample 1 --journal a").starts_with("compared 2 of 2"));
    assert!(folder.output("status good a").contains("counted twice    2 of 18"));
    let recheck = folder.run("recheck bad --sample 1 --journal b --backend portable");
    recheck.fails(REFUSED, "bad and b disagree on pieces 3-4");
}

#[test]
fn recheck_needs_records_and_a_journal_of_its_own() {
    let folder = Scratch::with("empty", journal_2("n=14 shard=1/1", 1, "avx2", ""));
    folder.run("recheck empty --sample 1 --journal r").fails(INCOMPLETE, "no piece is recorded");
    folder.write("j", pieces_of_14("1/1", 1, 0..18, 0));
    folder.run("recheck j --sample 1 --journal empty").fails(REFUSED, "not for N = 14, recheck");
    folder.run("recheck j --sample 1 --journal j").fails(REFUSED, "give --journal another file");
    folder.run("recheck j typo --sample 1 --journal r").fails(REFUSED, "typo: no such journal");
    assert!(!folder.path("r").exists());
}

#[test]
fn shards_of_a_recheck_count_everything_twice() {
    let folder = Scratch::new(&[]);
    folder.run("11 --journal j").code(0);
    for shard in 0..3 {
        let args = format!("recheck . --shard {}/3 --sample 99 --journal {shard}", shard + 1);
        folder.run(&args).code(0).stdout(starts_with("compared 2 of 2"));
        assert!(pieces(&folder.read(&shard.to_string())).into_iter().eq(2 * shard..2 * shard + 2));
    }
}

#[test]
fn pieces_that_one_run_has_counted_come_first() {
    let folder = Scratch::new(&[]);
    folder.run("11 --journal j").code(0);
    folder.run("recheck . --sample 3 --seed 1 --journal a --backend portable").code(0);
    folder.run("recheck . --sample 3 --seed 1 --journal b --backend plain").code(0);
    let rows = "counted twice    6 of 6 (100.0%)\nplain confirmed  3 of 6";
    folder.run("status .").code(0).stdout(contains(rows));
}

#[test]
fn a_difference_is_reported_before_the_end() {
    let folder = Scratch::with("new", pieces_of_14("1/1", 1, 0..4, 8));
    folder.write("old", groups_of_14("1/1", &[(0, 1), (2, 3)], 8));
    for file in ["new", "old"] {
        let run = folder.run(&format!("recheck {file} --sample 18 --journal {file}-r"));
        let warning = format!("warning: {file} and {file}-r disagree on piece");
        run.code(REFUSED).stderr(starts_with(warning));
    }
}

#[test]
fn the_same_host_with_the_same_back_end_gets_a_warning() {
    let folder = Scratch::with("j", pieces_of_14("1/1", 1, 0..18, 0));
    let recheck = |host, backend| {
        let options = format!("--journal {host}{backend} --host {host} --backend {backend}");
        folder.run(&format!("recheck j --sample 2 {options}")).code(0)
    };
    recheck("node1", "portable")
        .stderr(contains("for 2 pieces, this recheck has the same host and back end"));
    recheck("node1", "plain").stderr("");
    recheck("node2", "portable").stderr("");
}
