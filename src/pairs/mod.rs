//! Finds the pairs of placements, from the two quarters of a colour, that share no diagonal.
//!
//! One side of a join has a listing for each lead of a piece, and is prepared once. The other
//! side's listings then *probe* it one after another. A pair belongs to a *cell* of a table, by
//! its lead and its two sets of columns.
//!
//! [`Dense`] tests every pair, and counts those that fit a vector at a time. [`Sparse`] rules most
//! pairs out untested, but pays for each one that fits.

mod dense;
mod hits;
mod index;
mod layer;
mod sparse;
#[cfg(test)]
mod tests;

pub use dense::Dense;
pub use sparse::Sparse;

/// How far apart the cells of a table lie.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// From one lead to the next.
    pub lead: usize,
    /// From one set of columns on the leads' side to the next.
    pub own: usize,
    /// From one set of columns on the probing side to the next.
    pub probing: usize,
}

impl Layout {
    /// The cell of a placement on the leads' side, paired with the first probing set.
    fn first_cell(self, lead: usize, columns: usize) -> u32 {
        u32::try_from(lead * self.lead + columns * self.own).expect("a table has under 2^32 cells")
    }
}
