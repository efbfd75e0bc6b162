//! Counts a piece quickly. Any of this may change, so long as no piece's count does.
//!
//! 1. [`narrow`] drops the sets of lines that cannot add to the count.
//! 2. [`listing`] lists the placements on each [`quarter`] of a colour.
//! 3. The quarter on odd columns grows into a [`tree`], sorted by its most central queens.
//! 4. The other quarter's [`keys`] walk down that tree, and each branch drops those that attack its queen.
//! 5. At a [`leaf`], a [`table`] says which keys fit each pair of the remaining queens, and vectors count them.
//!
//! Sixteen keys with the same columns take one 16-bit *word* of a vector. A *hit* is a key that fits a placement:
//!
//! ```text
//!                       set 0     set 1     set 2      a word each, shortened to four keys
//! fit queens a and b    1 1 0 1   0 1 1 0   1 0 0 0
//! fit queens c and d    1 0 0 1   1 0 0 1   1 1 1 0
//! fit all four          1 0 0 1   0 0 0 0   1 0 0 0
//! hits                     2         0         1       of one placement, in three cells
//! ```
//!
//! The colour with fewer queens adds its hits to the cells ([`first`]). The other multiplies its
//! hits by those cells ([`second`]). Both are done for one [`batch`] of even columns at a time.

mod batch;
mod first;
mod keys;
mod leaf;
mod listing;
mod narrow;
mod quarter;
mod second;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::prelude::*;

use self::keys::BATCH;
use self::narrow::Narrowed;
use self::tree::{Branch, Grower};
use crate::counter::definition::{Even, Piece};
use crate::counter::simd::Simd;

/// Sizes that change the time and the memory, but never the count. Each pair is for the colour with fewer
/// queens, and then for the other.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// See [`Grower::leaf_size`].
    leaf_sizes: [usize; 2],
    /// A larger tree is grown and walked in parts.
    tree_bytes: [usize; 2],
    /// A batch with more keys than this walks the tree in several parts. That is slower, because each
    /// part fills its words less well. So the limit is above the most keys that we have seen.
    keys: usize,
}

/// These keep a thread within 1 GB, as `docs/method.md` shows. The first colour's leaves are larger, because
/// its words cannot be packed closely.
pub const LIMITS: Limits =
    Limits { leaf_sizes: [800, 500], tree_bytes: [150 << 20, 300 << 20], keys: 11_000_000 };

/// The count of `piece`, and the processor time that it took on all threads.
pub fn count_piece<S: Simd>(simd: S, piece: Piece, limits: Limits) -> (u128, Duration) {
    let clock = Clock::default();
    let piece = clock.time(|| Narrowed::new(piece));
    let count = piece.map_or(0, |piece| count(simd, &piece, limits, &clock));
    (count, Duration::from_nanos(clock.nanoseconds.into_inner()))
}

fn count<S: Simd>(simd: S, piece: &Narrowed, limits: Limits, clock: &Clock) -> u128 {
    let grower = |colour, leaf_size| clock.time(|| Grower::new(simd, piece, colour, leaf_size));
    let fewer = grower(piece.fewer, limits.leaf_sizes[0]);
    let more = grower(piece.more, limits.leaf_sizes[1]);
    // Only a crowded colour's tree outgrows its limit, and then the other colour is quick to count again.
    sum_over_parts(&fewer, limits.tree_bytes[0], clock, &|first| {
        sum_over_parts(&more, limits.tree_bytes[1], clock, &|second| {
            let count = |batch| {
                clock.time(|| batch::count(simd, piece, [first, second], batch, limits.keys))
            };
            piece.columns(Even).par_chunks(BATCH).with_max_len(1).map(count).sum()
        })
    })
}

/// Grows a tree in parts of about `most_bytes`, and sums `term` over them. Idle threads grow some branches.
fn sum_over_parts<S: Simd>(
    grower: &Grower<S>,
    most_bytes: usize,
    clock: &Clock,
    term: &dyn Fn(&[Branch]) -> u128,
) -> u128 {
    let mut tree = grower.buds();
    let mut total = 0;
    while !tree.is_empty() {
        let bytes = AtomicUsize::new(0);
        let grow = |branch| clock.time(|| grower.grow(branch, &bytes, most_bytes));
        tree.par_iter_mut().with_max_len(1).for_each(grow);
        total += term(&tree);
        clock.time(|| tree::keep_buds(&mut tree));
    }
    total
}

/// Adds up the processor time that threads spend on one piece.
#[derive(Default)]
struct Clock {
    nanoseconds: AtomicU64,
}

impl Clock {
    /// `work` must not wait for other threads, or this one may take up another piece meanwhile.
    fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = work();
        self.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        result
    }
}
