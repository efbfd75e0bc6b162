//! Chooses how to count a piece. No choice changes the count. Each limit here is measured.

use super::vector::Simd;
use crate::counter::definition::pieces::Piece;

/// From here on, a crowded sparse join could outgrow the memory, so the word join counts every piece.
const MIN_N_FOR_ONLY_WORDS: usize = 25;
/// On smaller boards, a tree is used too few times to pay for its growth.
const MIN_N_FOR_WORDS: usize = 22;
/// If one colour has fewer queens, the other is so crowded that the sparse join has almost no hits to pay for.
const MIN_QUEENS_FOR_WORDS: usize = 10;
/// The sparse join reads its cells at random, so they should stay in the L3 cache.
const SPARSE_TILE_SETS: usize = 128;
/// The dense join reads its cells in order, and a crowded colour reads few. So the cache matters less.
const WIDE_TILE_SETS: usize = 256;
const MIN_CROWDED_QUEENS: usize = 17;
/// The first colour's leaves are larger, because it has fewer keys to fill a word.
const TREES: Trees = Trees { leaf_sizes: [6000, 3000], most_bytes: 400 << 20 };

#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// The dense join for the colour with fewer queens, and `join` for the other. A tile has about `sets` inner sets.
    Tiles { join: JoinKind, sets: usize },
    /// The word join for both colours.
    Words(Trees),
}

#[derive(Clone, Copy, Debug)]
pub enum JoinKind {
    Dense,
    Sparse,
}

#[derive(Clone, Copy, Debug)]
pub struct Trees {
    /// About the most placements in a leaf: for the colour with fewer queens, then for the other.
    pub leaf_sizes: [usize; 2],
    /// A larger tree is grown and walked in parts.
    pub most_bytes: usize,
}

impl Plan {
    pub fn quickest<S: Simd>(_: S, piece: Piece) -> Self {
        let (n, [fewer, more]) = (piece.n, piece.colours().map(|colour| piece.queens(colour)));
        let words_pay = n >= MIN_N_FOR_WORDS && fewer >= MIN_QUEENS_FOR_WORDS;
        // With few queens many pairs fit. Wider vectors speed the dense join far more than the sparse one.
        let most_dense_queens = (n.div_ceil(2) + usize::from(S::LANES >= 512)).max(10);
        if words_pay || n >= MIN_N_FOR_ONLY_WORDS {
            Self::Words(TREES)
        } else if more <= most_dense_queens {
            Self::Tiles { join: JoinKind::Dense, sets: WIDE_TILE_SETS }
        } else {
            let sets = if more >= MIN_CROWDED_QUEENS { WIDE_TILE_SETS } else { SPARSE_TILE_SETS };
            Self::Tiles { join: JoinKind::Sparse, sets }
        }
    }
}
