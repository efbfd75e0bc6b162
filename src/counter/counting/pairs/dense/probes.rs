//! The probes of a dense join, and the filter that drops those on some diagonals.

use std::ops::Range;

use super::MAX_DENSE_ROWS;
use crate::counter::counting::quarters::{ByColumns, Central, Listing, Placement};
use crate::counter::counting::vector::Simd;

/// A placement's first four pairs of slots, so that a vector can move several.
pub type Probe = u32;
/// Slots that no quarter has, and so a probe that fits nothing. As diagonals, it passes no filter.
const NOWHERE: u32 = u32::MAX;

/// How many probes are counted at once. With four layers, that makes sixteen bits in each lane.
pub const STEP: usize = 4;
/// How many vectors of probes are filtered at once.
const UNROLLED: usize = 2;

/// Probes, grouped by their set of columns. Each set is padded to a multiple of [`STEP`], or to a whole step
/// of the filter if the diagonals are there.
#[derive(Clone, Copy)]
pub struct Probes<'a> {
    pub list: &'a [Probe],
    /// Where each set begins, and then where the last one ends.
    pub bounds: &'a [usize],
    /// In the same places as `list`.
    diagonals: &'a [Central],
}

/// Holds what [`Probes`] points to. It never shrinks, so it can be filled again at no cost.
#[derive(Default)]
pub struct Buffer {
    list: Vec<Probe>,
    bounds: Vec<usize>,
    diagonals: Vec<Central>,
}

impl Buffer {
    pub fn new<S: Simd>(listing: &Listing, will_be_filtered: bool) -> Self {
        assert!(listing.quarter.rows.len() <= MAX_DENSE_ROWS);
        let probe = |placement: Placement| {
            Probe::from_ne_bytes(*placement.queens.slot_pairs().first_chunk().unwrap())
        };
        let central = |placement: Placement| listing.quarter.central(placement.key);
        let unit = if will_be_filtered { UNROLLED * S::WORDS } else { STEP };
        let ByColumns { items: list, bounds } = listing.by_columns(probe, NOWHERE, unit);
        let diagonals = will_be_filtered.then(|| listing.by_columns(central, NOWHERE, unit).items);
        Self { list, bounds, diagonals: diagonals.unwrap_or_default() }
    }

    /// The probes of some sets of columns.
    pub fn sets(&self, sets: Range<usize>) -> Probes<'_> {
        Probes {
            list: &self.list,
            bounds: &self.bounds[sets.start..=sets.end],
            diagonals: &self.diagonals,
        }
    }
}

impl Probes<'_> {
    /// Copies to `buffer` the probes that are on none of the `avoided` diagonals. They can be filtered again
    /// only if their own diagonals are copied too.
    pub fn avoiding<'b, S: Simd, const COPIES_DIAGONALS: bool>(
        self,
        simd: S,
        avoided: Central,
        buffer: &'b mut Buffer,
    ) -> Probes<'b> {
        let sets = self.bounds.len() - 1;
        let room =
            (self.bounds[sets] - self.bounds[0] + UNROLLED * S::WORDS).max(buffer.list.len());
        buffer.list.resize(room, NOWHERE);
        buffer.diagonals.resize(if COPIES_DIAGONALS { room } else { 0 }, NOWHERE);
        buffer.bounds.resize(sets + 1, 0);

        let (list, diagonals, ends) =
            (&mut buffer.list[..], &mut buffer.diagonals[..], &mut buffer.bounds[1..]);
        simd.run(
            #[inline(always)]
            move || {
                // Declared in here, where the compiler can see that it is a constant.
                let (step, mut len) = (UNROLLED * S::WORDS, 0);
                for (set, end) in self.bounds.windows(2).zip(ends) {
                    let old_diagonals = self.diagonals[set[0]..set[1]].chunks_exact(step);
                    for (old_diagonals, old_list) in
                        old_diagonals.zip(self.list[set[0]..set[1]].chunks_exact(step))
                    {
                        if COPIES_DIAGONALS {
                            copy_avoiding(
                                simd,
                                avoided,
                                old_diagonals,
                                old_diagonals,
                                &mut diagonals[len..len + step],
                            );
                        }
                        len += copy_avoiding(
                            simd,
                            avoided,
                            old_diagonals,
                            old_list,
                            &mut list[len..len + step],
                        );
                    }
                    // `fill` would call `memset`, which is slow for so few words.
                    for at in (0..UNROLLED).map(|vector| len + vector * S::WORDS) {
                        simd.store(simd.splat(NOWHERE), &mut list[at..]);
                        if COPIES_DIAGONALS {
                            simd.store(simd.splat(NOWHERE), &mut diagonals[at..]);
                        }
                    }
                    len = len.next_multiple_of(if COPIES_DIAGONALS { step } else { STEP });
                    *end = len;
                }
            },
        );
        buffer.sets(0..sets)
    }
}

/// One step of the filter. Copies each word of `from` whose `diagonals` avoid those given, and counts them.
#[inline(always)]
fn copy_avoiding<S: Simd>(
    simd: S,
    avoided: Central,
    diagonals: &[Central],
    from: &[u32],
    to: &mut [u32],
) -> usize {
    let mut copied = 0;
    for at in (0..UNROLLED).map(|vector| vector * S::WORDS) {
        let attacks = simd.and(simd.load(&diagonals[at..]), simd.splat(avoided));
        let (kept, len) = simd.compress(simd.load(&from[at..]), simd.is_zero(attacks));
        simd.store(kept, &mut to[copied..]);
        copied += len;
    }
    copied
}
