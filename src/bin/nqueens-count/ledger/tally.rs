//! Adds up a ledger, and checks the result.

use rangemap::RangeSet;

use super::Ledger;
use super::disagreement::Disagreements;
use crate::failure::Failure;

#[derive(Default)]
pub struct Tally {
    /// The sum over the ledger's scope, if no piece is left.
    pub sum: u128,
    pub left: RangeSet<u64>,
    pub disagreements: Disagreements,
}

impl Ledger {
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for piece in self.scope.clone() {
            match self.first(piece) {
                Some(record) => tally.sum += u128::from(record.count),
                None => tally.left.insert(piece..piece + 1),
            }
            if self.is_disputed(piece) {
                tally.disagreements.add(|| self.disagreement(piece));
            }
        }
        self.version1.complete(&mut tally, self);
        tally
    }

    /// The tally, unless some records contradict each other.
    pub fn agreed_tally(&self) -> Result<Tally, Failure> {
        let tally = self.tally();
        if tally.disagreements.is_empty() {
            Ok(tally)
        } else {
            Err(Failure::Refused(tally.disagreements.to_string()))
        }
    }

    /// The sum of a tally with no piece left. Fails if it is the board's total, and that total is impossible.
    pub fn checked_sum(&self, tally: &Tally) -> Result<u128, Failure> {
        // Nielsen proves this in arXiv 2601.05856.
        const MULTIPLE_OF_4_FROM: usize = 6;
        let (n, sum) = (self.n, tally.sum);
        if self.scope == (0..self.all) && n >= MULTIPLE_OF_4_FROM && !sum.is_multiple_of(4) {
            return Err(Failure::Refused(format!(
                "the records sum to {sum}, but the total for N = {n} is a multiple of 4; \
                 some record is wrong, and `nqueens-count recheck` can find it"
            )));
        }
        Ok(sum)
    }
}
