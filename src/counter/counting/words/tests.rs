//! Tests both halves of the word join against a double loop.

use fastrand::Rng;

use super::keys::BATCH;
use super::tree::Grower;
use super::{first, second};
use crate::counter::counting::lister::Lister;
use crate::counter::counting::quarters::Key;
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::{Colour, Lines, MAX_N, Parity::Odd};
use crate::counter::definition::symmetry::ClassedLines;
use crate::counter::testing::{on_every_backend, sized};

/// The tree has `sets` both as its rows and as its columns. Raises `greatest` to the greatest cell.
fn check<S: Simd>(
    simd: S,
    sets: &[ClassedLines],
    leaf_size: usize,
    keys: &[&[Key]],
    greatest: &mut u32,
) {
    let lister = Lister::new(simd, MAX_N, Colour::Black, Odd, sets);
    let mut expected = vec![0; sets.len().pow(2) * BATCH];
    for (&rows, cells) in sets.iter().zip(expected.chunks_mut(sets.len() * BATCH)) {
        for placement in lister.list(rows).placements {
            for (cell, keys) in cells[placement.queens.column_set() * BATCH..].iter_mut().zip(keys)
            {
                *cell += keys.iter().filter(|&key| key & placement.key == 0).count() as u32;
            }
        }
    }
    let quarters = sets.iter().map(|&rows| lister.quarter(rows)).collect();
    let grower = Grower { lister: &lister, quarters, leaf_size };
    let tree: Vec<_> = grower.stems().iter().filter_map(|stem| grower.grow(stem)).collect();
    assert!(first::count_pairs(simd, &tree, sets.len().pow(2), keys) == expected);
    // These differ for every cell, and fill all 32 bits.
    let cells: Vec<_> =
        (1..=expected.len() as u32).map(|cell| cell.wrapping_mul(0x9e37_79b9)).collect();
    let products = cells.iter().zip(&expected).map(|(&a, &b)| u128::from(a) * u128::from(b));
    assert_eq!(second::sum_over_pairs(simd, &tree, keys, &cells), products.sum::<u128>());
    *greatest = expected.into_iter().fold(*greatest, u32::max);
}

#[test]
fn any_tree_and_any_keys_count_what_a_double_loop_does() {
    let (mut random, mut greatest) = (Rng::with_seed(12952), 0);
    for round in 0..sized(5, 64) {
        let queens = round % 8;
        let all: Vec<_> =
            Lines::all(MAX_N, Odd).subsets(queens).map(ClassedLines::unweighted).collect();
        let sets = random.choose_multiple(all, 1 + round % sized(2, 5));
        let (leaf_size, batch) =
            ([0, 40, usize::MAX][round % 3], [BATCH, 1, 9, 33, 0][round / 2 % 5]);
        let mut keys = || {
            let len = *random.choice(&[0, 0, 0, 1, 15, 16, 17, sized(2, 150)]).unwrap();
            let mut key =
                || (0..8).fold(0, |key, i| key | 1 << (i % 2 * 32 + random.usize(..MAX_N)));
            (0..len).map(|_| key()).collect()
        };
        let keys: Vec<Vec<Key>> = (0..batch).map(|_| keys()).collect();
        let keys: Vec<_> = keys.iter().map(Vec::as_slice).collect();
        on_every_backend!(check(&sets, leaf_size, &keys, &mut greatest));
    }
    assert!(greatest > sized(5, 30) as u32);
}

#[test]
fn a_cell_may_pass_15_bits_and_16() {
    let sets = [ClassedLines::unweighted(Lines(1 << 1 | 1 << 3 | 1 << 11 | 1 << 25))];
    let mut one = 0;
    on_every_backend!(check(&sets, usize::MAX, &[&[0]], &mut one));
    for least in [1 << 15, 1 << 16] {
        let (keys, mut greatest) = (vec![0; (least / one + 1) as usize], 0);
        on_every_backend!(check(&sets, usize::MAX, &[&keys], &mut greatest));
        assert!(greatest > least);
    }
}
