//! Tests whole pieces against the `plain` back end, and their sums against the published totals.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::cells::{Axes, Cells};
use super::clock::Clock;
use super::lister::Lister;
use super::pairs::Join;
use super::plan::{JoinKind, Plan};
use super::room::has_room;
use super::sum::count_piece;
use super::vector::{Portable, Simd};
use crate::counter::definition::board::Parity::{Even, Odd};
use crate::counter::definition::board::{Colour, Lines, MAX_N};
use crate::counter::definition::pieces::{Piece, Pieces, Shape};
use crate::counter::definition::symmetry::{ClassedLines, Family};
use crate::counter::plain;
use crate::counter::testing::{all_solutions, on_every_backend, published_total, sized};

const KINDS: [JoinKind; 2] = [JoinKind::Dense, JoinKind::Sparse];

/// One colour's placements in the cell where black has these rows and columns.
fn backtrack(n: usize, colour: Colour, black_rows: u32, black_columns: u32) -> u128 {
    let own = |black: u32| Lines(if colour == Colour::Black { black } else { !black % (1 << n) });
    plain::placements(n, colour, own(black_rows), own(black_columns))
        .into_iter()
        .sum::<u64>()
        .into()
}

/// Checks each colour alone too, since a product hides one factor if the other is 0.
fn check_cells<S: Simd>(simd: S, piece: Piece, by_colour: [&[u128]; 2], total: u128) {
    let Piece { n, columns, .. } = piece;
    if total > 0 {
        assert_eq!(
            count_piece(simd, piece, Plan::quickest(simd, piece), &Clock::default()),
            total,
            "{piece:?}"
        );
    }
    for (colour, counts) in [Colour::Black, Colour::White].into_iter().zip(by_colour) {
        let [outer, inner] = [Even, Odd].map(|rows| columns[colour.columns(rows) as usize]);
        let axes = Axes {
            leads: 1,
            outer: outer.len(),
            inner: inner.len(),
            inner_columns: colour.columns(Odd),
        };
        let listings = || Lister::new(simd, n, colour, Even, outer).list_each(piece.leads);
        let probes = Lister::new(simd, n, colour, Odd, inner).list(piece.odd_rows[0]);
        // Each cell's count gets bits of its own in the sum.
        let (mut cells, mut expected) = (Cells::new(axes), 0);
        for (set, count) in counts.iter().enumerate() {
            cells.values[axes.place(0, Even, set) as usize] = 1 << (31 * set);
            expected += count << (31 * set);
        }
        // No board gives the dense join more queens.
        let takes_it = |kind: &JoinKind| {
            matches!(kind, JoinKind::Sparse) || piece.queens(colour) <= MAX_N / 2 + 1
        };
        for kind in KINDS.into_iter().filter(takes_it) {
            let plan = Plan { min_depth_to_share: 0, ..Plan::with_join(kind) };
            let join = Join::new(simd, plan, listings(), axes);
            assert_eq!(
                join.sum_over_pairs(&probes, &cells),
                expected,
                "{kind:?}, {colour:?}, {piece:?}"
            );
        }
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

    let [black, white] = [Colour::Black, Colour::White].map(|colour| {
        let count = |even: &ClassedLines| {
            backtrack(n, colour, lead.lines.0 | odd.lines.0, even.lines.0 | odd_set.lines.0)
        };
        even_sets.iter().map(count).collect::<Vec<_>>()
    });
    let piece = Piece { n, leads: &[lead], odd_rows: &[odd], columns: [even_sets, &[odd_set]] };
    let (total, _) = plain::count_piece(piece);
    on_every_backend!(check_cells(piece, [&black, &white], total));
    Some(total)
}

#[test]
fn cells_of_large_boards_have_what_backtracking_finds() {
    check_boards(20..=sized(20, 24));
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
        assert!(totals.len() >= 4 && totals.iter().any(|&total| total > 0), "N = {n}: {totals:?}");
    }
}

/// Tests each piece against `plain` on every back end, and their sum against the published total.
fn check_board(n: usize, pieces: &Pieces, plans: &[Plan]) {
    fn check_piece<S: Simd>(simd: S, piece: Piece, plan: Plan, expected: u128) {
        assert_eq!(
            count_piece(simd, piece, plan, &Clock::default()),
            expected,
            "{plan:?}, {piece:?}"
        );
    }
    let mut total = 0;
    for piece in (0..pieces.len()).map(|number| pieces.get(number)) {
        let (expected, _) = plain::count_piece(piece);
        for &plan in plans {
            on_every_backend!(check_piece(piece, plan, expected));
        }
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
    for (n, &shape) in (1..=sized(6, 13)).flat_map(|n| shapes.iter().map(move |shape| (n, shape))) {
        check_board(n, &Pieces::with_shape(n, shape), &KINDS.map(Plan::with_join));
    }
}

#[test]
fn tiles_and_shared_diagonals_give_what_plain_does() {
    let plan = |join, splits_by_square| Plan {
        join,
        tile_sets: 6,
        max_sparse_keys: 40,
        splits_by_square,
        keys_per_index: 30,
        adds_runs: false,
        probes_at_once: 7,
        probes_listed_at_once: 1,
        min_depth_to_share: 0,
    };
    for n in [1, 8, sized(7, 11), sized(9, 12)] {
        let plans = [
            plan(JoinKind::Dense, false),
            plan(JoinKind::Sparse, false),
            plan(JoinKind::Sparse, true),
        ];
        check_board(n, &Pieces::new(n), &plans);
    }
}

#[test]
fn batches_hold_each_placement_once_and_in_order() {
    let family = Family::new(20, 8);
    let [_, odd_columns] = family.columns();
    let lister = Lister::new(Portable::<4>, 20, Colour::Black, Odd, odd_columns);
    let rows = family.odd_lines[0];
    let whole = lister.list(rows).placements;
    let batches: Vec<_> =
        lister.batches(rows, whole.len() / 4).map(|batch| batch.placements).collect();
    assert!((3..=5).contains(&batches.len()), "{} batches", batches.len());
    assert!(batches.concat() == whole);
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
