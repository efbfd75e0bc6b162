//! `recheck`: a second opinion on a sample.

use nqueens::Backend;

use crate::common::{
    Folder, INCOMPLETE, Outcome, REFUSED, groups_of_14, journal_2, published, records,
};

fn pieces(journal: &str) -> Vec<u32> {
    let piece = |record: &str| record.split(' ').next().unwrap().parse().unwrap();
    let mut pieces: Vec<_> = records(journal).into_iter().map(piece).collect();
    pieces.sort_unstable();
    pieces
}

#[test]
fn it_recounts_a_seeded_sample_and_resumes() {
    let folder = Folder::new();
    folder.run("14 --journal j --backend portable").code(0);
    let recheck = |args: &str| folder.output(&format!("recheck {args}"));
    let said = recheck("j --sample 6 --seed 1 --journal a");
    assert_eq!(
        said,
        "compared 6 of 18 (33.3%) recorded pieces, 6 of them counted now: no difference\n"
    );
    recheck("j --sample 6 --seed 1 --journal b --threads 1");
    recheck("j --sample 6 --seed 2 --journal c");
    let [a, b, c] = ["a", "b", "c"].map(|name| folder.read(name));
    assert!(pieces(&a).len() == 6 && pieces(&a) == pieces(&b) && pieces(&a) != pieces(&c));
    let widest = Backend::ALL.iter().find(|backend| backend.is_supported()).unwrap();
    assert!(a.contains(&format!("backend={widest}")), "{a}");

    let begun: String = a.split_inclusive('\n').take(4).collect();
    folder.write("a", &begun);
    assert_eq!(recheck(". --sample 6 --journal a"), said.replace("6 of them", "4 of them"));
    assert!(folder.read("a").starts_with(&begun) && pieces(&folder.read("a")).len() == 6);
    assert!(folder.output("status j a").contains("counted twice    6 of 18"));
    assert!(recheck("j --sample 99 --journal a").starts_with("compared 18 of 18"));
    folder.run("merge .").answers(published(14).total);
}

#[test]
fn an_import_of_its_own_record_is_no_second_opinion() {
    let folder = Folder::new();
    folder.run("14 --journal j").code(0);
    folder.run("recheck j --sample 5 --journal r").code(0);
    folder.run("14 --journal k --import r").code(0);
    for counted in ["18 of them", " 0 of them"] {
        let said = folder.output("recheck k --sample 18 --journal r");
        assert!(said.contains(counted), "{said}");
    }
    assert!(folder.output("status k r").contains("counted twice    18 of 18"));
}

#[test]
fn a_difference_is_named_and_then_stops_the_merge() {
    let folder = Folder::new();
    folder.run("14 --shard 2/2 --journal good").code(0);
    let first_half: Vec<_> = (0..9).map(|piece| format!("{piece} 8 1")).collect();
    let first_half: Vec<_> = first_half.iter().map(String::as_str).collect();
    folder.write("bad", journal_2("n=14 shard=1/2", 7, "avx2", &first_half));
    folder.run("merge good bad").code(0);
    for cause in ["bad and again disagree on piece ", "avx2 on node7", "(portable on "] {
        folder
            .run("recheck bad --sample 2 --journal again --backend portable")
            .fails(REFUSED, cause);
    }
    folder.run("merge .").fails(REFUSED, "disagree on piece ");
}

#[test]
fn a_record_of_version_1_is_recounted_whole() {
    let folder = Folder::new();
    for (error, name) in [(0, "good"), (8, "bad")] {
        folder.write(name, groups_of_14("1/1", &[(3, 9)], error));
    }
    let said = folder.output("recheck good --sample 1 --journal a");
    assert!(said.starts_with("compared 7 of 7"), "{said}");
    assert!(folder.output("status good a").contains("counted twice    7 of 18"));
    let recheck = folder.run("recheck bad --sample 1 --journal b --backend portable");
    recheck.fails(REFUSED, "bad and b disagree on pieces 3-9");
}

#[test]
fn it_needs_records_and_a_journal_of_its_own() {
    let folder = Folder::new();
    folder.write("empty", journal_2("n=14 shard=1/1", 1, "avx2", &[]));
    folder.run("recheck empty --sample 1 --journal r").fails(INCOMPLETE, "no piece is recorded");
    folder.run("14 --journal j").code(0);
    folder.run("recheck j --sample 1 --journal empty").fails(REFUSED, "not for N = 14, recheck");
}
