//! Finds a block's hits where most probes have some.
//!
//! A *run* is some consecutive probes with the same set of columns. All its hits in one lane belong to
//! one cell. So a small counter in each lane adds them up, and only the counters' bits are queued.

use super::hits::{CAPACITY, Hits, Take, WAITING};
use super::index::{Block, DEPTH};
use super::probes::Probes;
use crate::counter::counting::pairs::layer::{Lanes, Table, fitting};
use crate::counter::counting::vector::Simd;

/// A probe's pairs of rows. Runs pay only for a colour of 16 queens, and other lengths would slow the build.
const PAIRS: usize = 4;
/// How many bits a counter has.
const BITS: usize = 4;
/// The most probes in a run, so that no counter wraps.
const MAX_RUN: usize = (1 << BITS) - 1;
/// How many runs are queued before any hits are taken.
const BATCH: usize = 16;

/// Gives `take` every set bit of each run's counters. Bit `i` goes through queue `i`, and has a shift of `i`.
pub fn find_hits<S: Simd>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    probes: &Probes<S>,
    queues: &mut [Box<Hits>; BITS],
    take: Take,
) {
    const { assert!(WAITING + BATCH * DEPTH * S::WORDS < CAPACITY) };
    simd.run(
        #[inline(always)]
        move || {
            let mut rest = probes.queens().peekable();
            while rest.peek().is_some() {
                for _ in 0..BATCH {
                    let Some(first) = rest.next() else { break };
                    let set = first.column_set();
                    let mut counters = [[simd.splat(0); DEPTH]; BITS];
                    counters[0] = fitting(simd, tables, &first.slot_pairs());
                    for _ in 1..MAX_RUN {
                        let Some(next) = rest.next_if(|next| next.column_set() == set) else {
                            break;
                        };
                        increment(simd, &mut counters, fitting(simd, tables, &next.slot_pairs()));
                    }
                    for (hits, &lanes) in queues.iter_mut().zip(&counters) {
                        hits.push(simd, lanes, (set * Block::<S>::LEN) as u32);
                    }
                }
                for (bit, hits) in queues.iter_mut().enumerate() {
                    while hits.len() > if rest.peek().is_some() { WAITING } else { 0 } {
                        take(hits.take(simd), bit);
                    }
                }
            }
        },
    );
}

/// Adds one to the counter of each of `lanes`.
#[inline(always)]
fn increment<S: Simd>(simd: S, counters: &mut [Lanes<S, DEPTH>; BITS], mut lanes: Lanes<S, DEPTH>) {
    for bits in counters {
        for (bit, carry) in bits.iter_mut().zip(&mut lanes) {
            (*bit, *carry) = (simd.xor(*bit, *carry), simd.and(*bit, *carry));
        }
    }
}
