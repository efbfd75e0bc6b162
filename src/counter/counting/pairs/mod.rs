//! Finds the pairs of placements, from the two quarters of a colour, that share no diagonal.
//!
//! A *join* is prepared once, from a listing for each lead of a piece. The placements of the other
//! quarter then *probe* it. A pair belongs to a cell, by its lead and its two sets of columns.
//!
//! [`Dense`] counts the pairs that fit a vector at a time. [`Sparse`] rules far more pairs out
//! untested, but pays for each one that fits.

mod dense;
mod layer;
mod sparse;
#[cfg(test)]
mod tests;

pub use dense::Dense;
use sparse::Sparse;

use super::cells::{Axes, Cells};
use super::plan::JoinKind;
use super::quarters::Listing;
use super::vector::Simd;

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
            JoinKind::Sparse => {
                Self::Sparse(Sparse::new(simd, &listings.collect::<Vec<_>>(), axes))
            }
        }
    }

    /// The sum, over the pairs that fit, of the number in their cell.
    pub fn sum_over_pairs(&self, probes: &Listing, cells: &Cells) -> u128 {
        match self {
            Self::Dense(join) => join.sum_over_pairs(probes, &cells.values),
            Self::Sparse(join) => join.sum_over_pairs(probes, &cells.values),
        }
    }
}
