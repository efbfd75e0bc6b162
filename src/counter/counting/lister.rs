//! Lists a quarter of either colour, given the lines that black uses.

use super::quarters::{ColumnSets, Listing, Quarter};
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
}

impl<S: Simd> Lister<S> {
    /// For the quarter of `colour` in the `rows` of one parity. Takes black's sets of its columns.
    pub fn new(simd: S, n: usize, colour: Colour, rows: Parity, black: &[ClassedLines]) -> Self {
        let parity = colour.columns(rows);
        let sets = black.iter().map(|set| colour.lines(n, set.lines, parity));
        Self { simd, n, colour, rows, columns: ColumnSets::new(n, parity, sets) }
    }

    /// Its squares when black has these rows.
    pub fn quarter(&self, black: ClassedLines) -> Quarter {
        let rows = self.colour.lines(self.n, black.lines, self.rows);
        Quarter::new(self.n, rows, self.colour.columns(self.rows))
    }

    /// Its placements when black has these rows.
    pub fn list(&self, black: ClassedLines) -> Listing {
        Listing::all(self.simd, self.quarter(black), &self.columns)
    }

    /// The placements on `quarter` whose first queens stand in these slots.
    pub fn list_after(&self, quarter: &Quarter, slots: &[usize]) -> Listing {
        Listing::after(self.simd, quarter.clone(), &self.columns, slots)
    }

    /// Each is made only when it is asked for, since it may take hundreds of megabytes.
    pub fn list_each(self, black: &[ClassedLines]) -> impl Iterator<Item = Listing> {
        black.iter().map(move |&rows| self.list(rows))
    }
}
