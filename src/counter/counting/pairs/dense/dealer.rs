//! Deals the keys of some lanes into blocks, so that all the keys of a block share some diagonals.
//!
//! A probe on one of those diagonals fits nothing in the block, and skips it. Each shared diagonal
//! nearly halves the probes, but leaves fewer keys to fill the lanes with. So a block takes on
//! diagonals, the best first, for as long as that lowers its cost for each key.

use super::{Block, DEPTH};
use crate::counting::pairs::layer::Layer;
use crate::counting::quarters::{Central, Key, Quarter};
use crate::counting::vector::Simd;
use crate::definition::board::ones;

const DIAGONALS: usize = Central::BITS as usize;
/// What a block costs if no probe passes, as a share of what it costs if all do. It is measured.
const FIXED_COST: f32 = 0.05;

/// For each central diagonal, the share of probes that leave it free.
pub struct Odds([f32; DIAGONALS]);

impl Odds {
    /// Takes it that the probes use each diagonal about as often as the keys of `lanes` do.
    pub fn new<'a>(quarter: &Quarter, lanes: impl Iterator<Item = &'a [Key]>) -> Self {
        const SAMPLE_STEP: usize = 37;
        let (mut all, mut free) = (1, [1_u32; DIAGONALS]);
        for &key in lanes.flatten().step_by(SAMPLE_STEP) {
            all += 1;
            ones(!quarter.central(key)).for_each(|diagonal| free[diagonal] += 1);
        }
        Self(free.map(|free| free as f32 / all as f32))
    }

    /// What a block costs that shares these diagonals.
    fn cost(&self, shared: Central) -> f32 {
        FIXED_COST + ones(shared).map(|diagonal| self.0[diagonal]).product::<f32>()
    }
}

/// Gives blocks until no key is left.
pub(super) struct Dealer<'a, S: Simd> {
    simd: S,
    odds: &'a Odds,
    /// The keys that are left.
    lanes: Vec<Vec<Key>>,
    /// Their central diagonals: for each vector's worth of lanes, a vector for each depth.
    diagonals: Vec<Vec<S::Vector>>,
}

impl<'a, S: Simd> Dealer<'a, S> {
    pub fn new(simd: S, quarter: &Quarter, odds: &'a Odds, lanes: &[&[Key]]) -> Self {
        let side_by_side = |lanes: &[&[Key]]| {
            let mut vectors =
                vec![simd.splat(0); lanes.iter().map(|keys| keys.len()).max().unwrap_or(0)];
            let words: &mut [u32] = bytemuck::cast_slice_mut(&mut vectors);
            for (lane, keys) in lanes.iter().enumerate() {
                for (depth, &key) in keys.iter().enumerate() {
                    words[depth * S::WORDS + lane] = quarter.central(key);
                }
            }
            vectors
        };
        Self {
            simd,
            odds,
            lanes: lanes.iter().map(|keys| keys.to_vec()).collect(),
            diagonals: lanes.chunks(S::WORDS).map(side_by_side).collect(),
        }
    }

    /// The diagonals for the next block to share.
    fn choose(&self, deepest: usize) -> Central {
        // The deepest lanes decide how many blocks there will be, so their keys are worth the most.
        let worth =
            |keys: &Vec<Key>| 1 + (65536.0 * (keys.len() as f32 / deepest as f32).powi(3)) as u32;
        let mut worths: Vec<_> = self.lanes.iter().map(worth).collect();
        let unshared = self
            .lanes
            .iter()
            .zip(&worths)
            .map(|(keys, worth)| worth * keys.len().min(DEPTH) as u32);
        let (mut shared, mut best) = (0, unshared.sum::<u32>() as f32 / self.odds.cost(0));
        worths.resize(S::LANES, 0);
        loop {
            let dealt = self.worth_with_each(shared, &worths);
            let rate = |diagonal: usize| {
                (dealt[diagonal] as f32 / self.odds.cost(shared | 1 << diagonal), diagonal)
            };
            match ones(!shared).map(rate).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((rate, diagonal)) if rate > best => {
                    (shared, best) = (shared | 1 << diagonal, rate)
                }
                _ => return shared,
            }
        }
    }

    /// For each diagonal, the worth of the keys in a block that shares it as well as `shared`.
    fn worth_with_each(&self, shared: Central, worths: &[u32]) -> [u32; DIAGONALS] {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            move || {
                let (shared, mut sums) = (simd.splat(shared), [simd.splat(0); DIAGONALS]);
                for (by_depth, worths) in self.diagonals.iter().zip(worths.chunks_exact(S::WORDS)) {
                    // `over[i]` has the diagonals of more than `i` of a lane's keys that have `shared`.
                    let mut over = [simd.splat(0); DEPTH];
                    for &keys in by_depth {
                        let keys =
                            simd.and(keys, simd.is_zero(simd.xor(simd.and(keys, shared), shared)));
                        for i in (1..DEPTH).rev() {
                            over[i] = simd.or(over[i], simd.and(over[i - 1], keys));
                        }
                        over[0] = simd.or(over[0], keys);
                    }
                    let worths = simd.load(worths);
                    for (diagonal, sum) in sums.iter_mut().enumerate() {
                        for set in over {
                            let lacks = simd.is_zero(simd.and(set, simd.splat(1 << diagonal)));
                            *sum = simd.add(*sum, simd.xor(simd.and(lacks, worths), worths));
                        }
                    }
                }
                sums.map(|sum| bytemuck::cast_slice::<_, u32>(&[sum]).iter().sum())
            },
        )
    }

    /// Removes from a lane up to a block's worth of the keys that have the `shared` diagonals.
    fn take(&mut self, lane: usize, shared: Central) -> [Option<Key>; DEPTH] {
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.diagonals[lane / S::WORDS]);
        let (keys, mut depth) = (&mut self.lanes[lane], 0);
        let place = |depth| depth * S::WORDS + lane % S::WORDS;
        std::array::from_fn(|_| {
            while depth < keys.len() && words[place(depth)] & shared != shared {
                depth += 1;
            }
            let key = (depth < keys.len()).then(|| keys.swap_remove(depth))?;
            words[place(depth)] = words[place(keys.len())];
            words[place(keys.len())] = 0;
            Some(key)
        })
    }
}

impl<S: Simd> Iterator for Dealer<'_, S> {
    type Item = Block<S>;

    fn next(&mut self) -> Option<Block<S>> {
        let deepest = self.lanes.iter().map(Vec::len).max().filter(|&depth| depth > 0)?;
        self.diagonals.iter_mut().for_each(|by_depth| by_depth.truncate(deepest));
        let shared = self.choose(deepest);
        let taken: Vec<_> = (0..self.lanes.len()).map(|lane| self.take(lane, shared)).collect();
        let layer = |depth: usize| Layer::new(self.simd, taken.iter().map(|keys| keys[depth]));
        Some(Block { shared, layers: std::array::from_fn(layer) })
    }
}
