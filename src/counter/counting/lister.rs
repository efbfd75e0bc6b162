//! Lists a quarter of either colour, given the lines that black uses.

use super::quarters::{ColumnSets, Listing, Slots};
use super::vector::Simd;
use crate::counter::definition::board::{Colour, Parity};
use crate::counter::definition::symmetry::ClassedLines;

/// One quarter, with the sets of columns that it may use.
pub struct Lister<S> {
    simd: S,
    n: usize,
    colour: Colour,
    rows: Parity,
    columns: ColumnSets,
    first_slots: Slots,
}

impl<S: Simd> Lister<S> {
    /// For the quarter of `colour` in the `rows` of one parity. Takes black's sets of its columns.
    pub fn new(simd: S, n: usize, colour: Colour, rows: Parity, black: &[ClassedLines]) -> Self {
        let parity = colour.columns(rows);
        let sets = black.iter().map(|set| colour.lines(n, set.lines, parity));
        Self {
            simd,
            n,
            colour,
            rows,
            columns: ColumnSets::new(n, parity, sets),
            first_slots: Slots::MAX,
        }
    }

    /// Lists only the placements whose first queen stands in one of these slots.
    pub fn starting_in(self, first_slots: Slots) -> Self {
        Self { first_slots, ..self }
    }

    /// Its placements when black has these rows.
    pub fn list(&self, black: ClassedLines) -> Listing {
        self.list_some(black, self.first_slots, usize::MAX).0
    }

    /// The same placements, in batches of not much more than `enough`, so that they are never all in memory.
    pub fn batches(&self, black: ClassedLines, enough: usize) -> impl Iterator<Item = Listing> {
        let mut slots = self.first_slots;
        std::iter::from_fn(move || {
            let listing;
            (listing, slots) = (slots != 0).then(|| self.list_some(black, slots, enough))?;
            Some(listing)
        })
    }

    fn list_some(&self, black: ClassedLines, slots: Slots, enough: usize) -> (Listing, Slots) {
        let rows = self.colour.lines(self.n, black.lines, self.rows);
        Listing::new(self.simd, self.n, rows, &self.columns, slots, enough)
    }

    /// Each is made only when it is asked for, since it may take hundreds of megabytes.
    pub fn list_each(self, black: &[ClassedLines]) -> impl Iterator<Item = Listing> {
        black.iter().map(move |&rows| self.list(rows))
    }
}
