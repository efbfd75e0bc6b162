//! Chooses how to count a piece. No choice changes the count.

use super::vector::Simd;
use crate::counter::definition::pieces::Piece;

/// The sparse join reads its cells at random, so they should stay in the L3 cache. This makes
/// 3.5 MB of them at N = 26. With fewer, each block meets too few probes to pay for its tables.
const SPARSE_TILE_SETS: usize = 128;
/// The dense join reads its cells in order, and its counters for this many sets fit the L2 cache.
const DENSE_TILE_SETS: usize = 256;
/// A crowded colour has so few hits that the cache matters less. Wider tiles then share each block's
/// tables among more probes.
const CROWDED_TILE_SETS: usize = 256;
const MIN_CROWDED_QUEENS: usize = 17;
/// On these boards, and with so few queens, most probes of a sparse join have a hit. Adding up their
/// runs then saves up to a tenth of the time. On other pieces it loses about as much.
const MIN_N_TO_ADD_RUNS: usize = 29;
const MAX_QUEENS_TO_ADD_RUNS: usize = 16;
/// A colour with at most this many queens is quick to count, so each part can count it again.
const MAX_QUEENS_TO_RECOUNT: usize = 12;
/// With its probes, a sparse join of this size takes under 1 GB.
const MAX_SPARSE_KEYS: usize = 28_000_000;
/// The most keys in one index. Building an index needs a second copy of its keys, and each further index
/// costs a pass over the probes.
const KEYS_PER_INDEX: usize = 8_000_000;
/// Probes are copied at each fork of an index. This many take about 80 MB.
const PROBES_AT_ONCE: usize = 1_500_000;
/// The most crowded tiles have ten times as many probes as this, at 16 bytes each.
const PROBES_LISTED_AT_ONCE: usize = 3_000_000;
/// With fewer keys in a lane, sharing diagonals costs as much as it saves.
const MIN_DEPTH_TO_SHARE: usize = 64;

#[derive(Clone, Copy, Debug)]
pub enum JoinKind {
    Dense,
    Sparse,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// For the colour with more queens. The other's is always dense.
    pub join: JoinKind,
    /// About how many sets a tile has on its inner axis.
    pub tile_sets: usize,
    /// About the most keys in a sparse join. More are split into parts.
    pub max_sparse_keys: usize,
    /// Whether to split by the square of the first queen, before splitting by columns.
    pub splits_by_square: bool,
    /// About the most keys in each index of a sparse join.
    pub keys_per_index: usize,
    /// Whether a sparse join adds up the hits of probes with the same columns. It does so only for
    /// probes of 7 or 8 queens.
    pub adds_runs: bool,
    /// The most probes that walk down an index together.
    pub probes_at_once: usize,
    /// About how many probes of the colour with more queens are listed at a time.
    pub probes_listed_at_once: usize,
    /// The least number of keys in a lane for which a dense join's blocks share diagonals.
    pub min_depth_to_share: usize,
}

impl Plan {
    pub fn quickest<S: Simd>(_: S, piece: Piece) -> Self {
        let [fewer, more] = piece.colours();
        // With few queens many pairs fit, and the dense join is quicker. The limit is measured:
        // wider vectors speed the dense join far more than the sparse one.
        let most_queens = piece.n.div_ceil(2) + usize::from(S::LANES >= 512);
        let is_dense = piece.queens(more) <= most_queens.max(10);
        let mut plan = Self::with_join(if is_dense { JoinKind::Dense } else { JoinKind::Sparse });
        plan.splits_by_square = piece.queens(fewer) <= MAX_QUEENS_TO_RECOUNT;
        plan.adds_runs =
            piece.n >= MIN_N_TO_ADD_RUNS && piece.queens(more) <= MAX_QUEENS_TO_ADD_RUNS;
        if piece.queens(more) >= MIN_CROWDED_QUEENS {
            plan.tile_sets = CROWDED_TILE_SETS;
        }
        plan
    }

    /// How many inner sets a tile has, rounded up so that `leads` × that number fills whole vectors of `lanes`.
    pub fn tile_width(self, leads: usize, lanes: usize) -> usize {
        let wanted = self.tile_sets * leads;
        if 4 * wanted < lanes { self.tile_sets } else { wanted.next_multiple_of(lanes) / leads }
    }

    pub fn with_join(join: JoinKind) -> Self {
        Self {
            join,
            tile_sets: match join {
                JoinKind::Dense => DENSE_TILE_SETS,
                JoinKind::Sparse => SPARSE_TILE_SETS,
            },
            max_sparse_keys: MAX_SPARSE_KEYS,
            splits_by_square: false,
            keys_per_index: KEYS_PER_INDEX,
            adds_runs: false,
            probes_at_once: PROBES_AT_ONCE,
            probes_listed_at_once: PROBES_LISTED_AT_ONCE,
            min_depth_to_share: MIN_DEPTH_TO_SHARE,
        }
    }
}
