//! Counts one piece: the sum, over its cells, of black placements × white placements × weight.
//!
//! A cell says which rows and columns the black queens use. The white ones use all the others, and
//! the colours share no diagonal, so within a cell any black placement goes with any white one.

use crate::MAX_N;
use crate::board::Parity::{self, Even, Odd};
use crate::board::{Lines, off_centre};
use crate::pairs::{Dense, Layout, Sparse};
use crate::pieces::Piece;
use crate::quarters::{ColumnSets, Listing};
use crate::symmetry::{Family, LineSet, MAX_WEIGHT};
use crate::vector::Simd;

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
pub fn count_piece<S: Simd>(simd: S, piece: Piece) -> u128 {
    let Piece {
        family,
        leads,
        odd_rows,
    } = piece;
    let is_open = |lead: LineSet, odd: LineSet| {
        let fits = |colour: Colour| has_room(family.n, colour.rows(family.n, lead, odd));
        lead.row_weight(odd) > 0 && fits(Colour::Black) && fits(Colour::White)
    };
    let mut leads = leads.to_vec();
    leads.retain(|&lead| odd_rows.iter().any(|&odd| is_open(lead, odd)));
    let Some(&greatest) = leads.last() else {
        return 0;
    };

    let black_queens = greatest.lines.len() + odd_rows[0].lines.len();
    let [fewer, more] = if 2 * black_queens <= family.n {
        [Colour::Black, Colour::White]
    } else {
        [Colour::White, Colour::Black]
    };
    let [fewer, more] = [fewer, more]
        .map(|colour| [Even, Odd].map(|rows| Side::new(family, colour, rows, greatest)));

    // One colour's even rows meet the columns that the other's odd rows do.
    let (width, height) = (fewer[0].columns.len(), fewer[1].columns.len());
    let mut cells = vec![0; leads.len() * height * width];
    let layout = |own, probing| Layout {
        lead: height * width,
        own,
        probing,
    };
    let mut tallier = Dense::new(simd, fewer[0].list_each(simd, &leads), layout(1, width));
    let listings = more[0].list_each(simd, &leads);
    let mut weigher = if is_dense(family.n, black_queens.max(family.n - black_queens)) {
        Join::Dense(Dense::new(simd, listings, layout(width, 1)))
    } else {
        Join::Sparse(Sparse::new(simd, listings, layout(width, 1)))
    };

    let mut total = 0;
    for &odd in odd_rows
        .iter()
        .filter(|&&odd| leads.iter().any(|&lead| is_open(lead, odd)))
    {
        tallier.tally(&fewer[1].list(simd, odd), &mut cells);
        for (&lead, cells) in leads.iter().zip(cells.chunks_exact_mut(height * width)) {
            apply_weights(simd, lead, odd, [fewer[0].columns, fewer[1].columns], cells);
        }
        let probes = more[1].list(simd, odd);
        total += match &mut weigher {
            Join::Dense(join) => join.weigh(&probes, &cells),
            Join::Sparse(join) => join.weigh(&probes, &cells),
        };
    }
    total
}

/// Whether so many pairs of a colour fit that testing all is quicker. The limits are measured.
fn is_dense(n: usize, queens: usize) -> bool {
    queens <= n.div_ceil(2).clamp(10, 13)
}

enum Join<S: Simd> {
    Dense(Dense<S>),
    Sparse(Sparse<S>),
}

/// Multiplies each of one lead's cells by the number of solutions that one in it stands for.
fn apply_weights<S: Simd>(
    simd: S,
    lead: LineSet,
    odd_rows: LineSet,
    [across, down]: [&[LineSet]; 2],
    cells: &mut [u32],
) {
    let row_weight = lead.row_weight(odd_rows);
    simd.run(
        #[inline(always)]
        move || {
            for (cells, &down) in cells.chunks_exact_mut(across.len()).zip(down) {
                for (cell, &across) in cells.iter_mut().zip(across) {
                    *cell *= row_weight * lead.column_weight(across, down);
                }
            }
        },
    );
}

/// The colour of a square: black if its row and its column have the same parity.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colour {
    Black,
    White,
}

impl Colour {
    /// The lines of one parity that this colour uses when black uses `black`.
    fn lines(self, n: usize, black: LineSet, parity: Parity) -> Lines {
        match self {
            Self::Black => black.lines,
            Self::White => black.lines.complement(n, parity),
        }
    }

    fn rows(self, n: usize, lead: LineSet, odd_rows: LineSet) -> Lines {
        self.lines(n, lead, Even).with(self.lines(n, odd_rows, Odd))
    }
}

/// Whether one colour may have diagonals enough for a queen in each of `rows`.
fn has_room(n: usize, rows: Lines) -> bool {
    // Measured from the centre, a queen's two diagonals are r + c and r − c, and their squares sum
    // to 2r² + 2c². For m queens on distinct diagonals of one colour, that makes Σr² + Σc² at
    // least m(m² − 1)/3. `off_centre` doubles each distance.
    let queens = rows.len();
    let outermost_columns = (0..queens).map(|column| column / 2);
    let squares = rows
        .iter()
        .chain(outermost_columns)
        .map(|line| off_centre(n, line).pow(2));
    3 * squares.sum::<usize>() >= 4 * (queens.pow(3) - queens)
}

/// The quarter of one colour in the rows of one parity, as a piece uses it.
struct Side<'a> {
    n: usize,
    colour: Colour,
    rows: Parity,
    /// Black's sets of the columns that this quarter has.
    columns: &'a [LineSet],
    numbers: ColumnSets,
}

impl<'a> Side<'a> {
    fn new(family: &'a Family, colour: Colour, rows: Parity, greatest_lead: LineSet) -> Self {
        let n = family.n;
        let parity = if (rows == Even) == (colour == Colour::Black) {
            Even
        } else {
            Odd
        };
        let columns = greatest_lead.led(family.columns(parity));
        let own_columns = columns.iter().map(|&set| colour.lines(n, set, parity));
        Self {
            n,
            colour,
            rows,
            columns,
            numbers: ColumnSets::new(n, parity, own_columns),
        }
    }

    fn list<S: Simd>(&self, simd: S, black_rows: LineSet) -> Listing {
        let rows = self.colour.lines(self.n, black_rows, self.rows);
        Listing::new(simd, self.n, rows, &self.numbers)
    }

    fn list_each<S: Simd>(&self, simd: S, black_rows: &[LineSet]) -> impl Iterator<Item = Listing> {
        black_rows.iter().map(move |&rows| self.list(simd, rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quarters::MAX_ROW_PAIRS;

    #[test]
    fn no_quarter_with_room_has_more_rows_than_a_placement_holds() {
        for n in 1..=MAX_N {
            // A colour's quarters differ by at most a queen. The outermost rows have the most room.
            let crowded = 2 * (2 * MAX_ROW_PAIRS + 1) - 1;
            if crowded <= n {
                let outermost =
                    (0..crowded).map(|i| if i % 2 == 0 { i / 2 } else { n - 1 - i / 2 });
                assert!(
                    !has_room(n, Lines(outermost.map(|row| 1 << row).sum())),
                    "N = {n}"
                );
            }
        }
    }
}
