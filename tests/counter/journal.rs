//! `--journal`: resuming, and every way in which a journal can be wrong.

use std::fs;

use predicates::str::contains;

use crate::common::{
    INCOMPLETE, Outcome, REFUSED, Running, SYSTEM_FAILURE, journal, journal_2, pieces_of_14,
    published, records, sized,
};
use crate::scratch::Scratch;

const HEADER: &str = "nqueens-journal 1 n=8 shard=1/1";

/// A finished journal of N = 8 with a record for each piece.
fn finished() -> String {
    let folder = Scratch::new(&[]);
    folder.run("8 --journal whole").answers(published(8).total);
    folder.read("whole")
}

/// Resumes a journal that holds `text`, and merges the result.
#[track_caller]
fn assert_carried_on(text: &str) {
    let folder = Scratch::with("j", text);
    folder.run("8 --journal j").answers(published(8).total);
    folder.run("merge j").answers(published(8).total);
}

/// Starts a count, and returns once its journal `j` has at least `bytes` bytes.
fn running(folder: &Scratch, args: &str, bytes: usize) -> Running {
    Running::until(folder, &format!("{args} --journal j"), "j", bytes)
}

#[track_caller]
fn assert_refused_untouched(args: &str, contents: impl AsRef<[u8]>, cause: &str) {
    let folder = Scratch::with("j", &contents);
    folder.run(&format!("{args} --journal j")).fails(REFUSED, cause);
    assert_eq!(fs::read(folder.path("j")).unwrap(), contents.as_ref());
}

#[test]
fn repeated_kills_lose_no_record_and_the_count_ends_on_the_published_total() {
    let folder = Scratch::new(&[]);
    let n = sized(14, 17);
    let mut kept = String::new();
    for round in 1..=sized(2, 4) {
        let args = format!("{n} --backend portable --save-every 0 --threads {}", 1 + round % 2);
        drop(running(&folder, &args, kept.len() + if round == 1 { 200 } else { 150 }));
        let now = folder.read("j");
        assert!(now.starts_with(&kept) && now.len() > kept.len());
        kept = now[..=now.rfind('\n').unwrap()].into();
    }
    folder.run(&format!("{n} --journal j --threads 3")).answers(published(n).total);
    assert!(folder.read("j").starts_with(&kept));
    folder.run("merge j").answers(published(n).total);
}

#[test]
fn recorded_work_is_not_done_again() {
    // Counting would take an hour, and would not give 8.
    let pieces = nqueens::Counter::new(23).unwrap().pieces();
    let text = journal("nqueens-journal 1 n=23 shard=1/1", &format!("0-{} 8", pieces - 1));
    let folder = Scratch::with("j", &text);
    folder.run("23 --journal j").answers(8);
    assert_eq!(folder.read("j"), text);
}

#[test]
fn a_journal_torn_at_any_byte_is_carried_on() {
    let whole = finished();
    // The header, the end of the run and the first record; and the last.
    let run_end = whole.split_inclusive('\n').take(2).map(str::len).sum::<usize>();
    for end in (0..46).chain(run_end - 3..run_end + 20).chain(whole.len() - 3..=whole.len()) {
        assert_carried_on(&whole[..end]);
    }
    // A crash can also leave zeros where the last write should have been.
    for (end, zeros) in [(60, 4096), (60, 8192), (run_end, 100_000), (0, 10), (9, 10), (0, 100_000)]
    {
        let folder = Scratch::with("j", whole[..end].to_owned() + &"\0".repeat(zeros));
        folder.run("merge j").code(INCOMPLETE);
        folder.run("8 --journal j --unique").answers(published(8).unique);
        assert!(!folder.read("j").contains('\0'));
    }
}

#[test]
fn what_editors_and_transfers_add_makes_no_difference() {
    let whole = finished();
    let start: String = whole.split_inclusive('\n').take(3).collect();
    for text in [&whole, &start] {
        let crlf = text.replace('\n', "\r\n");
        let torn_crlf = crlf[..crlf.len() - 1].into();
        for changed in [format!("\u{feff}{crlf}"), crlf, torn_crlf, text.replace('\n', " \n\n")] {
            assert_carried_on(&changed);
        }
    }
}

#[test]
fn a_change_to_any_byte_of_a_complete_line_is_refused_by_file_and_line() {
    let whole = finished();
    let start: String = whole.split_inclusive('\n').take(3).collect();
    for place in 0..start.len() - 1 {
        let mut bytes = start.clone().into_bytes();
        bytes[place] ^= if place % 2 == 0 { 0x01 } else { 0x80 };
        let line = 1 + start[..place].matches('\n').count();
        assert_refused_untouched("8", bytes, &format!("j, line {line}: "));
    }
}

#[test]
fn records_that_do_not_belong_are_refused() {
    let foreign = journal("nqueens-journal 1 n=13 shard=1/1", "0 8");
    let pasted = journal(HEADER, "") + foreign.split_once('\n').unwrap().1;
    let joined = journal(HEADER, "") + &journal_2("n=8 shard=1/2", 1, "avx2", "");
    for (text, cause) in [
        (pasted, "line 2: the line fails its checksum"),
        (journal(HEADER, "0-2 8\n2 8"), "line 3: the record repeats a piece"),
        (journal(HEADER, "0-999 8"), "line 2: the record has a piece of another shard"),
        (journal(HEADER, "2-1 8"), "line 2: the record is malformed"),
        (journal(HEADER, &format!("0-{} 8", u64::MAX)), "line 2: the record is malformed"),
        (journal(HEADER, &format!("0 {}", u128::MAX)), "line 2: the record is malformed"),
        (journal(HEADER, "") + &"\0".repeat(9000) + "0\n", "line 2: the line fails its checksum"),
        (journal(HEADER, "") + &"0".repeat(9000), "no record within 8192 bytes"),
        (journal_2("n=8 shard=1/1", 1, "avx2", "0-1 8 1"), "line 3: the record is malformed"),
        (journal_2("n=8 shard=1/1", 1, "\x1b[2J", ""), "line 2: the run is malformed"),
        (journal_2("n=8 shard=1/1", 1, "avx2", "0 8 1\n0 16 1"), "disagree"),
        (joined, "line 2: a second header, for N = 8, shard 1/2"),
        (journal(HEADER, "") + &"\n".repeat(9000), "no record within 8192 bytes"),
    ] {
        assert_refused_untouched("8", text, cause);
    }
}

#[test]
fn a_journal_of_other_work_is_refused() {
    let text = journal(HEADER, "");
    assert_refused_untouched("23", &text, "for N = 8, shard 1/1, not for N = 23, shard 1/1");
    assert_refused_untouched("8 --shard 1/2", &text, "not for N = 8, shard 1/2");
    assert_refused_untouched("23", &text[..25], "not of one for N = 23");
    assert_refused_untouched("8", journal(&HEADER.replace(" 1 ", " 3 "), ""), "version 3");
    assert_refused_untouched("8", journal(HEADER, "0 0").replace('\n', "\r"), "lines end in CR");
}

#[test]
fn a_file_that_is_no_journal_is_refused() {
    for contents in [&b"notes"[..], b"notes\n", b"3/16 14200\n", b"\xff\xfen\0q\0"] {
        assert_refused_untouched("23", contents, "not a journal");
    }
    let folder = Scratch::with("huge", "data ".repeat(2000));
    let huge = if cfg!(unix) { 1 << 36 } else { 1 << 24 };
    fs::File::options().write(true).open(folder.path("huge")).unwrap().set_len(huge).unwrap();
    for command in ["23 --journal", "merge"] {
        folder.run(&format!("{command} huge")).fails(REFUSED, "not a journal");
        #[cfg(unix)]
        folder.run(&format!("{command} /dev/zero")).fails(REFUSED, "not a regular file");
    }
    folder.run("23 --journal .").fails(REFUSED, "not a regular file");
    assert_eq!(fs::metadata(folder.path("huge")).unwrap().len(), huge);
}

#[test]
fn a_live_journal_can_be_read_but_takes_no_second_writer_unless_asked() {
    let folder = Scratch::new(&[]);
    let _first = running(&folder, "24 --threads 1", 1);
    folder.run("24 --journal j").fails(REFUSED, "j: another process is using it");
    folder.run("merge j").fails(INCOMPLETE, "--array=1\n");
    assert!(folder.output("status j").contains("unfinished: 1\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_lock_that_ends_in_a_moment_is_waited_for() {
    let script = "flock j sh -c 'touch held; sleep 0.3' & until [ -e held ]; do :; done";
    Scratch::new(&[]).shell(&format!("{script}; \"$0\" 8 --journal j --host a")).answers(92);
}

#[test]
#[cfg(unix)]
fn no_lock_gets_past_a_lock_that_was_left_behind() {
    let folder = Scratch::new(&[]);
    let left_behind = fs::File::create(folder.path("j")).unwrap();
    left_behind.lock().unwrap();
    folder.run("8 --journal j").fails(REFUSED, "--no-lock");
    folder.run("8 --journal j --no-lock").answers(published(8).total);
}

#[test]
fn a_finished_journal_is_only_read() {
    let torn = finished() + "torn";
    let folder = Scratch::with("j", &torn);
    let mut permissions = fs::metadata(folder.path("j")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("j"), permissions).unwrap();
    folder.run("8 --journal j").answers(published(8).total);
    // Root may write to any file, so only this shows that nothing was written.
    assert_eq!(folder.read("j"), torn);
}

#[test]
fn each_piece_is_written_at_once_in_a_short_record_under_its_run() {
    let folder = Scratch::new(&[]);
    // No sync is due before it ends.
    let args = format!("{} --threads 1 --save-every 1000000", sized(15, 19));
    assert!(running(&folder, &args, 250).0.try_wait().unwrap().is_none());
    assert!(!records(&folder.read("j")).is_empty());

    let text = finished();
    let run = text.lines().nth(1).unwrap();
    let release = format!(" release={} backend=", env!("CARGO_PKG_VERSION"));
    assert!(run.contains(&release) && run.contains(" host=") && run.contains(" start=20"), "{run}");
    assert_eq!(records(&text).len() as u64, nqueens::Counter::new(8).unwrap().pieces());
    assert!(text.lines().skip(2).all(|record| record.len() < 50));
}

#[test]
#[cfg(unix)]
fn a_journal_that_is_changed_during_the_run_is_an_error() {
    let changes = [("rm j", "deleted"), (": >j", "cut short"), ("cp j e; mv e j", "replaced")];
    for (change, fate) in changes {
        let folder = Scratch::new(&[]);
        let count = running(&folder, "24 --threads 1 --save-every 0", 1);
        folder.shell(change).code(0);
        count.ends(SYSTEM_FAILURE, &format!("j was {fate}"));
    }
}

#[test]
#[cfg(unix)]
fn a_journal_that_is_cut_during_the_run_gets_no_further_line() {
    // In the header, at its end, and in the run.
    for len in [0, 20, 42, 60] {
        let folder = Scratch::new(&[]);
        // No sync is due, so only the next write can notice.
        let args = format!("{} --threads 1 --save-every 1000000", sized(15, 20));
        let count = running(&folder, &args, 200);
        fs::File::options().write(true).open(folder.path("j")).unwrap().set_len(len).unwrap();
        count.ends(SYSTEM_FAILURE, "j was cut short");
        assert_eq!(folder.read("j").len() as u64, len);
        drop(running(&folder, &args, 100));
    }
}

#[test]
fn a_journal_records_a_label_for_the_machine_or_the_host_that_is_given() {
    let folder = Scratch::new(&[]);
    let name = hostname::get().unwrap().into_string().unwrap();
    let label = format!("host-{:08x}", crc32fast::hash(name.as_bytes()));
    for (args, file) in [("8", "j"), ("recheck j --sample 1", "r")] {
        let run = folder.command(&format!("{args} --journal {file}")).assert();
        run.code(0).stderr(contains(format!("this machine, {name}, as {label}\n")));
        assert!(folder.read(file).contains(&format!(" host={label} ")));
        folder.run(&format!("{args} --journal given --host rack-1/node#7")).code(0);
        assert!(folder.read("given").contains(" host=rack-1/node#7 "));
        fs::remove_file(folder.path("given")).unwrap();
    }
    for host in [name, label] {
        folder.run(&format!("merge j --ignore-host {host}")).fails(INCOMPLETE, "--array=1\n");
    }
}

#[test]
fn a_count_or_a_recheck_that_resumes_says_so() {
    let folder = Scratch::with("j", pieces_of_14("1/3", 1, 0..4, 0));
    let stderr = |args| folder.command(args).assert().code(0).get_output().stderr.clone();
    let log = |args| String::from_utf8(stderr(args)).unwrap();
    assert!(
        log("14 --shard 1/3 --journal j").contains("resuming from j, with 4 finished pieces\n")
    );
    assert!(!log("recheck j --sample 1 --journal r").contains("resuming"));
    assert!(log("recheck j --sample 2 --journal r").contains("from r, with 1 finished piece\n"));
    assert!(!log("14 --shard 1/3 --journal new --import j").contains("resuming"));
}

#[test]
fn a_path_that_cannot_be_written_fails_before_any_counting() {
    Scratch::new(&[]).run("23 --journal missing/j").fails(SYSTEM_FAILURE, "cannot write missing/j");
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_and_leaves_the_records_usable() {
    let folder = Scratch::new(&[]);
    // A limit on the size of files fails a write part of the way, as a full disk does.
    let limited = |blocks: u32, n: usize| {
        folder.shell(&format!("ulimit -f {blocks}; \"$0\" {n} --journal j"))
    };
    limited(0, 23).fails(SYSTEM_FAILURE, "cannot write j");
    // A block has 512 bytes or 1,024, depending on the shell. This journal outgrows both.
    limited(1, 16).fails(SYSTEM_FAILURE, "cannot write j");
    let kept = folder.read("j");
    assert!(kept.lines().count() > 3);
    folder.run("16 --journal j").answers(published(16).total);
    assert!(folder.read("j").starts_with(&kept[..kept.rfind('\n').unwrap()]));
}

/// A copy of the stored journals of a version. Every release must open them as they are.
fn stored(version: u8) -> Scratch {
    let folder = Scratch::new(&[]);
    for entry in fs::read_dir(format!("tests/journals/v{version}")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn version_1_journals_still_open() {
    let folder = stored(1);
    folder.run("merge n17-unfinished.journal").fails(INCOMPLETE, "--array=1\n");
    let merge = "merge n16-finished-1-of-2.journal n16-unfinished-2-of-2.journal";
    folder.run(merge).fails(INCOMPLETE, "--array=2\n");
    folder.run("16 --shard 2/2 --journal n16-unfinished-2-of-2.journal").code(0);
    folder.run(merge).answers(published(16).total);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without optimising")]
fn a_torn_journal_of_version_1_still_resumes() {
    stored(1).run("17 --journal n17-unfinished.journal").answers(published(17).total);
}

#[test]
fn version_2_journals_still_open() {
    let folder = stored(2);
    assert!(folder.output("status .").contains("counted twice    5 of 48"));
    folder.run("merge .").fails(INCOMPLETE, "K = 3: 3\n");
    folder.run("16 --shard 3/3 --journal n16-unfinished-3-of-3.journal").code(0);
    folder.run("merge .").answers(published(16).total);
}
