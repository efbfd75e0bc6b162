//! Narrows a piece to the sets of lines that can add to its count.

use super::room::{has_room, spread};
use crate::definition::board::Parity::{self, Even, Odd};
use crate::definition::board::{Colour, Lines};
use crate::definition::pieces::Piece;
use crate::definition::symmetry::ClassedLines;

/// Black's sets of lines. None of the four is empty.
///
/// The colour with `more` queens has the outer sets of columns in its even rows, and the inner ones
/// in its odd rows. The other colour has them the other way round.
pub struct Narrowed {
    pub n: usize,
    pub fewer: Colour,
    pub more: Colour,
    pub leads: Vec<ClassedLines>,
    pub odd_rows: Vec<ClassedLines>,
    pub outer: Vec<ClassedLines>,
    pub inner: Vec<ClassedLines>,
}

impl Narrowed {
    /// Keeps the sets that have a weight with some lead, and leave room with the most
    /// spread of the others. `None` if the count is 0.
    pub fn new(piece: Piece) -> Option<Self> {
        let (n, greatest, [fewer, more]) = (piece.n, piece.leads.last()?, piece.colours());
        let parities = [Even, Odd, more.columns(Even), more.columns(Odd)];
        let [outer, inner] = [2, 3].map(|kind| piece.columns[parities[kind] as usize]);
        let mut kinds = [piece.leads, piece.odd_rows, outer, inner]
            .map(|sets| greatest.up_to_its_class(sets).to_vec());

        kinds[0].retain(|lead| lead.row_weight(piece.odd_rows[0]) > 0);

        let lines = |set: &ClassedLines, parity: Parity| more.lines(n, set.lines, parity);
        let mut widest = [Lines(0); 4];
        for (kind, sets) in kinds.iter().enumerate() {
            widest[kind] = sets
                .iter()
                .map(|set| lines(set, parities[kind]))
                .max_by_key(|&lines| spread(n, lines))?;
        }
        for (kind, sets) in kinds.iter_mut().enumerate() {
            sets.retain(|set| {
                let mut all = widest;
                all[kind] = lines(set, parities[kind]);
                has_room(n, all[0].with(all[1]), all[2].with(all[3]))
            });
            // Neighbours then share most lines, and so most of what they load.
            sets.sort_unstable_by_key(|set| set.lines.0);
        }
        // If the widest sets have no room together, none is left of any kind.
        let [leads, odd_rows, outer, inner] = kinds;
        (!leads.is_empty()).then_some(Self {
            n,
            fewer,
            more,
            leads,
            odd_rows,
            outer,
            inner,
        })
    }
}
