//! Deals the keys of some lanes into blocks, so that all the keys of a block share some diagonals.
//!
//! A probe on one of those diagonals fits nothing in the block, and skips it. Each shared diagonal
//! nearly halves the probes, but leaves fewer keys to fill the lanes with. So a block takes on
//! diagonals, the best first, for as long as that lowers its cost for each key.

use super::hand::Hand;
use super::{Block, DEPTH};
use crate::counter::counting::pairs::layer::Layer;
use crate::counter::counting::quarters::{Central, Key, Quarter};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::ones;

pub const DIAGONALS: usize = Central::BITS as usize;
/// What a block costs if no probe passes, as a share of what it costs if all do. It is measured.
const FIXED_COST: f32 = 0.03;
/// In deep stacks, a block's diagonals are chosen by looking at only some lanes, which hold about this many keys.
/// To look at all would take longer than the better blocks save.
const SAMPLED_KEYS: usize = 160_000;
const MIN_SAMPLED_LANES: usize = 64;
/// What a key of the deepest lane is worth.
const MAX_WORTH: u32 = 1 << 16;

/// For each central diagonal, the share of probes that leave it free.
pub struct Odds([f32; DIAGONALS]);

impl Odds {
    /// Assumes that the probes use each diagonal about as often as the keys of `lanes` do.
    pub fn new<'a>(quarter: &Quarter, lanes: impl Iterator<Item = &'a [Key]>) -> Self {
        const SAMPLE_STEP: usize = 37;
        let (mut all, mut free) = (1_usize, [1_usize; DIAGONALS]);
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

/// Puts each key of `lanes` into some block.
pub(super) fn deal<S: Simd>(
    simd: S,
    quarter: &Quarter,
    odds: &Odds,
    lanes: &[&[Key]],
) -> Vec<Block<S>> {
    let mut hands: Vec<_> =
        lanes.chunks(S::WORDS).map(|lanes| Hand::new(simd, quarter, lanes)).collect();
    let mut blocks = Vec::new();
    while let Some((deepest, hand)) =
        hands.iter().map(Hand::depth).zip(0..).max().filter(|&(depth, _)| depth > 0)
    {
        let step = (lanes.len() * deepest)
            .div_ceil(SAMPLED_KEYS)
            .min(lanes.len().div_ceil(MIN_SAMPLED_LANES));
        // The sample holds the deepest lane, so the block gets at least one key.
        let sample: Vec<_> = hands.iter().skip(hand % step).step_by(step).collect();
        let shared = choose(&sample, deepest, odds);
        let mut taken = vec![[None; DEPTH]; S::LANES];
        for (hand, taken) in hands.iter_mut().zip(taken.chunks_mut(S::WORDS)) {
            hand.take(shared, taken);
        }
        let layer = |depth: usize| Layer::new(simd, taken.iter().map(|keys| keys[depth]));
        blocks.push(Block { shared, layers: std::array::from_fn(layer) });
    }
    blocks
}

/// The diagonals for the next block to share.
fn choose<S: Simd>(sample: &[&Hand<S>], deepest: usize, odds: &Odds) -> Central {
    const { assert!(MAX_WORTH as usize * DEPTH * S::LANES < u32::MAX as usize / 2) };
    // The deepest lanes decide how many blocks there will be, so their keys are worth the most.
    let worth =
        |depth: usize| 1 + (MAX_WORTH as f32 * (depth as f32 / deepest as f32).powi(3)) as u32;
    let worths: Vec<_> = sample.iter().map(|hand| hand.by_depth(worth)).collect();
    let unshared = sample
        .iter()
        .flat_map(|hand| hand.depths())
        .map(|depth| worth(depth) * depth.min(DEPTH) as u32);

    let (mut shared, mut best_rate) = (0, unshared.sum::<u32>() as f32 / odds.cost(0));
    loop {
        let dealt = Hand::worth_with_each(sample, &worths, shared);
        let with = |diagonal: usize| {
            let longer = shared | 1 << diagonal;
            (longer, dealt[diagonal] as f32 / odds.cost(longer))
        };
        match ones(!shared).map(with).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((longer, rate)) if rate > best_rate => (shared, best_rate) = (longer, rate),
            _ => return shared,
        }
    }
}
