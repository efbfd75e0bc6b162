//! Groups blocks by the diagonals that they share, so that a probe skips a whole group at once.

use super::Block;
use super::probes::{Buffer, Probes};
use crate::counter::counting::quarters::Central;
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::ones;

/// A branch costs a copy of the probes, which fewer blocks would not pay for.
const MIN_BRANCH: usize = 5;

/// Blocks that all have the diagonals on the path from the root. Their own `shared` has only the further ones.
pub struct Tree<S: Simd> {
    /// Each has one more diagonal.
    branches: Vec<(Central, Tree<S>)>,
    /// Those in no branch.
    blocks: Vec<Block<S>>,
}

/// Buffers that a walk uses again and again.
#[derive(Default)]
pub struct Scratch {
    for_branches: Vec<Buffer>,
    for_block: Buffer,
}

impl<S: Simd> Tree<S> {
    /// Makes a branch of the most common diagonal, then of the most common among the other blocks, and so on.
    pub fn new(mut blocks: Vec<Block<S>>) -> Self {
        let mut branches = Vec::new();
        loop {
            let mut uses = [0; Central::BITS as usize];
            blocks
                .iter()
                .flat_map(|block| ones(block.shared))
                .for_each(|diagonal| uses[diagonal] += 1);
            let Some((_, diagonal)) =
                uses.into_iter().zip(0..).max().filter(|&(uses, _)| uses >= MIN_BRANCH)
            else {
                blocks.shrink_to_fit();
                return Self { branches, blocks };
            };
            let mut below: Vec<_> =
                blocks.extract_if(.., |block| block.shared >> diagonal & 1 == 1).collect();
            below.iter_mut().for_each(|block| block.shared ^= 1 << diagonal);
            branches.push((1 << diagonal, Self::new(below)));
        }
    }

    /// Gives `meet` each block, all the diagonals that its keys share, and those of `probes` that are on none
    /// of them. `above` has the diagonals on the path to this tree.
    pub fn walk(
        &self,
        simd: S,
        above: Central,
        probes: Probes,
        scratch: &mut Scratch,
        meet: &mut dyn FnMut(&Block<S>, Central, Probes),
    ) {
        for block in &self.blocks {
            let passed = match block.shared {
                0 => probes,
                shared => probes.avoiding::<S, false>(simd, shared, &mut scratch.for_block),
            };
            meet(block, above | block.shared, passed);
        }
        let mut buffer = scratch.for_branches.pop().unwrap_or_default();
        for (diagonal, branch) in &self.branches {
            let passed = probes.avoiding::<S, true>(simd, *diagonal, &mut buffer);
            branch.walk(simd, above | diagonal, passed, scratch, meet);
        }
        scratch.for_branches.push(buffer);
    }
}
