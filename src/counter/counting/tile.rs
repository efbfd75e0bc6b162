//! Prepares the four quarters of a *tile*: some outer sets of columns with some inner ones.
//!
//! Tiles bound the memory, keep the table of cells in the cache, and give idle threads something to
//! take. The quarters in even rows are joined once, for all the leads. Those in odd rows are listed
//! anew for each set of odd rows, and probe the joins.

use super::cells::Axes;
use super::lister::Lister;
use super::narrow::Narrowed;
use super::pairs::{Dense, Join};
use super::parts::Part;
use super::plan::Plan;
use super::vector::Simd;
use crate::counter::definition::board::Colour;
use crate::counter::definition::board::Parity::{self, Even, Odd};
use crate::counter::definition::symmetry::ClassedLines;

pub struct Tiling<'a, S> {
    pub simd: S,
    pub piece: &'a Narrowed,
    pub plan: Plan,
}

/// Some outer sets, and the two quarters that lie in those columns.
pub struct Outer<'a, S: Simd> {
    pub sets: &'a [ClassedLines],
    /// Those of each tile that has these sets.
    pub axes: Axes,
    pub more_even: Join<S>,
    pub fewer_odd: Lister<S>,
}

/// Some inner sets, and the two quarters that lie in those columns.
pub struct Inner<'a, S: Simd> {
    pub sets: &'a [ClassedLines],
    pub fewer_even: Dense<S>,
    pub more_odd: Lister<S>,
}

impl<S: Simd> Tiling<'_, S> {
    pub fn outer<'a>(&self, Part { outer: sets, first_slots }: &'a Part) -> Outer<'a, S> {
        let Self { simd, piece, plan } = *self;
        let leads = piece.leads.len();
        let axes = Axes {
            leads,
            outer: sets.len(),
            inner: plan.tile_width(leads, S::LANES).min(piece.inner.len()),
            inner_columns: piece.more.columns(Odd),
        };
        let listings =
            self.lister(piece.more, Even, sets).starting_in(*first_slots).list_each(&piece.leads);
        Outer {
            sets,
            axes,
            more_even: Join::new(simd, plan, listings, axes),
            fewer_odd: self.lister(piece.fewer, Odd, sets),
        }
    }

    pub fn inner<'a>(&self, sets: &'a [ClassedLines], axes: Axes) -> Inner<'a, S> {
        let Self { simd, piece, plan } = *self;
        let listings = self.lister(piece.fewer, Even, sets).list_each(&piece.leads);
        Inner {
            sets,
            fewer_even: Dense::new(simd, listings, axes, plan.min_depth_to_share),
            more_odd: self.lister(piece.more, Odd, sets),
        }
    }

    fn lister(&self, colour: Colour, rows: Parity, columns: &[ClassedLines]) -> Lister<S> {
        Lister::new(self.simd, self.piece.n, colour, rows, columns)
    }
}
