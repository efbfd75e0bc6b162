//! The probes of a dense join, and those of them that a block lets through.

use std::ops::Range;

use super::MAX_DENSE_ROWS;
use crate::counting::quarters::{ByColumns, Central, Listing, Placement};
use crate::counting::vector::Simd;

/// A placement's first four pairs of slots, so that a vector can move several.
pub type Probe = u32;
/// Slots that no quarter has, and so a probe that fits nothing.
const NOWHERE: Probe = Probe::MAX;

/// How many probes are counted at once. With four layers, that makes sixteen bits in each lane.
pub const STEP: usize = 4;
/// How many vectors of probes are filtered at once.
const UNROLLED: usize = 2;

pub struct Probes {
    all: ByColumns<Probe>,
    /// In the same places, if they are to be filtered.
    diagonals: Vec<Central>,
}

/// Room for the probes that pass a filter.
#[derive(Default)]
pub struct Passed {
    probes: Vec<Probe>,
    bounds: Vec<usize>,
}

impl Probes {
    pub fn new<S: Simd>(listing: &Listing, are_filtered: bool) -> Self {
        assert!(listing.quarter.rows.len() <= MAX_DENSE_ROWS);
        let probe = |placement: Placement| {
            Probe::from_le_bytes(*placement.queens.slot_pairs().first_chunk().unwrap())
        };
        if !are_filtered {
            return Self { all: listing.by_columns(probe, NOWHERE, STEP), diagonals: Vec::new() };
        }
        let central = |placement: Placement| listing.quarter.central(placement.key);
        Self {
            all: listing.by_columns(probe, NOWHERE, UNROLLED * S::WORDS),
            diagonals: listing.by_columns(central, Central::MAX, UNROLLED * S::WORDS).items,
        }
    }

    /// The probes of some sets of columns that are on none of the `shared` diagonals, and where
    /// each set's begin and end. Each has a multiple of [`STEP`].
    pub fn avoiding<'a, S: Simd>(
        &'a self,
        simd: S,
        shared: Central,
        sets: Range<usize>,
        passed: &'a mut Passed,
    ) -> (&'a [Probe], &'a [usize]) {
        let (all, bounds) = (&self.all.items[..], &self.all.bounds[sets.start..=sets.end]);
        if shared == 0 {
            return (all, bounds);
        }
        let most = bounds[sets.len()] - bounds[0] + S::WORDS;
        passed.probes.resize(most.max(passed.probes.len()), NOWHERE);
        passed.bounds.resize(bounds.len(), 0);

        let (diagonals, room, ends) =
            (&self.diagonals[..], &mut passed.probes[..], &mut passed.bounds[1..]);
        simd.run(
            #[inline(always)]
            move || {
                let (step, mut count) = (UNROLLED * S::WORDS, 0);
                for (set, end) in bounds.windows(2).zip(ends) {
                    let diagonals = diagonals[set[0]..set[1]].chunks_exact(step);
                    for (diagonals, probes) in diagonals.zip(all[set[0]..set[1]].chunks_exact(step))
                    {
                        let (room, mut used) = (&mut room[count..count + step], 0);
                        for at in (0..step).step_by(S::WORDS) {
                            let attacks = simd.and(simd.load(&diagonals[at..]), simd.splat(shared));
                            let (kept, len) =
                                simd.compress(simd.load(&probes[at..]), simd.is_zero(attacks));
                            simd.store(kept, &mut room[used..]);
                            used += len;
                        }
                        count += used;
                    }
                    simd.store(simd.splat(NOWHERE), &mut room[count..]);
                    count = count.next_multiple_of(STEP);
                    *end = count;
                }
            },
        );
        (&passed.probes, &passed.bounds)
    }
}
