//! The journal that a long count keeps by itself. `--autosave-after 0` stands for its first minute.

use std::fs;
use std::io::{BufRead, BufReader};

use predicates::prelude::*;
use predicates::str::contains;

#[cfg(target_os = "linux")]
use crate::common::SYSTEM_FAILURE;
use crate::common::{Outcome, Running, journal, pieces_of_14, published, records, sized};
use crate::scratch::Scratch;

/// A folder in which `args` has saved every piece, but could not write its answer.
#[cfg(target_os = "linux")]
fn unanswered(args: &str) -> Scratch {
    let folder = Scratch::new(&[]);
    let run = folder.shell(&format!("\"$0\" {args} --autosave-after 0 >/dev/full"));
    run.fails(SYSTEM_FAILURE, "cannot write the answer");
    folder
}

/// Starts a count, and gives it with the name of its file once that has `bytes` bytes.
fn saving(folder: &Scratch, n: usize, bytes: usize) -> (Running, String) {
    let args = format!("{n} --backend portable --threads 1 --autosave-after 0");
    let file = format!("nqueens-{n}-portable.autosave");
    (Running::until(folder, &args, &file, bytes), file)
}

fn is_empty(folder: &Scratch) -> bool {
    fs::read_dir(folder.path("")).unwrap().next().is_none()
}

#[test]
fn a_killed_count_resumes_and_disturbs_no_other_command() {
    let folder = Scratch::new(&[]);
    let n = sized(14, 18);
    let (count, file) = saving(&folder, n, 380);
    drop(count);
    let saved = folder.read(&file);

    folder.run(&format!("{n} --backend portable --shard 1/999")).code(0).stderr("");
    folder.run("8 --journal j").code(0);
    folder.run("merge .").answers(published(8).total);
    folder.run("status .").code(0).stderr("");
    fs::remove_file(folder.path("j")).unwrap();

    let note = format!("note: resuming from {file}, with {} finished", records(&saved).len());
    let run = folder.run(&format!("{n} --backend portable"));
    run.code(0).stdout(format!("{}\n", published(n).total)).stderr(contains(note));
    assert!(is_empty(&folder));
}

#[test]
fn of_two_identical_counts_only_the_first_saves() {
    let folder = Scratch::new(&[]);
    let (_first, _) = saving(&folder, 24, 100);
    let (mut second, _) = saving(&folder, 24, 100);
    let warning = BufReader::new(second.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains("another process") && warning.contains("goes on"), "{warning}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_file_stays_until_the_answer_is_written_and_serves_one_back_end() {
    for (options, job) in [("--unique", "12"), ("--shard 2/3", "12-shard-2-of-3")] {
        let args = format!("12 --backend portable {options}");
        let file = &format!("nqueens-{job}-portable.autosave");
        let answer = Scratch::new(&[]).output(&args);
        let folder = unanswered(&args);
        folder.run(&args.replace("portable", "plain")).answers(answer.trim());
        let saved = folder.read(file);
        folder.shell(&format!("\"$0\" {args} >/dev/full")).code(SYSTEM_FAILURE);
        assert_eq!(folder.read(file), saved, "no piece is counted again");
        folder.run(&args).code(0).stdout(answer).stderr(contains(format!("resuming from {file}")));
        assert!(is_empty(&folder));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_damaged_or_not_its_own_is_left_alone() {
    const COUNT: &str = "12 --backend portable";
    const FILE: &str = "nqueens-12-portable.autosave";
    let folder = unanswered(COUNT);
    let saved = folder.read(FILE);
    let by_plain = unanswered("12 --backend plain").read("nqueens-12-plain.autosave");
    folder.run(&format!("{COUNT} --journal users")).code(0);
    let is_left_alone = || {
        let before = fs::read(folder.path(FILE)).ok();
        let run = folder.run(&format!("{COUNT} --autosave-after 0"));
        run.warns(published(12).total, "the count goes on");
        assert_eq!(fs::read(folder.path(FILE)).ok(), before);
        fs::remove_file(folder.path(FILE)).unwrap();
    };
    let header = saved.split_inclusive('\n').next().unwrap();
    let users = folder.read("users");
    let users_run: String = users.split_inclusive('\n').take(2).collect();
    let others = [header.to_owned() + "notes", journal("nqueens-journal 2 n=13 shard=1/1", "")];
    let damaged = saved.replace("\n1 ", "\n2 ");
    for text in ["notes", "\n", &others[0], &others[1], &users, &users_run, &by_plain, &damaged] {
        folder.write(FILE, text);
        is_left_alone();
    }
    folder.write("elsewhere", saved);
    for target in ["elsewhere", "nowhere"] {
        std::os::unix::fs::symlink(target, folder.path(FILE)).unwrap();
        is_left_alone();
    }
}

#[test]
fn a_file_that_a_crash_left_with_no_work_is_taken_over() {
    const FILE: &str = "nqueens-12-portable.autosave";
    let header = journal("nqueens-journal 2 n=12 shard=1/1", "");
    for text in
        ["", "\0\0\0", &header[..9], header.trim(), &header, &(header.clone() + "run id=5d")]
    {
        let folder = Scratch::with(FILE, text);
        let run = folder.run("12 --backend portable").code(0);
        let note = format!("note: resuming from {FILE}, with 0 finished pieces\n");
        run.stdout(format!("{}\n", published(12).total)).stderr(note);
        assert!(is_empty(&folder));
    }
}

#[test]
fn the_file_has_its_run_as_soon_as_it_appears() {
    let folder = Scratch::new(&[]);
    let (count, file) = saving(&folder, 24, 1);
    drop(count);
    assert!(folder.read(&file).contains("+autosave backend=portable "));
}

#[test]
fn a_count_that_ignores_its_own_machine_says_that_it_cannot_resume() {
    let folder = Scratch::with("old", pieces_of_14("1/1", 1, 0..17, 0));
    let name = hostname::get().unwrap().into_string().unwrap();
    let run = folder.run(&format!("14 --import old --ignore-host {name} --autosave-after 0"));
    run.stderr(contains("saving to").not())
        .warns(published(14).total, "cannot resume after a kill");
}

#[test]
#[cfg(unix)]
fn a_file_that_is_overwritten_during_the_count_is_no_longer_its_own() {
    let folder = Scratch::new(&[]);
    let (count, file) = saving(&folder, sized(14, 18), 380);
    folder.write(&file, "");
    count.ends(0, "the count goes on");
    assert_eq!(folder.read(&file), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_takes_no_file_or_a_full_disk_gets_one_warning() {
    // Not even root can make a file in /proc.
    // The file of N = 16 outgrows a block, whether the shell takes that for 512 bytes or for 1,024.
    for (limit, n) in [("cd /proc", 14), ("ulimit -f 0", 14), ("ulimit -f 1", 16)] {
        let folder = Scratch::new(&[]);
        let run = folder.shell(&format!("{limit}; \"$0\" {n} --autosave-after 0"));
        let run = run.code(0).stdout(format!("{}\n", published(n).total));
        run.stderr(contains("warning: cannot write").count(1));
        assert!(is_empty(&folder));
    }
}
