//! Counts a piece with the word join, one batch of even columns at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::keys::BATCH;
use super::tree::{Branch, Grower, Stem};
use super::{first, second};
use crate::counter::counting::clock::{self, Clock};
use crate::counter::counting::lister::Lister;
use crate::counter::counting::narrow::Narrowed;
use crate::counter::counting::plan::Trees;
use crate::counter::counting::quarters::{ByColumns, Key};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::Colour;
use crate::counter::definition::board::Parity::{Even, Odd};
use crate::counter::definition::symmetry::ClassedLines;

/// The weighted number of solutions in `piece`.
pub fn count<S: Simd>(simd: S, piece: &Narrowed, trees: Trees, clock: &Clock) -> u128 {
    let colours = [piece.fewer, piece.more];
    let listers = clock.time(|| {
        colours.map(|colour| {
            Lister::new(simd, piece.n, colour, colour.columns(Odd), piece.columns(Odd))
        })
    });
    let [fewer, more] = [0, 1].map(|turn| {
        let (lister, rows) = (&listers[turn], piece.rows(colours[turn].columns(Odd)));
        Grower {
            lister,
            quarters: rows.iter().map(|&rows| lister.quarter(rows)).collect(),
            leaf_size: trees.leaf_sizes[turn],
        }
    });
    let first_tree = grow(&fewer, &mut fewer.stems(), usize::MAX, clock);
    let (mut stems, mut total) = (more.stems(), 0);
    // Only a crowded colour's tree outgrows the memory, and then the other colour is quick to count again.
    while !stems.is_empty() {
        let second_tree = grow(&more, &mut stems, trees.most_bytes, clock);
        let count = |batch: &[ClassedLines]| {
            clock.time(|| count_batch(simd, piece, [&first_tree, &second_tree], batch))
        };
        total += clock::shared_sum(piece.columns(Even), BATCH, &count);
    }
    total
}

/// Takes some of `stems` and grows their branches, until those have `most_bytes`. Idle threads grow some.
fn grow<S: Simd>(
    grower: &Grower<S>,
    stems: &mut Vec<Stem>,
    most_bytes: usize,
    clock: &Clock,
) -> Vec<Branch> {
    let bytes = AtomicUsize::new(0);
    let grow = |stem: &Stem| {
        (bytes.load(Relaxed) < most_bytes).then(|| {
            let branch = clock.time(|| grower.grow(stem));
            bytes.fetch_add(branch.as_ref().map_or(0, Branch::size), Relaxed);
            branch
        })
    };
    let grown: Vec<_> = stems.par_iter().with_max_len(1).map(grow).collect();
    let mut are_left = grown.iter().map(Option::is_none);
    stems.retain(|_| are_left.next() == Some(true));
    grown.into_iter().flatten().flatten().collect()
}

/// Σ fewer × weight × more, over the cells that have one of these sets of even columns.
fn count_batch<S: Simd>(
    simd: S,
    piece: &Narrowed,
    trees: [&[Branch]; 2],
    batch: &[ClassedLines],
) -> u128 {
    // The keys of each colour have the sets of rows that the tree of the other has.
    let key_rows = |colour: Colour| piece.rows(colour.columns(Even));
    let keys = |colour: Colour| {
        let lister = Lister::new(simd, piece.n, colour, colour.columns(Even), batch);
        key_rows(colour).iter().map(move |&rows| -> ByColumns<Key> {
            lister.list(rows).by_columns(|placement| placement.key, 0, 1)
        })
    };
    let (first_rows, second_rows, odd_sets) =
        (key_rows(piece.fewer), key_rows(piece.more), piece.columns(Odd));

    // For each of the second colour's sets of keys, a cell for each line of its tree and each even set.
    let mut cells =
        vec![Vec::with_capacity(first_rows.len() * odd_sets.len() * BATCH); second_rows.len()];
    for (&own_rows, keys) in first_rows.iter().zip(keys(piece.fewer)) {
        let lines = second_rows.len() * odd_sets.len();
        let mut counts =
            first::count_pairs(simd, trees[0], lines, &keys.iter().collect::<Vec<_>>());
        for ((&other_rows, counts), cells) in
            second_rows.iter().zip(counts.chunks_exact_mut(odd_sets.len() * BATCH)).zip(&mut cells)
        {
            let (lead, odd_rows) = if piece.fewer == Colour::Black {
                (own_rows, other_rows)
            } else {
                (other_rows, own_rows)
            };
            weigh(simd, counts, lead, odd_rows, odd_sets, batch);
            cells.extend_from_slice(counts);
        }
    }
    let sum = |(cells, keys): (&Vec<u32>, ByColumns<Key>)| {
        second::sum_over_pairs(simd, trees[1], &keys.iter().collect::<Vec<_>>(), cells)
    };
    cells.iter().zip(keys(piece.more)).map(sum).sum()
}

fn weigh<S: Simd>(
    simd: S,
    counts: &mut [u32],
    lead: ClassedLines,
    odd_rows: ClassedLines,
    odd_sets: &[ClassedLines],
    batch: &[ClassedLines],
) {
    simd.run(
        #[inline(always)]
        move || {
            for (counts, &odd_set) in counts.chunks_exact_mut(BATCH).zip(odd_sets) {
                for (count, &even_set) in counts.iter_mut().zip(batch) {
                    *count *= lead.weight(odd_rows, even_set, odd_set);
                }
            }
        },
    );
}
