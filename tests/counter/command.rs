//! The arguments and output of `nqueens-count`.

use std::fs;

use nqueens::{Backend, MAX_N};

use crate::common::{Outcome, REFUSED, published, sized};
use crate::scratch::Scratch;

#[test]
fn prints_the_total_or_the_unique_count() {
    let folder = Scratch::new(&[]);
    folder.run("13").answers(published(13).total);
    folder.run("+013 --threads 5").answers(published(13).total);
    folder.run("--unique 13").answers(published(13).unique);
    folder.command("--unique").write_stdin("12\n").assert().answers(published(12).unique);
}

#[test]
fn counts_one_set_of_rows_however_its_mask_is_spelt() {
    let folder = Scratch::new(&[]);
    let expected = nqueens::Counter::new(8).unwrap().count_rows(0x6c).unwrap();
    assert!(expected > 0);
    for mask in ["6c", "0000006C", "0x6c", "6c --backend plain"] {
        folder.run(&format!("8 --rows {mask}")).answers(expected);
    }
    // One breaks the balance, and the others leave no room.
    for mask in ["0", "1", "1fffffff"] {
        folder.run(&format!("29 --rows {mask}")).answers(0);
    }
}

/// A separate program gave these counts, from the definition of a line of the published Q(29).
#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without optimising")]
fn sets_of_rows_of_large_boards_have_what_another_program_found() {
    Scratch::new(&[]).run("28 --rows 0000fbf7").answers(169_218_273);
    Scratch::new(&[]).run("29 --rows 00007fff").answers(5_192_272);
}

#[test]
fn lists_solutions_as_columns_or_as_boards() {
    let folder = Scratch::new(&[]);
    folder.run("list 4").answers("2 4 1 3\n3 1 4 2");
    // Luogu's sample.
    folder.run("list 6 --limit 3").answers("2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3");
    folder
        .run("list 4 --boards")
        .answers(". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .");
    for args in ["list 3", "list 28 --limit 0"] {
        folder.run(args).code(0).stdout("").stderr("");
    }
}

#[test]
fn a_back_end_counts_if_the_cpu_has_it_and_is_refused_if_not() {
    for backend in Backend::ALL {
        let run = Scratch::new(&[]).run(&format!("11 --backend {backend}"));
        if backend.is_supported() {
            run.answers(published(11).total);
        } else {
            run.fails(REFUSED, &format!("cannot run the {backend} back end"));
        }
    }
}

#[test]
fn bad_arguments_get_one_message_that_names_the_cause() {
    let range = format!("out of range; expected N from 1 to {MAX_N}");
    for (args, cause) in [
        ("0", range.as_str()),
        ("-1", &range),
        (&(MAX_N + 1).to_string(), &range),
        (&"9".repeat(40), &range),
        ("8.0", "not a whole number"),
        ("8 9", "'9'"),
        ("8 --threads 0", "from 1 up"),
        ("8 --threads -2", "from 1 up"),
        ("8 --backend sse", "avx512, avx2, neon, portable, plain"),
        ("8 --shard 0/4", "I from 1 to K"),
        ("8 --shard 5/4", "I from 1 to K"),
        ("8 --shard 1/0", "I from 1 to K"),
        ("8 --shard 2", "I from 1 to K"),
        ("8 --shard 1/2 --unique", "merge --unique"),
        ("8 --save-every 1", "--journal"),
        ("8 --journal j --save-every nan", "number of seconds"),
        ("list", "<N>"),
        ("list 31", &range),
        ("list 8 --limit -1", "'-1'"),
        ("list 8 --unique", "'--unique'"),
        ("--unique list 8", "comes first"),
        ("--threads 1 status j", "comes first"),
        ("8 --rows 100", "row 8 is off the board"),
        ("30 --rows 100000000", "off the board"),
        ("8 --rows 6g", "hexadecimal"),
        ("8 --rows -1", "hexadecimal"),
        ("8 --rows 6c --unique", "--unique"),
        ("8 --rows 6c --shard 1/2", "--shard"),
        ("8 --rows 6c --journal j", "--journal"),
        ("8 --rows 6c --import j", "--import"),
        ("8 --no-lock", "--journal"),
        ("recheck j --journal r", "--sample"),
        ("recheck j --journal r --sample 0", "from 1 up"),
        ("merge", "<PATH>"),
        ("merge j --ignore-run node7", "a run's id"),
        ("8 --ignore-host node7", "without --journal or --import"),
        ("8 --host node7", "--journal"),
        ("8 --journal j --host 노드", "ASCII"),
        ("8 --journal j --host=", "ASCII"),
        ("--shard 1/2 merge j", "comes first"),
        ("--unique merge j", "comes first"),
        ("8 merge j", "comes first"),
    ] {
        Scratch::new(&[]).run(args).fails(REFUSED, cause);
    }
}

#[test]
fn bad_stdin_gets_a_message_that_names_the_cause() {
    for (case, cause) in [
        ("assignment", r#""n = 8" is not a whole number"#),
        ("blank", "the input is empty or blank"),
        ("control_characters", r#""\u{1b}[2J8\u{7}" is not a whole number"#),
        ("decimal", r#""8.0" is not a whole number"#),
        ("empty", "the input is empty or blank"),
        ("forty_digits", r#""123456789012"... is out of range"#),
        ("negative", r#""-1" is out of range"#),
        ("two_numbers", r#""8 9" is not a whole number"#),
        ("utf16", "cannot read the input: stream did not contain valid UTF-8"),
        ("utf16_unmarked", r#""8\0\r\0" is not a whole number"#),
        ("word", r#""abc" is not a whole number"#),
        ("zero", r#""0" is out of range"#),
    ] {
        let input = fs::read(format!("cases/rejected/{case}.in")).unwrap();
        let message = format!("error: {cause}; expected N from 1 to {MAX_N}\n");
        Scratch::new(&[]).command("").write_stdin(input).assert().fails(REFUSED, &message);
    }
}

#[test]
fn threads_that_no_work_needs_are_not_started() {
    // No system would start them all.
    let folder = Scratch::new(&[]);
    folder.run("28 --shard 1/4000000000 --threads 1000000").answers("1/4000000000 0");
    folder.run("8 --unique --threads 1000000").answers(published(8).unique);
}

#[test]
fn shards_sum_and_merge_to_the_total_even_when_they_outnumber_the_pieces() {
    for (n, parts) in [(1, 3), (8, 1), (sized(11, 14), 5), (sized(10, 15), 4), (12, 16)] {
        let folder = Scratch::new(&[]);
        let count = |number| {
            let backend = if number % 2 == 0 { "--backend portable" } else { "" };
            let options = format!("--threads {number} --journal {number} {backend}");
            let line = folder.output(&format!("{n} --shard {number}/{parts} {options}"));
            let count = line.strip_prefix(&format!("{number}/{parts} ")).unwrap();
            count.strip_suffix('\n').unwrap().parse::<u128>().unwrap()
        };
        assert_eq!((1..=parts).map(count).sum::<u128>(), published(n).total);
        folder.run("merge .").answers(published(n).total);
    }
}
