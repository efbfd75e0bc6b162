//! Splits a piece into parts, so that the sparse join of each fits in memory.
//!
//! The best split is by the square of a key's first queen. Each part is then a whole branch of the join's
//! tree, so no probe meets more blocks than before. But each part needs the other colour's count of every
//! cell. Where that count is costly, the split is by sets of columns. Every part then has a shallower
//! tree of its own, and two such parts take 1.5 times as long as one.

use super::lister::Lister;
use super::narrow::Narrowed;
use super::plan::{JoinKind, Plan};
use super::quarters::{MAX_WIDTH, Slots};
use super::vector::Simd;
use crate::counter::definition::board::Parity::Even;
use crate::counter::definition::symmetry::ClassedLines;

/// Some placements of the colour with more queens, in its even rows.
pub struct Part {
    pub outer: Vec<ClassedLines>,
    pub first_slots: Slots,
}

/// Parts that hold each of those placements once.
pub fn split<S: Simd>(simd: S, piece: &Narrowed, plan: Plan) -> Vec<Part> {
    let every =
        |step, first| piece.outer[first..].iter().copied().step_by(step).collect::<Vec<_>>();
    let by_slot = match plan.join {
        JoinKind::Dense => [0; MAX_WIDTH],
        JoinKind::Sparse => {
            const SAMPLE_STEP: usize = 41;
            estimate_keys(simd, piece, &every(SAMPLE_STEP, 0))
        }
    };
    let all_keys = by_slot.iter().sum();
    let groups = if plan.splits_by_square && all_keys > plan.max_sparse_keys {
        group_slots(by_slot, plan.max_sparse_keys)
    } else {
        vec![(Slots::MAX, all_keys)]
    };
    let by_columns = |(first_slots, keys): (Slots, usize)| {
        let parts = keys.div_ceil(plan.max_sparse_keys).clamp(1, piece.outer.len());
        (0..parts).map(move |first| Part { outer: every(parts, first), first_slots })
    };
    groups.into_iter().flat_map(by_columns).collect()
}

/// About how many keys have their first queen in each slot, judging by a `sample` of the outer sets.
fn estimate_keys<S: Simd>(
    simd: S,
    piece: &Narrowed,
    sample: &[ClassedLines],
) -> [usize; MAX_WIDTH] {
    let listing = Lister::new(simd, piece.n, piece.more, Even, sample).list(piece.leads[0]);
    let mut sampled = [0; MAX_WIDTH];
    // With no rows there is no first queen, and nothing to split.
    for placement in listing.placements.iter().filter(|_| !listing.quarter.rows.is_empty()) {
        sampled[listing.quarter.slot(placement.queens, 0)] += 1;
    }
    sampled.map(|keys| keys * piece.leads.len() * piece.outer.len() / sample.len())
}

/// Puts every slot into a group, and gives each group's keys. Only a lone slot has more than `most`.
fn group_slots(by_slot: [usize; MAX_WIDTH], most: usize) -> Vec<(Slots, usize)> {
    let mut groups: Vec<(Slots, usize)> = Vec::new();
    for (slot, keys) in by_slot.into_iter().enumerate() {
        match groups.iter_mut().find(|(_, held)| held + keys <= most) {
            Some((slots, held)) => (*slots, *held) = (*slots | 1 << slot, *held + keys),
            None => groups.push((1 << slot, keys)),
        }
    }
    groups
}
