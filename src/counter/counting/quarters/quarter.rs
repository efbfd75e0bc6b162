//! A quarter's rows and squares, and the bits that stand for queens on them.

use crate::counter::counting::room::most_queens;
use crate::counter::definition::board::{Lines, MAX_N, Parity, outward_rank};

/// The diagonals that some queens of one colour occupy: the rising ones in the low 32 bits, and
/// the falling ones in the high. Each colour numbers only its own diagonals.
pub type Key = u64;

/// The two diagonals of a square, as the numbers of their bits in a [`Key`].
pub type Square = [u8; 2];

/// Two bits of a key that are no diagonals of any board, and so a square that no queen attacks.
pub const NO_SQUARE: Square = [31, 63];
const _: () = assert!(MAX_N <= 31, "a colour has up to N diagonals each way");

/// A set of a quarter's columns. Column `c` of the board is *slot* `c / 2` of its quarter.
pub type Slots = u32;

/// The most pairs of rows that [`Queens`] has room for.
pub const MAX_ROW_PAIRS: usize = 6;

/// The most slots in a row.
pub const MAX_WIDTH: usize = MAX_N.div_ceil(2);

// A colour's two quarters differ by at most a queen.
const _: () = assert!(most_queens(MAX_N).div_ceil(2) <= 2 * MAX_ROW_PAIRS);
const _: () = assert!(MAX_WIDTH < 16, "a set of slots, and its number, have 16 bits");
const _: () = assert!(MAX_WIDTH.pow(2) < 256, "a pair of slots has a byte, and 255 is padding");

/// One row of a quarter, known by where the diagonals of its first square lie in a [`Key`].
/// Those of the next square are one bit further on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub rising: usize,
    pub falling: usize,
}

impl Row {
    /// The key of a lone queen in this row.
    pub fn key(self, slot: usize) -> Key {
        ((1 << self.rising) | (1 << self.falling)) << slot
    }

    pub fn square(self, slot: usize) -> Square {
        [(self.rising + slot) as u8, (self.falling + slot) as u8]
    }

    /// It differs for each row of a quarter, and is below 16.
    pub fn number(self) -> u8 {
        self.rising as u8
    }

    /// The slots of this row that are on no diagonal of `key`. Higher bits mean nothing.
    #[inline(always)]
    pub fn free_slots(self, key: Key) -> Slots {
        !((key >> self.rising) | (key >> self.falling)) as Slots
    }
}

/// Where a placement's queens stand: a byte for each pair of rows, then their set of columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Queens(pub(super) u64);

impl Queens {
    pub(super) const COLUMNS_SHIFT: usize = 8 * MAX_ROW_PAIRS;

    /// The number that `ColumnSets` gives their columns.
    #[inline(always)]
    pub fn column_set(self) -> usize {
        (self.0 >> Self::COLUMNS_SHIFT) as usize
    }

    /// Byte `i` has the slots of rows `2 * i` and `2 * i + 1`, as `first + second * width`.
    #[inline(always)]
    pub fn slot_pairs(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// Joins the two halves of [`Self::slot_pairs`].
    #[inline(always)]
    pub fn from_halves([a, b, c, d]: [u8; 4], [e, f, g, h]: [u8; 4]) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
    }

    pub(super) fn with_column_set(self, set: u16) -> Self {
        Self((self.0 % (1 << Self::COLUMNS_SHIFT)) | (u64::from(set) << Self::COLUMNS_SHIFT))
    }
}

/// Queens on a quarter, one in each of its chosen rows, of which none attacks another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub key: Key,
    pub queens: Queens,
}

/// The squares of a quarter that lie in some chosen rows.
#[derive(Clone, Debug)]
pub struct Quarter {
    /// The most central come first: their queens attack the most, so they prune the best.
    pub rows: Vec<Row>,
    /// How many slots each row has.
    pub width: usize,
    pub columns: Parity,
    /// By a byte of [`Queens`], its two slots in four bits each.
    slot_pairs: [u8; 256],
}

impl Quarter {
    pub fn new(n: usize, rows: Lines, columns: Parity) -> Self {
        let mut rows: Vec<_> = rows.iter().collect();
        assert!(rows.len() <= 2 * MAX_ROW_PAIRS, "no colour has room for so many queens");
        rows.sort_by_key(|&row| outward_rank(n, row));
        let (first_column, width) = (columns as usize, Lines::all(n, columns).len());
        let locate = |row| Row {
            rising: (first_column + row) / 2,
            falling: 32 + (first_column + n - 1 - row) / 2,
        };
        Self {
            rows: rows.into_iter().map(locate).collect(),
            width,
            columns,
            slot_pairs: std::array::from_fn(|pair| {
                (pair % width.max(1) + 16 * (pair / width.max(1))) as u8
            }),
        }
    }

    /// The slot of the queen in `self.rows[row]`.
    pub fn slot(&self, queens: Queens, row: usize) -> usize {
        (self.slots(queens) >> (4 * row)) as usize % 16
    }

    /// The slots of all the queens, in four bits each.
    pub fn slots(&self, queens: Queens) -> u64 {
        let mut bytes = [0; 8];
        for (slots, &pair) in bytes.iter_mut().zip(&queens.slot_pairs()[..MAX_ROW_PAIRS]) {
            *slots = self.slot_pairs[usize::from(pair)];
        }
        u64::from_le_bytes(bytes)
    }

    /// What a queen adds to [`Queens`].
    pub(super) fn slot_bits(&self, row: usize, slot: usize) -> u64 {
        ((slot * [1, self.width][row % 2]) as u64) << (8 * (row / 2))
    }
}
