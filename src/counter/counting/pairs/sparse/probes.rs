//! The probes of a sparse join, and the filter that drops those which attack a branch's queen.

use super::index::Branch;
use crate::counter::counting::quarters::{Placement, Queens};
use crate::counter::counting::vector::Simd;

/// A probe is four words: the two of its queens, and then the two of its key.
pub const WHOLE: usize = 4;
/// A block needs only the first two.
pub const QUEENS: usize = 2;
const RISING: usize = 2;
const FALLING: usize = 3;

/// Placements, with a list for each of their words, so that a vector can move many at once.
pub struct Probes<S: Simd> {
    /// The last vector is padded with keys that have every rising diagonal, so they pass no filter.
    words: [Vec<S::Vector>; WHOLE],
    len: usize,
}

impl<S: Simd> Default for Probes<S> {
    fn default() -> Self {
        Self { words: Default::default(), len: 0 }
    }
}

impl<S: Simd> Probes<S> {
    pub fn new(simd: S, placements: &[Placement]) -> Self {
        let vectors = placements.len().div_ceil(S::WORDS);
        let mut words = std::array::from_fn(|_| vec![simd.splat(u32::MAX); vectors]);
        let [low, high, rising, falling] =
            words.each_mut().map(|list| bytemuck::cast_slice_mut::<_, u32>(list));
        for (at, &Placement { key, queens }) in placements.iter().enumerate() {
            [low[at], high[at]] = bytemuck::cast(queens.slot_pairs());
            [rising[at], falling[at]] = [key as u32, (key >> 32) as u32];
        }
        Self { words, len: placements.len() }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The probes' queens, `len` at a time.
    #[inline(always)]
    pub fn batches(
        &self,
        len: usize,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = Queens>> {
        let [low, high] = self.halves().map(|half| half.chunks(len));
        let queens = |(&low, &high)| Queens::from_halves(low, high);
        low.zip(high).map(move |(low, high)| low.iter().zip(high).map(queens))
    }

    #[inline(always)]
    fn halves(&self) -> [&[[u8; 4]]; QUEENS] {
        [0, 1].map(|word| &bytemuck::cast_slice(&self.words[word])[..self.len])
    }

    /// Fills `passed` with the first `WORDS` words of each probe that leaves a square of `branch` free.
    pub fn filter<const WORDS: usize>(&self, simd: S, branch: &Branch, passed: &mut Self) {
        let (&Branch { row, slots, .. }, vectors) = (branch, self.len.div_ceil(S::WORDS));
        let (from, to) = (&self.words, &mut passed.words);
        // The lists never shrink, so filling them again costs nothing.
        for list in to.iter_mut().filter(|list| list.len() <= vectors) {
            list.resize(vectors + 1, simd.splat(0));
        }
        passed.len = simd.run(
            #[inline(always)]
            move || {
                let from = from.each_ref().map(|list| &list[..vectors]);
                let mut to =
                    to.each_mut().map(|list| bytemuck::cast_slice_mut(&mut list[..=vectors]));
                let mut len = 0;
                for at in 0..vectors {
                    let attacked = simd.or(
                        simd.shift_right(from[RISING][at], row.rising as u32),
                        simd.shift_right(from[FALLING][at], row.falling as u32 - 32),
                    );
                    let free = simd.nonzero_words(
                        simd.xor(simd.and(attacked, simd.splat(slots)), simd.splat(slots)),
                    );
                    for (from, to) in from.iter().zip(&mut to).take(WORDS) {
                        simd.store(simd.compress(from[at], free), &mut to[len..]);
                    }
                    len += simd.len_of(free);
                }
                simd.store(simd.splat(u32::MAX), &mut to[RISING][len..]);
                len
            },
        );
    }
}
