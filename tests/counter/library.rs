//! The library, against the published counts.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use nqueens::{Backend, Counter, Error, MAX_N};

use crate::common::{published, sized};

/// One on each back end but `plain`.
fn counters(n: usize) -> impl Iterator<Item = Counter> {
    let supported =
        Backend::ALL.iter().filter(|&&backend| backend.is_supported() && backend != Backend::Plain);
    supported.map(move |&backend| Counter::new(n).unwrap().with_backend(backend).unwrap())
}

fn piece_by_piece(counter: &Counter) -> Vec<(u64, u128)> {
    let seen = Mutex::new(Vec::new());
    let note = |piece, count| seen.lock().unwrap().push((piece, count));
    let total = counter.count_pieces(0..counter.pieces(), note).unwrap();
    let mut seen = seen.into_inner().unwrap();
    assert_eq!(total, seen.iter().map(|&(_, count)| count).sum());
    seen.sort_unstable();
    seen
}

#[test]
fn every_back_end_gives_the_published_counts_and_each_piece_once_as_plain_counts_it() {
    for n in 1..=sized(12, 16) {
        let plain = Counter::new(n).unwrap().with_backend(Backend::Plain).unwrap();
        let expected = piece_by_piece(&plain);
        assert!(expected.iter().map(|&(piece, _)| piece).eq(0..plain.pieces()));
        let total = expected.iter().map(|&(_, count)| count).sum();
        assert_eq!(total, published(n).total);
        assert_eq!(nqueens::count(n).unwrap(), total);
        assert_ne!(Counter::new(n).unwrap().backend(), Backend::Plain);
        for threads in [1, 3].map(|threads| NonZeroUsize::new(threads).unwrap()) {
            for counter in counters(n).map(|counter| counter.with_threads(threads)) {
                assert_eq!(piece_by_piece(&counter), expected, "{counter:?}");
                assert_eq!(counter.unique(total).unwrap(), published(n).unique, "{counter:?}");
            }
        }
    }
}

#[test]
fn published_totals_give_the_published_unique_counts_on_larger_boards() {
    for n in 17..=sized(17, 20) {
        let unique = Counter::new(n).unwrap().unique(published(n).total);
        assert_eq!(unique.unwrap(), published(n).unique);
    }
}

#[test]
fn each_set_of_rows_has_the_solutions_that_are_listed_with_it_and_they_sum_to_the_total() {
    for n in 1..=sized(8, 13) {
        let mut expected = vec![0; 1 << n];
        for solution in nqueens::solutions(n).unwrap() {
            let is_black = |&row: &usize| usize::from(solution.columns()[row]) % 2 == row % 2;
            expected[(0..n).filter(is_black).map(|row| 1 << row).sum::<usize>()] += 1;
        }
        for counter in counters(n).chain(Counter::new(n).unwrap().with_backend(Backend::Plain)) {
            let counts: Vec<_> =
                (0..1 << n).map(|rows| counter.count_rows(rows).unwrap()).collect();
            assert_eq!(counts, expected, "{counter:?}");
            assert_eq!(counts.iter().sum::<u128>(), published(n).total);
            assert!(matches!(counter.count_rows(1 << n), Err(Error::NoSuchRow(row)) if row == n));
        }
    }
}

#[test]
fn threads_that_share_a_piece_give_its_count_and_their_time() {
    let counter = Counter::new(sized(16, 20)).unwrap();
    let [alone, shared] = [1, 4].map(|threads| {
        let counter = counter.clone().with_threads(NonZeroUsize::new(threads).unwrap());
        let reports = Mutex::new(Vec::new());
        let report = |piece, count, time| reports.lock().unwrap().push((piece, count, time));
        let total = counter.time_pieces([7], report).unwrap();
        let [(piece, count, time)] = reports.into_inner().unwrap()[..] else {
            panic!("the piece was not reported exactly once");
        };
        assert_eq!((piece, count), (7, total));
        // The clock of Windows is too coarse for so short a time.
        assert!(cfg!(windows) || !time.is_zero());
        total
    });
    assert!(alone > 0 && alone == shared);
}

#[test]
fn solutions_are_sound_and_ascend_and_none_is_missing() {
    let is_sound = |columns: &[u8]| {
        let queens = || columns.iter().map(|&column| usize::from(column)).enumerate();
        queens().all(|(row, column)| {
            let is_apart = |(r, c): (usize, usize)| c != column && c.abs_diff(column) != row - r;
            column < columns.len() && queens().take(row).all(is_apart)
        })
    };
    for (n, limit) in (1..=10).map(|n| (n, usize::MAX)).chain([(sized(17, 29), 2)]) {
        let listed: Vec<_> = nqueens::solutions(n).unwrap().take(limit).collect();
        let listed: Vec<_> = listed.iter().map(|solution| solution.columns()).collect();
        assert!(listed.iter().all(|columns| columns.len() == n && is_sound(columns)));
        assert!(listed.is_sorted_by(|a, b| a < b));
        let expected = if limit == 2 { 2 } else { published(n).total };
        assert_eq!(listed.len() as u128, expected);
    }
}

#[test]
fn a_size_a_piece_or_a_total_that_cannot_be_is_an_error() {
    for n in [0, MAX_N + 1, usize::MAX] {
        assert!(matches!(nqueens::count(n), Err(Error::SizeOutOfRange(size)) if size == n));
        assert!(matches!(nqueens::solutions(n), Err(Error::SizeOutOfRange(_))));
    }
    let counter = Counter::new(8).unwrap();
    let result = counter.count_pieces(0..u64::MAX, |_, _| {});
    assert!(matches!(result, Err(Error::NoSuchPiece(piece)) if piece >= counter.pieces()));
    for total in [published(8).total + 2, u128::MAX] {
        assert!(matches!(counter.unique(total), Err(Error::ImpossibleTotal(_))));
    }
}

#[test]
fn the_search_for_symmetric_solutions_reports_each_of_its_parts() {
    let seen = Mutex::new(Vec::new());
    let note = |done, all| seen.lock().unwrap().push((done, all));
    // A total above 64 bits must come through too.
    let unique =
        Counter::new(12).unwrap().unique_with_progress(published(12).total + (8 << 64), note);
    assert_eq!(unique.unwrap(), published(12).unique + (1 << 64));
    let seen = seen.into_inner().unwrap();
    let all = seen.len() as u64;
    assert!(all > 1 && seen.into_iter().eq((1..=all).map(|done| (done, all))));
}
