//! Tests both joins against a double loop.

use fastrand::Rng;

use super::*;
use crate::counter::counting::quarters::MAX_ROW_PAIRS;
use crate::counter::counting::quarters::tests::Spec;
use crate::counter::definition::board::MAX_N;
use crate::counter::definition::board::Parity::{Even, Odd};
use crate::counter::testing::{on_every_backend, sized};

/// Around a vector's words, its lanes, and a block, on each back end.
const LENGTHS: [usize; 20] =
    [1, 3, 5, 15, 17, 129, 0, 4, 16, 127, 128, 255, 256, 257, 511, 512, 513, 1024, 1025, 2500];
/// An index needs all the copies of a placement to fit in a block.
const MAX_COPIES: usize = 80;

/// Queens anywhere, often repeated. Crowding them into a few slots makes many pairs fit.
fn any_listing(random: &mut Rng, spec: &Spec, column_sets: usize) -> Listing {
    let (quarter, len) = (spec.quarter(), LENGTHS[random.usize(..sized(6, LENGTHS.len()))]);
    let spread = random.usize(1..=quarter.width);
    let first = if random.bool() { quarter.width - spread } else { 0 };
    let mut slots = || spec.rows.iter().map(|_| first + random.usize(..spread)).collect();
    let mut all: Vec<Vec<_>> = (0..len).map(|_| slots()).collect();
    all.sort();
    let capped = all.chunk_by(|a, b| a == b).flat_map(|copies| copies.iter().take(MAX_COPIES));
    let place = |slots: &Vec<_>| spec.placement(slots, random.u16(..column_sets as u16));
    Listing { quarter, placements: capped.map(place).collect(), column_sets }
}

fn check_joins<S: Simd>(simd: S, leads: &[Listing], probes: &Listing) {
    let sets = probes.column_sets;
    let axes = Axes {
        leads: leads.len(),
        outer: sets,
        inner: sets,
        inner_columns: probes.quarter.columns,
    };
    let mut expected = vec![0; leads.len() * sets * sets];
    for (list, cells) in leads.iter().zip(expected.chunks_mut(sets * sets)) {
        for a in &list.placements {
            for b in probes.placements.iter().filter(|b| a.key & b.key == 0) {
                cells[a.queens.column_set() * sets + b.queens.column_set()] += 1;
            }
        }
    }
    // Weights that differ for every cell, and fill all 32 bits.
    let weights: Vec<_> =
        (1..=expected.len() as u32).map(|cell| cell.wrapping_mul(0x9e37_79b9)).collect();
    let sum: u128 =
        weights.iter().zip(&expected).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();
    assert_eq!(Sparse::new(simd, leads, axes).sum_over_pairs(probes, &weights), sum);
    if probes.quarter.rows.len() <= dense::MAX_DENSE_ROWS {
        let (dense, mut cells) = (Dense::new(simd, leads.iter().cloned(), axes), Cells::new(axes));
        cells.values.fill(u32::MAX);
        dense.count_pairs(probes, &mut cells);
        assert!(cells.values == expected);
        assert_eq!(dense.sum_over_pairs(probes, &weights), sum);
    }
}

#[test]
fn both_joins_count_what_a_double_loop_does() {
    let random = &mut Rng::with_seed(12952);
    for round in 0..sized(4, 64) {
        let (n, columns) =
            ([MAX_N, random.usize(2..MAX_N)][round % 2], [Even, Odd][random.usize(..2)]);
        let sets = [1, 2, 7, 127, 128, 129, 257, 513][random.usize(..sized(3, 8))];
        let [own, probing] = [(); 2]
            .map(|()| [4, 2 * MAX_ROW_PAIRS][random.usize(..2)])
            .map(|most| random.usize(..=most));
        let mut listing = |rows, columns, len| {
            let spec = Spec::any(random, n, rows, columns, len);
            any_listing(random, &spec, sets)
        };
        let leads: Vec<_> = (0..=round % 3).map(|_| listing(Even, columns, own)).collect();
        let probes = listing(Odd, columns.other(), probing);
        on_every_backend!(check_joins(&leads, &probes));
    }
}

/// Counters overflow many times over, and the queue of hits fills.
#[test]
fn every_pair_may_fit() {
    let listing = |rows, columns, slots: [usize; 3]| {
        let spec = Spec { n: 28, rows, columns };
        let copies = |slot| vec![spec.placement(&[slot], 0); sized(20, MAX_COPIES)];
        Listing { quarter: spec.quarter(), placements: slots.map(copies).concat(), column_sets: 1 }
    };
    let (lead, probes) = (listing(vec![14], Even, [0, 1, 2]), listing(vec![13], Odd, [11, 12, 13]));
    on_every_backend!(check_joins(&vec![lead.clone(); 3], &probes));
}
