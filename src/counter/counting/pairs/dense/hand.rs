//! The keys that are left to deal in a few lanes, laid out so that a vector looks at all those lanes.

use super::DEPTH;
use super::dealer::DIAGONALS;
use crate::counter::counting::quarters::{Central, Key, Quarter};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::ones;

/// As many lanes as a vector has words, or fewer.
pub struct Hand<S: Simd> {
    simd: S,
    lanes: Vec<Vec<Key>>,
    /// Word `i` of vector `d` has the central diagonals of `lanes[i][d]`, or 0 if that lane is shorter.
    diagonals: Vec<S::Vector>,
}

impl<S: Simd> Hand<S> {
    pub fn new(simd: S, quarter: &Quarter, lanes: &[&[Key]]) -> Self {
        let mut diagonals =
            vec![simd.splat(0); lanes.iter().map(|keys| keys.len()).max().unwrap_or(0)];
        for (lane, keys) in lanes.iter().enumerate() {
            for (vector, &key) in diagonals.iter_mut().zip(*keys) {
                *word::<S>(vector, lane) = quarter.central(key);
            }
        }
        Self { simd, lanes: lanes.iter().map(|keys| keys.to_vec()).collect(), diagonals }
    }

    /// How many keys each lane has.
    pub fn depths(&self) -> impl Iterator<Item = usize> {
        self.lanes.iter().map(Vec::len)
    }

    /// The greatest of those.
    pub fn depth(&self) -> usize {
        self.diagonals.len()
    }

    /// A word for each lane, worked out from its depth.
    pub fn by_depth(&self, of_depth: impl Fn(usize) -> u32) -> S::Vector {
        let mut vector = self.simd.splat(0);
        self.depths()
            .enumerate()
            .for_each(|(lane, depth)| *word::<S>(&mut vector, lane) = of_depth(depth));
        vector
    }

    /// For each diagonal, the worth of the keys that `hands` would give to a block that shares it as well
    /// as `shared`. `worths` has what a key of each lane is worth.
    pub fn worth_with_each(
        hands: &[&Self],
        worths: &[S::Vector],
        shared: Central,
    ) -> [u32; DIAGONALS] {
        let simd = hands[0].simd;
        simd.run(
            #[inline(always)]
            move || {
                let mut sums = [simd.splat(0); DIAGONALS];
                for (hand, &worths) in hands.iter().zip(worths) {
                    for common in hand.common_diagonals(shared) {
                        for (diagonal, sum) in sums.iter_mut().enumerate() {
                            let lacks = simd.is_zero(simd.and(common, simd.splat(1 << diagonal)));
                            *sum = simd.add(*sum, simd.xor(simd.and(lacks, worths), worths));
                        }
                    }
                }
                sums.map(|sum| bytemuck::cast_slice::<_, u32>(&[sum]).iter().sum())
            },
        )
    }

    /// Looks at the keys that have the `shared` diagonals. Vector `i` has, for each lane, the diagonals that
    /// more than `i` of them have.
    #[inline(always)]
    fn common_diagonals(&self, shared: Central) -> [S::Vector; DEPTH] {
        let simd = self.simd;
        let mut common = [simd.splat(0); DEPTH];
        for &keys in &self.diagonals {
            let keys = simd.and(keys, has_all(simd, keys, shared));
            for i in (1..DEPTH).rev() {
                common[i] = simd.or(common[i], simd.and(common[i - 1], keys));
            }
            common[0] = simd.or(common[0], keys);
        }
        common
    }

    /// Moves from each lane into `taken` up to a block's worth of the keys that have the `shared` diagonals.
    pub fn take(&mut self, shared: Central, taken: &mut [[Option<Key>; DEPTH]]) {
        let (simd, mut counts) = (self.simd, [0; u32::BITS as usize]);
        simd.run(
            #[inline(always)]
            || {
                let mut wanting = (1 << self.lanes.len()) - 1;
                // From the end, so that the key which fills a gap has been looked at.
                for depth in (0..self.diagonals.len()).rev() {
                    let found =
                        wanting & simd.nonzero_words(has_all(simd, self.diagonals[depth], shared));
                    if found == 0 {
                        continue;
                    }
                    for lane in ones(found) {
                        if let Some(key) = self.remove(lane, depth) {
                            taken[lane][counts[lane]] = Some(key);
                            counts[lane] += 1;
                            wanting ^= u32::from(counts[lane] == DEPTH) << lane;
                        }
                    }
                    if wanting == 0 {
                        break;
                    }
                }
            },
        );
        self.diagonals.truncate(self.depths().max().unwrap_or(0));
    }

    /// `None` if the lane is not so deep.
    #[inline(always)]
    fn remove(&mut self, lane: usize, depth: usize) -> Option<Key> {
        let last = self.lanes[lane].len().checked_sub(1).filter(|&last| depth <= last)?;
        *word::<S>(&mut self.diagonals[depth], lane) = *word::<S>(&mut self.diagonals[last], lane);
        *word::<S>(&mut self.diagonals[last], lane) = 0;
        Some(self.lanes[lane].swap_remove(depth))
    }
}

/// All ones in each word of `keys` that has every one of `diagonals`.
#[inline(always)]
fn has_all<S: Simd>(simd: S, keys: S::Vector, diagonals: Central) -> S::Vector {
    let diagonals = simd.splat(diagonals);
    simd.is_zero(simd.xor(simd.and(keys, diagonals), diagonals))
}

#[inline(always)]
fn word<S: Simd>(vector: &mut S::Vector, lane: usize) -> &mut u32 {
    &mut bytemuck::cast_slice_mut(std::slice::from_mut(vector))[lane]
}
