//! Counts one piece: the sum, over its cells, of black placements × white placements × weight.
//!
//! A cell says which rows and columns the black queens use. The white ones use all the others, and
//! the colours share no diagonal, so within a cell any black placement goes with any white one.
//!
//! The cells are taken a *tile* at a time: some sets of even columns with some of odd ones. That
//! bounds the memory, keeps a tile's table in the cache, and gives idle threads something to take.

use rayon::prelude::*;

use super::cells::{Axes, Cells};
use super::clock::Clock;
use super::lister::Lister;
use super::narrow::Narrowed;
use super::pairs::{Dense, Join, JoinKind};
use super::plan::Plan;
use super::vector::Simd;
use crate::definition::board::Parity::{self, Even, Odd};
use crate::definition::board::{Colour, MAX_N};
use crate::definition::pieces::Piece;
use crate::definition::symmetry::{ClassedLines, MAX_WEIGHT};

// The colour with fewer queens has at most `MAX_N / 4` in a quarter, so a weighted cell fits in 32
// bits. Every sum of cells is taken in 128.
const _: () = assert!(factorial(MAX_N.div_ceil(4)).pow(2) * MAX_WEIGHT as u64 <= u32::MAX as u64);

const fn factorial(k: usize) -> u64 {
    if k == 0 {
        1
    } else {
        k as u64 * factorial(k - 1)
    }
}

/// The weighted number of solutions in `piece`.
pub fn count_piece<S: Simd>(simd: S, piece: Piece, plan: Plan, clock: &Clock) -> u128 {
    let Some(piece) = &clock.time(|| Narrowed::new(piece)) else {
        return 0;
    };
    let sum = Sum {
        simd,
        piece,
        plan,
        clock,
    };
    let parts = clock.time(|| sum.outer_parts());
    let part = |first| {
        piece
            .outer
            .iter()
            .copied()
            .skip(first)
            .step_by(parts)
            .collect::<Vec<_>>()
    };
    (0..parts).map(|first| sum.over_tiles(&part(first))).sum()
}

struct Sum<'a, S> {
    simd: S,
    piece: &'a Narrowed,
    plan: Plan,
    clock: &'a Clock,
}

impl<S: Simd> Sum<'_, S> {
    /// Sums the cells that have one of these outer sets.
    fn over_tiles(&self, outer: &[ClassedLines]) -> u128 {
        let Self {
            simd,
            piece,
            plan,
            clock,
        } = *self;
        let Narrowed {
            fewer,
            more,
            ref leads,
            ..
        } = *piece;
        let axes = Axes {
            leads: leads.len(),
            outer: outer.len(),
            inner: plan
                .tile_width(leads.len(), S::LANES)
                .min(piece.inner.len()),
            inner_columns: more.columns(Odd),
        };
        let (more_join, fewer_odd) = clock.time(|| {
            let listings = self.lister(more, Even, outer).list_each(leads);
            let join = Join::new(simd, plan.join, plan.min_depth_to_share, &listings, axes);
            (join, self.lister(fewer, Odd, outer))
        });

        shared_sum(&piece.inner, axes.inner, &|inner| {
            let (fewer_join, more_odd) = clock.time(|| {
                let listings = self.lister(fewer, Even, inner).list_each(leads);
                let join = Dense::new(simd, &listings, axes, plan.min_depth_to_share);
                (join, self.lister(more, Odd, inner))
            });
            let over_cells = |odd| {
                let mut cells = Cells::new(axes);
                fewer_join.count_pairs(&fewer_odd.list(odd), &mut cells);
                cells.multiply(
                    simd,
                    leads,
                    outer,
                    inner,
                    #[inline(always)]
                    |lead, a, b| lead.weight(odd, a, b),
                );
                more_join.sum_over_pairs(&more_odd.list(odd), &cells)
            };
            shared_sum(&piece.odd_rows, 1, &|odd| clock.time(|| over_cells(odd[0])))
        })
    }

    /// Into how many parts to split the outer sets, so that a sparse join is not too large.
    fn outer_parts(&self) -> usize {
        const SAMPLE_STEP: usize = 41;
        let Narrowed {
            more, leads, outer, ..
        } = self.piece;
        if matches!(self.plan.join, JoinKind::Dense) {
            return 1;
        }
        let sample: Vec<_> = outer.iter().copied().step_by(SAMPLE_STEP).collect();
        let listing = self.lister(*more, Even, &sample).list(leads[0]);
        let prepared = listing.placements.len() * leads.len() * outer.len() / sample.len();
        prepared
            .div_ceil(self.plan.max_prepared)
            .clamp(1, outer.len())
    }

    fn lister(&self, colour: Colour, rows: Parity, columns: &[ClassedLines]) -> Lister<S> {
        Lister::new(self.simd, self.piece.n, colour, rows, columns)
    }
}

/// Sums `term` over `sets`, `len` at a time. Threads with nothing else to do take some.
fn shared_sum(
    sets: &[ClassedLines],
    len: usize,
    term: &(dyn Fn(&[ClassedLines]) -> u128 + Sync),
) -> u128 {
    sets.par_chunks(len).with_max_len(1).map(term).sum()
}
