//! Counts one piece: the sum, over its cells, of black placements × white placements × weight.
//!
//! A cell says which rows and columns the black queens use. The white ones use all the others, and
//! the colours share no diagonal, so within a cell any black placement goes with any white one.

use super::cells::{Axes, Cells};
use super::pairs::{Dense, Join, JoinKind};
use super::quarters::{ColumnSets, Listing};
use super::room::has_room;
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

/// The weighted number of solutions in `piece`, with the join that suits it.
pub fn count_piece<S: Simd>(simd: S, piece: Piece) -> u128 {
    let [_, more] = piece.colours();
    count_with(simd, piece, JoinKind::quickest(piece.n, piece.queens(more)))
}

/// The same, with this kind of join for the colour that has more queens.
pub fn count_with<S: Simd>(simd: S, piece: Piece, kind: JoinKind) -> u128 {
    let (leads, odd_rows) = rows_worth_counting(piece);
    let Some(&greatest) = leads.last() else {
        return 0;
    };
    let columns = piece.columns.map(|sets| greatest.up_to_its_class(sets));
    let [fewer, more] = piece
        .colours()
        .map(|colour| Quarters::new(simd, piece.n, colour, columns));
    let axes = Axes {
        leads: leads.len(),
        sets: columns.map(<[_]>::len),
        inner: more.colour.columns(Odd),
    };
    let mut fewer_join = Dense::new(simd, fewer.list_each(&leads), axes);
    let mut more_join = Join::new(simd, kind, more.list_each(&leads), axes);

    let mut cells = Cells::new(axes);
    let count = |odd: ClassedLines| {
        fewer_join.count_pairs(&fewer.list(Odd, odd), &mut cells);
        cells.multiply(
            simd,
            &leads,
            columns,
            #[inline(always)]
            |lead, a, b| lead.weight(odd, a, b),
        );
        more_join.sum_over_pairs(&more.list(Odd, odd), &cells)
    };
    odd_rows.into_iter().map(count).sum()
}

/// The leads and the sets of odd rows that have a weight, and leave both colours room.
fn rows_worth_counting(piece: Piece) -> (Vec<ClassedLines>, Vec<ClassedLines>) {
    let n = piece.n;
    let is_worth = |lead: ClassedLines, odd: ClassedLines| {
        let rows = |colour: Colour| {
            colour
                .lines(n, lead.lines, Even)
                .with(colour.lines(n, odd.lines, Odd))
        };
        lead.row_weight(odd) > 0
            && piece
                .colours()
                .iter()
                .all(|&colour| has_room(n, rows(colour)))
    };
    let (mut leads, mut odd_rows) = (piece.leads.to_vec(), piece.odd_rows.to_vec());
    leads.retain(|&lead| odd_rows.iter().any(|&odd| is_worth(lead, odd)));
    odd_rows.retain(|&odd| leads.iter().any(|&lead| is_worth(lead, odd)));
    (leads, odd_rows)
}

/// The two quarters of one colour, with the columns that a piece lets them use.
pub struct Quarters<S> {
    simd: S,
    n: usize,
    colour: Colour,
    /// By the [`Parity`] of the quarter's rows.
    columns: [ColumnSets; 2],
}

impl<S: Simd> Quarters<S> {
    /// Takes black's sets of even columns, and of odd ones.
    pub fn new(simd: S, n: usize, colour: Colour, black_columns: [&[ClassedLines]; 2]) -> Self {
        let columns = [Even, Odd].map(|rows| {
            let parity = colour.columns(rows);
            let sets = black_columns[parity as usize].iter();
            ColumnSets::new(
                n,
                parity,
                sets.map(|set| colour.lines(n, set.lines, parity)),
            )
        });
        Self {
            simd,
            n,
            colour,
            columns,
        }
    }

    /// The placements in the rows of one parity, when black has `black_rows` of them.
    pub fn list(&self, parity: Parity, black_rows: ClassedLines) -> Listing {
        let rows = self.colour.lines(self.n, black_rows.lines, parity);
        Listing::new(self.simd, self.n, rows, &self.columns[parity as usize])
    }

    pub fn list_each(&self, leads: &[ClassedLines]) -> impl Iterator<Item = Listing> {
        leads.iter().map(|&lead| self.list(Even, lead))
    }
}
