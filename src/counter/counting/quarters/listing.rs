//! Lists the ways to place queens on a quarter.

use super::quarter::{Key, Placement, Quarter, Queens, Row, Slots};
use crate::counter::counting::bits::Filter;
use crate::counter::counting::vector::Simd;
use crate::counter::definition::board::{Lines, Parity, ones};

/// From this many rows on, the partial placements would take far more memory than the complete ones. So they
/// are listed for one choice of the first two queens at a time.
const MIN_ROWS_TO_SPLIT: usize = 8;

/// Numbers the sets of columns that a quarter's placements may use.
pub struct ColumnSets {
    len: usize,
    /// By [`Slots`].
    numbers: Vec<u16>,
    /// By [`Slots`]: the further slots that keep them within one of the sets.
    further: Vec<u16>,
}

impl ColumnSets {
    /// Gives `sets`, which all have one size, the numbers from 0 on.
    pub fn new(n: usize, parity: Parity, sets: impl ExactSizeIterator<Item = Lines>) -> Self {
        let (len, subsets) = (sets.len(), 1 << Lines::all(n, parity).len());
        let (mut numbers, mut further) = (vec![u16::MAX; subsets], vec![0; subsets]);
        for (number, set) in (0..).zip(sets) {
            numbers[set.iter().map(|column| 1 << (column / 2)).sum::<usize>()] = number;
        }
        for slots in (0..subsets).rev() {
            if numbers[slots] != u16::MAX || further[slots] != 0 {
                for slot in ones(slots as Slots) {
                    further[slots ^ (1 << slot)] |= 1 << slot;
                }
            }
        }
        Self { len, numbers, further }
    }
}

/// A placement that lacks some rows. It has its slots where [`Queens`] has the number of their set.
#[derive(Clone, Copy, Default)]
struct Partial {
    key: Key,
    bits: u64,
}

impl Partial {
    #[inline(always)]
    fn slots(self) -> usize {
        (self.bits >> Queens::COLUMNS_SHIFT) as usize
    }

    fn queen(quarter: &Quarter, row: usize, slot: usize) -> Self {
        let bits = quarter.slot_bits(row, slot) | 1 << (Queens::COLUMNS_SHIFT + slot);
        Self { key: quarter.rows[row].key(slot), bits }
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self { key: self.key + other.key, bits: self.bits + other.bits }
    }

    /// Where `row` can take its next queen.
    #[inline(always)]
    fn free_slots(self, row: Row, further: &[u16]) -> Slots {
        row.free_slots(self.key) & Slots::from(further[self.slots()])
    }
}

/// The placements on a quarter, by the slot of their first row, then of their second, and so on.
#[derive(Clone)]
pub struct Listing {
    pub quarter: Quarter,
    pub placements: Vec<Placement>,
    /// Every placement's columns have a number below this.
    pub column_sets: usize,
}

impl Listing {
    /// The placements on `quarter` that use one of `columns`.
    pub fn all<S: Simd>(simd: S, quarter: Quarter, columns: &ColumnSets) -> Self {
        if quarter.rows.len() < MIN_ROWS_TO_SPLIT {
            return Self::after(simd, quarter, columns, &[]);
        }
        let (width, mut placements) = (quarter.width, Vec::new());
        for slots in (0..width * width).map(|pair| [pair / width, pair % width]) {
            placements.extend(Self::after(simd, quarter.clone(), columns, &slots).placements);
        }
        Self { quarter, placements, column_sets: columns.len }
    }

    /// Those of them whose first queens stand in these `slots`.
    pub fn after<S: Simd>(
        simd: S,
        quarter: Quarter,
        columns: &ColumnSets,
        slots: &[usize],
    ) -> Self {
        let start =
            slots.iter().enumerate().try_fold(Partial::default(), |partial, (row, &slot)| {
                let is_free =
                    partial.free_slots(quarter.rows[row], &columns.further) >> slot & 1 == 1;
                is_free.then(|| partial.with(Partial::queen(&quarter, row, slot)))
            });
        let mut filter = Filter::default();
        let add = |partials: Vec<Partial>, row| {
            add_row(simd, &quarter, row, &partials, columns, &mut filter)
        };
        let complete = |partial: Partial| Placement {
            key: partial.key,
            queens: Queens(partial.bits).with_column_set(columns.numbers[partial.slots()]),
        };
        // The result is sorted first by the row that is added last.
        let partials = (slots.len()..quarter.rows.len()).rev().fold(Vec::from_iter(start), add);
        Self {
            placements: partials.into_iter().map(complete).collect(),
            quarter,
            column_sets: columns.len,
        }
    }

    /// [`ByColumns::new`] of all the placements.
    pub fn by_columns<T: Copy>(
        &self,
        part: impl Fn(Placement) -> T,
        padding: T,
        unit: usize,
    ) -> ByColumns<T> {
        ByColumns::new(&self.placements, self.column_sets, part, padding, unit)
    }
}

/// Extends all of `shorter` by a row at once, where backtracking would mispredict at every step.
fn add_row<S: Simd>(
    simd: S,
    quarter: &Quarter,
    row: usize,
    shorter: &[Partial],
    columns: &ColumnSets,
    filter: &mut Filter,
) -> Vec<Partial> {
    let (squares, further) = (quarter.rows[row], &columns.further[..]);
    filter.fill(
        simd,
        shorter,
        #[inline(always)]
        move |partial| partial.free_slots(squares, further),
    );
    let mut longer = Vec::with_capacity(filter.count_ones(simd));
    for slot in 0..quarter.width {
        let (queen, places) = (Partial::queen(quarter, row, slot), filter.pick(simd, slot));
        longer.extend(places.iter().map(move |&place| shorter[place as usize].with(queen)));
    }
    longer
}

/// Items grouped by their set of columns.
pub struct ByColumns<T> {
    pub items: Vec<T>,
    /// Where each set's items begin, and then where the last one's end.
    pub bounds: Vec<usize>,
}

impl<T: Copy> ByColumns<T> {
    /// Sorts what `part` takes from each placement by its set of columns, a number below `sets`. Each
    /// set's items are filled up with `padding` to a multiple of `unit`.
    pub fn new(
        placements: &[Placement],
        sets: usize,
        part: impl Fn(Placement) -> T,
        padding: T,
        unit: usize,
    ) -> Self {
        let mut bounds = vec![0_usize; sets + 1];
        for placement in placements {
            bounds[placement.queens.column_set() + 1] += 1;
        }
        for set in 0..sets {
            bounds[set + 1] = bounds[set] + bounds[set + 1].next_multiple_of(unit);
        }
        let mut items = vec![padding; bounds[sets]];
        let mut next = bounds.clone();
        for &placement in placements {
            let next = &mut next[placement.queens.column_set()];
            items[*next] = part(placement);
            *next += 1;
        }
        Self { items, bounds }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.bounds.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }
}
