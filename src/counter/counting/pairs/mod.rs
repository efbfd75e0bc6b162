//! Finds the pairs of placements, from the two quarters of a colour, that share no diagonal.
//!
//! A *join* is prepared once, from a listing for each lead of a piece. The placements of the other
//! quarter then *probe* it. A pair belongs to a cell, by its lead and its two sets of columns.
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
use sparse::Sparse;

use super::cells::{Axes, Cells};
use super::quarters::Listing;
use super::vector::Simd;

#[derive(Clone, Copy, Debug)]
pub enum JoinKind {
    Dense,
    Sparse,
}

impl JoinKind {
    /// For a colour with so many queens. The limits are measured.
    pub fn quickest(n: usize, queens: usize) -> Self {
        if queens <= n.div_ceil(2).clamp(10, 13) {
            Self::Dense
        } else {
            Self::Sparse
        }
    }
}

pub enum Join<S: Simd> {
    Dense(Dense<S>),
    Sparse(Sparse<S>),
}

impl<S: Simd> Join<S> {
    /// Takes a listing for each lead.
    pub fn new(
        simd: S,
        kind: JoinKind,
        listings: impl Iterator<Item = Listing>,
        axes: Axes,
    ) -> Self {
        match kind {
            JoinKind::Dense => Self::Dense(Dense::new(simd, listings, axes)),
            JoinKind::Sparse => Self::Sparse(Sparse::new(simd, listings, axes)),
        }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&mut self, probes: &Listing, cells: &Cells) -> u128 {
        match self {
            Self::Dense(join) => join.sum_over_pairs(probes, &cells.values),
            Self::Sparse(join) => join.sum_over_pairs(probes, &cells.values),
        }
    }
}
