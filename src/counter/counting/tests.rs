//! Tests whole pieces against the `plain` back end, and their sums against the published totals.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::clock::Clock;
use super::plan::{JoinKind, Plan, Trees};
use super::room::has_room;
use super::sum::count_piece;
use super::vector::Simd;
use crate::counter::definition::board::{Lines, MAX_N};
use crate::counter::definition::pieces::{Piece, Pieces, Shape};
use crate::counter::definition::symmetry::{ClassedLines, Family};
use crate::counter::plain;
use crate::counter::testing::{all_solutions, on_every_backend, published_total, sized};

const PLANS: [Plan; 3] = [
    Plan::Tiles { join: JoinKind::Dense, sets: 256 },
    Plan::Tiles { join: JoinKind::Sparse, sets: 128 },
    Plan::Words(Trees { leaf_sizes: [100; 2], most_bytes: usize::MAX }),
];

fn check_piece<S: Simd>(simd: S, piece: Piece, plans: &[Plan], expected: u128) {
    for &plan in plans.iter().chain([&Plan::quickest(simd, piece)]) {
        assert_eq!(
            count_piece(simd, piece, plan, &Clock::default()),
            expected,
            "{plan:?}, {piece:?}"
        );
    }
}

/// Checks two cells of a family, and gives their total, unless it finds none that has room.
fn check_family(family: &Family, random: &mut fastrand::Rng) -> Option<u128> {
    let n = family.n;
    let mut any = |sets: &[ClassedLines]| random.choice(sets).copied();
    let mut draw = || {
        let lead = any(&family.leads)?;
        let odd = any(lead.up_to_its_class(&family.odd_lines))?;
        let black = lead.lines.with(odd.lines);
        let [even_sets, odd_sets] = family.columns().map(|sets| lead.up_to_its_class(sets));
        let mut even_sets = [any(even_sets)?, any(even_sets)?];
        even_sets.sort_by_key(|set| set.class);
        let odd_set = any(odd_sets)?;
        let (columns, others) =
            (even_sets[0].lines.with(odd_set.lines), |lines: Lines| Lines(!lines.0 % (1 << n)));
        let is_counted = has_room(n, black, columns) && has_room(n, others(black), others(columns));
        is_counted.then_some((lead, odd, even_sets, odd_set))
    };
    let (lead, odd, even_sets, odd_set) = (0..100).find_map(|_| draw())?;
    let even_sets = &even_sets[..if even_sets[0] == even_sets[1] { 1 } else { 2 }];

    let piece = Piece { n, leads: &[lead], odd_rows: &[odd], columns: [even_sets, &[odd_set]] };
    let (total, _) = plain::count_piece(piece);
    on_every_backend!(check_piece(piece, &PLANS[1..], total));
    Some(total)
}

#[test]
fn cells_of_large_boards_have_what_backtracking_finds() {
    check_boards(sized(18, 20)..=sized(18, 24));
}

#[test]
#[ignore = "takes minutes"]
fn cells_of_the_largest_boards_have_what_backtracking_finds() {
    check_boards(25..=MAX_N);
}

fn check_boards(sizes: RangeInclusive<usize>) {
    for n in sizes {
        let check = |odd| {
            check_family(
                &Family::new(n, odd),
                &mut fastrand::Rng::with_seed((100 * n + odd) as u64),
            )
        };
        let totals: Vec<_> = (0..=n / 2).into_par_iter().filter_map(check).collect();
        assert!(totals.len() >= 3 && totals.iter().any(|&total| total > 0), "N = {n}: {totals:?}");
    }
}

/// Tests each piece against `plain` on every back end, and their sum against the published total.
fn check_board(n: usize, pieces: &Pieces, plans: &[Plan]) {
    let mut total = 0;
    for piece in (0..pieces.len()).map(|number| pieces.get(number)) {
        let (expected, _) = plain::count_piece(piece);
        on_every_backend!(check_piece(piece, plans, expected));
        total += expected;
    }
    assert_eq!(total, published_total(n), "N = {n}");
}

#[test]
fn every_shape_and_each_join_give_what_plain_does() {
    let mut shapes: Vec<_> = (1..=MAX_N).map(Shape::of).collect();
    shapes.sort();
    shapes.dedup();
    assert_eq!(shapes.len(), 4);
    for (n, &shape) in (1..=sized(4, 13)).flat_map(|n| shapes.iter().map(move |shape| (n, shape))) {
        check_board(n, &Pieces::with_shape(n, shape), &PLANS);
    }
}

#[test]
fn small_tiles_and_trees_in_parts_give_what_plain_does() {
    let [dense, sparse] =
        [JoinKind::Dense, JoinKind::Sparse].map(|join| Plan::Tiles { join, sets: 6 });
    let plans = [dense, sparse, Plan::Words(Trees { leaf_sizes: [0; 2], most_bytes: 1 })];
    for n in [sized(7, 11), sized(8, 14)] {
        check_board(n, &Pieces::new(n), &plans);
    }
}

#[test]
fn every_solution_has_room() {
    for n in 1..=sized(8, 11) {
        for (queens, colour) in
            all_solutions(n).iter().flat_map(|queens| [(queens, 0), (queens, 1)])
        {
            let own = || queens.iter().filter(|(row, column)| (row + column) % 2 == colour);
            let rows = Lines(own().map(|(row, _)| 1 << row).sum());
            let columns = Lines(own().map(|(_, column)| 1 << column).sum());
            assert!(has_room(n, rows, columns), "{queens:?}");
        }
    }
}
