//! Finds a block's hits where most probes have none.

use super::hits::{CAPACITY, Hits, Take, WAITING};
use super::index::{Block, DEPTH};
use super::probes::Probes;
use crate::counter::counting::pairs::layer::{Table, fitting};
use crate::counter::counting::vector::Simd;

/// How many probes are tested before their hits are queued. Their results fit the L1 cache.
const BATCH: usize = 64;

/// Gives `take` every hit in a block.
pub fn find_hits<S: Simd, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    probes: &Probes<S>,
    hits: &mut Hits,
    take: Take,
) {
    const { assert!(WAITING + BATCH * DEPTH * S::WORDS < CAPACITY) };
    simd.run(
        #[inline(always)]
        move || {
            let (mut found, mut firsts) = ([[simd.splat(0); DEPTH]; BATCH], [0; BATCH]);
            let mut batches = probes.batches(BATCH);
            while let Some(batch) = batches.next() {
                // A result is overwritten by the next unless something fits, which spares a branch.
                let mut len = 0;
                for queens in batch {
                    let lanes = fitting(simd, tables, &queens.slot_pairs());
                    found[len % BATCH] = lanes;
                    firsts[len % BATCH] = queens.column_set() as u32;
                    let mut any = simd.splat(0);
                    for lanes in lanes {
                        any = simd.or(any, lanes);
                    }
                    len += usize::from(simd.nonzero_words(any) != 0);
                }
                for (&lanes, &first) in found[..len].iter().zip(&firsts) {
                    hits.push(simd, lanes, first * Block::<S>::LEN as u32);
                }
                while hits.len() > if batches.len() == 0 { 0 } else { WAITING } {
                    take(hits.take(simd));
                }
            }
        },
    );
}
