//! Tests both joins against a double loop.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::counter::counting::quarters::tests::{Spec, parity, size};
use crate::counter::counting::quarters::{Listing, MAX_ROW_PAIRS, Placement};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::Parity;
use crate::counter::testing::{on_every_backend, seeded, sized};

/// Around a vector's words, its lanes, and a block, on each back end.
const LENGTHS: &[usize] = &[
    0, 0, 1, 3, 4, 5, 15, 16, 17, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1023, 1024, 1025,
    2500,
];
/// An index needs all the copies of a placement to fit in a block.
const MAX_COPIES: usize = 80;

#[derive(Clone, Debug)]
struct List {
    spec: Spec,
    placements: Vec<Placement>,
}

impl List {
    fn listing(&self, column_sets: usize) -> Listing {
        Listing { quarter: self.spec.quarter(), placements: self.placements.clone(), column_sets }
    }
}

#[derive(Clone, Debug)]
struct Example {
    leads: Vec<List>,
    probes: List,
    column_sets: usize,
}

/// Queens anywhere, often repeated. Crowding them into a few slots makes many pairs fit.
fn list(spec: Spec, column_sets: usize) -> impl Strategy<Value = List> {
    let width = spec.quarter().width;
    (select(LENGTHS), 1..=width, any::<bool>()).prop_perturb(
        move |(len, spread, at_end), mut rng| {
            let first = if at_end { width - spread } else { 0 };
            let mut slots =
                || spec.rows.iter().map(|_| first + rng.next_u32() as usize % spread).collect();
            let mut all: Vec<Vec<_>> = (0..len).map(|_| slots()).collect();
            all.sort();
            let capped =
                all.chunk_by(|a, b| a == b).flat_map(|copies| copies.iter().take(MAX_COPIES));
            let place = |slots: &Vec<_>| {
                spec.placement(slots, (rng.next_u32() as usize % column_sets) as u16)
            };
            List { placements: capped.map(place).collect(), spec: spec.clone() }
        },
    )
}

fn join() -> impl Strategy<Value = Example> {
    let rows = || prop_oneof![0..=4_usize, 0..=2 * MAX_ROW_PAIRS];
    let column_sets = select(&[1, 2, 7, 127, 128, 129, 257, 513][..]);
    (size(), parity(), rows(), rows(), column_sets).prop_flat_map(
        |(n, columns, own, probing, column_sets)| {
            let other = columns.other();
            let list = move |spec| list(spec, column_sets);
            let leads = vec(Spec::any(n, Parity::Even, columns, own).prop_flat_map(list), 1..=3);
            let probes = Spec::any(n, Parity::Odd, other, probing).prop_flat_map(list);
            (leads, probes).prop_map(move |(leads, probes)| Example { leads, probes, column_sets })
        },
    )
}

impl Example {
    fn axes(&self) -> Axes {
        Axes {
            leads: self.leads.len(),
            outer: self.column_sets,
            inner: self.column_sets,
            inner_columns: self.probes.spec.columns,
        }
    }

    fn double_loop(&self) -> Vec<u32> {
        let sets = self.column_sets;
        let mut cells = vec![0; self.leads.len() * sets * sets];
        for (lead, list) in self.leads.iter().enumerate() {
            for a in &list.placements {
                for b in self.probes.placements.iter().filter(|b| a.key & b.key == 0) {
                    cells[(lead * sets + a.queens.column_set()) * sets + b.queens.column_set()] +=
                        1;
                }
            }
        }
        cells
    }
}

fn check_joins<S: Simd>(simd: S, join: &Example, expected: &[u32]) {
    let listing = |list: &List| list.listing(join.column_sets);
    let leads = || join.leads.iter().map(listing).collect::<Vec<_>>();
    let probes = join.probes.listing(join.column_sets);
    // Weights that differ for every cell, and fill all 32 bits.
    let weights: Vec<_> =
        (1..=expected.len() as u32).map(|cell| cell.wrapping_mul(0x9e37_79b9)).collect();
    let products = weights.iter().zip(expected).map(|(&a, &b)| u128::from(a) * u128::from(b));
    let sum: u128 = products.sum();
    let plan =
        Plan { keys_per_index: 2000, probes_at_once: 1100, ..Plan::with_join(JoinKind::Sparse) };
    let sparse =
        |plan| Sparse::new(simd, leads(), join.axes(), plan).sum_over_pairs(&probes, &weights);
    assert_eq!(sparse(plan), sum);
    if probes.quarter.rows.len() > dense::MAX_DENSE_ROWS {
        return;
    }
    assert_eq!(sparse(Plan { adds_runs: true, ..plan }), sum);
    for min_depth_to_share in [0, usize::MAX] {
        let dense = Dense::new(simd, leads().into_iter(), join.axes(), min_depth_to_share);
        let mut cells = Cells::new(join.axes());
        cells.values.fill(u32::MAX);
        dense.count_pairs(&probes, &mut cells);
        assert!(cells.values == expected);
        assert_eq!(dense.sum_over_pairs(&probes, &weights), sum);
    }
}

proptest! {
    #![proptest_config(seeded(sized(3, 56) as u32))]

    #[test]
    fn both_joins_count_what_a_double_loop_does(join in join()) {
        let expected = join.double_loop();
        on_every_backend!(check_joins(&join, &expected));
    }
}

/// Counters overflow many times over, and the queue of hits fills.
#[test]
fn every_pair_may_fit() {
    let list = |rows, columns, slots: [usize; 3]| {
        let spec = Spec { n: 28, rows, columns };
        let copies = |slot| vec![spec.placement(&[slot], 0); MAX_COPIES];
        List { placements: slots.map(copies).concat(), spec }
    };
    let join = Example {
        leads: vec![list(vec![14], Parity::Even, [0, 1, 2]); 3],
        probes: list(vec![13], Parity::Odd, [11, 12, 13]),
        column_sets: 1,
    };
    let all = (3 * MAX_COPIES as u32).pow(2);
    on_every_backend!(check_joins(&join, &[all; 3]));
}

/// The probes are long enough to be added up in runs, and every run fills its counters.
#[test]
fn every_probe_of_a_run_may_fit() {
    let list = |rows: Vec<usize>, columns, slot| {
        let (slots, spec) = (vec![slot; rows.len()], Spec { n: 30, rows, columns });
        List { placements: vec![spec.placement(&slots, 0); MAX_COPIES], spec }
    };
    let join = Example {
        leads: vec![list(vec![8], Parity::Even, 0); 3],
        probes: list((1..16).step_by(2).collect(), Parity::Odd, 14),
        column_sets: 1,
    };
    on_every_backend!(check_joins(&join, &[(MAX_COPIES as u32).pow(2); 3]));
}
