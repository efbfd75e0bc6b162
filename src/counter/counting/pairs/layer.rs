//! Tests one placement against a whole vector of others at once.

use crate::counter::counting::bits::transpose;
use crate::counter::counting::quarters::{
    Key, MAX_ROW_PAIRS, MAX_WIDTH, NO_SQUARE, Quarter, Slots,
};
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::ones;

/// A key in each lane, transposed: for every diagonal, the lanes that leave it free.
pub struct Layer<S: Simd> {
    leaving_free: [[S::Vector; 32]; 2],
}

impl<S: Simd> Layer<S> {
    /// Takes the keys of the first lanes. A vacant lane leaves nothing free, so nothing fits it.
    pub fn new(simd: S, keys: impl Iterator<Item = Option<Key>>) -> Self {
        simd.run(
            #[inline(always)]
            move || {
                let (mut rising, mut falling) = ([simd.splat(0); 32], [simd.splat(0); 32]);
                let low: &mut [u32] = bytemuck::cast_slice_mut(&mut rising);
                let high: &mut [u32] = bytemuck::cast_slice_mut(&mut falling);
                for ((low, high), key) in low.iter_mut().zip(high).zip(keys) {
                    let free = key.map_or(0, |key| !key);
                    (*low, *high) = (free as u32, (free >> 32) as u32);
                }
                transpose(simd, &mut rising);
                transpose(simd, &mut falling);
                Self { leaving_free: [rising, falling] }
            },
        )
    }
}

/// Some lanes of each of `DEPTH` layers.
pub type Lanes<S, const DEPTH: usize> = [<S as Simd>::Vector; DEPTH];

/// For one pair of a quarter's rows, by the byte of their two slots: the lanes that leave both squares
/// free. No slots reach the last entry, so it stays empty, and serves as padding.
pub type Table<S, const DEPTH: usize> = [Lanes<S, DEPTH>; 1 << u8::BITS];

/// Fills `tables` with one table for each pair of the probing quarter's rows. No probe may be on an
/// `avoided` diagonal, because the entries of those squares are left as they were.
pub fn tabulate<S: Simd, const DEPTH: usize>(
    simd: S,
    layers: &[Layer<S>; DEPTH],
    quarter: &Quarter,
    avoided: Key,
    tables: &mut Vec<Table<S, DEPTH>>,
) {
    let pairs = quarter.rows.len().div_ceil(2).max(1);
    tables.resize_with(pairs, bytemuck::Zeroable::zeroed);
    simd.run(
        #[inline(always)]
        move || {
            let mut firsts = [[simd.splat(0); DEPTH]; MAX_WIDTH];
            let mut seconds = firsts;
            for (pair, table) in tables.iter_mut().enumerate() {
                let used_firsts =
                    free_squares(simd, layers, quarter, 2 * pair, avoided, &mut firsts);
                let used_seconds =
                    free_squares(simd, layers, quarter, 2 * pair + 1, avoided, &mut seconds);
                for second in ones(used_seconds) {
                    for first in ones(used_firsts) {
                        table[first + second * quarter.width] =
                            both(simd, firsts[first], seconds[second]);
                    }
                }
            }
        },
    );
}

/// The lanes that share no diagonal with the queens in these slots.
#[inline(always)]
pub fn fitting<S: Simd, const DEPTH: usize, const PAIRS: usize>(
    simd: S,
    tables: &[Table<S, DEPTH>; PAIRS],
    slot_pairs: &[u8],
) -> Lanes<S, DEPTH> {
    let mut fitting = tables[0][usize::from(slot_pairs[0])];
    for (pair, table) in tables.iter().enumerate().skip(1) {
        fitting = both(simd, fitting, table[usize::from(slot_pairs[pair])]);
    }
    fitting
}

/// For each square of a row that is on no `avoided` diagonal, finds the lanes that leave it free. Gives the
/// slots of those squares. A row past the last counts as a single square that every key leaves free.
#[inline(always)]
fn free_squares<S: Simd, const DEPTH: usize>(
    simd: S,
    layers: &[Layer<S>; DEPTH],
    quarter: &Quarter,
    row: usize,
    avoided: Key,
    squares: &mut [Lanes<S, DEPTH>],
) -> Slots {
    let (rising, falling, used) = match quarter.rows.get(row) {
        Some(row) => (row.rising, row.falling, row.free_slots(avoided) % (1 << quarter.width)),
        None => (NO_SQUARE[0].into(), NO_SQUARE[1].into(), 1),
    };
    for slot in ones(used) {
        for (lanes, layer) in squares[slot].iter_mut().zip(layers) {
            let leaving_free = layer.leaving_free.as_flattened();
            *lanes = simd.and(leaving_free[rising + slot], leaving_free[falling + slot]);
        }
    }
    used
}

#[inline(always)]
fn both<S: Simd, const DEPTH: usize>(
    simd: S,
    mut a: Lanes<S, DEPTH>,
    b: Lanes<S, DEPTH>,
) -> Lanes<S, DEPTH> {
    for (a, b) in a.iter_mut().zip(b) {
        *a = simd.and(*a, b);
    }
    a
}

/// Evaluates `$work` with `$tables` as an array, so that the loops over them unroll.
macro_rules! with_array {
    ($tables:ident, $work:expr) => {
        with_array!($tables, $work, 1 2 3 4 5 6)
    };
    ($tables:ident, $work:expr, $($pairs:literal)*) => {
        match $tables.len() {
            $($pairs => {
                let $tables = $tables.first_chunk::<$pairs>().unwrap();
                $work
            })*
            _ => unreachable!("the quarter has too many rows for this join"),
        }
    };
}
pub(super) use with_array;
const _: () = assert!(MAX_ROW_PAIRS == 6, "`with_array` lists each length");
