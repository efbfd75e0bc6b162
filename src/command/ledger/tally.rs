//! Adds up a ledger, and finds the records in it that contradict each other.

use std::collections::HashMap;
use std::sync::Arc;

use rangemap::RangeSet;

use super::Ledger;
use super::disagreement::{self, Disagreement};
use super::groups::Equations;
use crate::failure::Failure;
use crate::journal::Record;
use crate::ranges;

/// To find the other party to a group's disagreement takes a search, so only so many are named.
const MAX_GROUPS_NAMED: usize = 20;

pub struct Tally {
    /// The sum over the ledger's scope, once no piece is left.
    pub total: Option<u128>,
    pub left: RangeSet<u64>,
    /// A report on the records that contradict each other, if any do.
    pub disagreements: Option<String>,
}

impl Ledger {
    /// The tally, unless some records contradict each other.
    pub fn agreed_tally(&self) -> Result<Tally, Failure> {
        let mut tally = self.tally();
        tally.disagreements.take().map_or(Ok(tally), |report| Err(Failure::Refused(report)))
    }

    pub fn tally(&self) -> Tally {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_cached_key(|group| group.len());
        let (mut equations, mut of_groups) = (Equations::default(), Vec::new());
        let is_unknown = |piece| !self.singles.contains_key(&piece);
        for (place, &group) in groups.iter().enumerate() {
            let mut known = group.each_piece().filter_map(|piece| self.singles.get(&piece));
            let rest = known.try_fold(group.count, |rest, single| rest.checked_sub(single.count));
            let unknown = group.each_piece().filter(|&piece| is_unknown(piece));
            if !rest.is_some_and(|rest| equations.add(unknown, rest))
                && of_groups.len() < MAX_GROUPS_NAMED
            {
                of_groups
                    .push(Disagreement(group.clone(), self.overlapping(group, &groups[..place])));
            }
        }

        let mut disagreements = [&self.disagreements[..], &of_groups].concat();
        if disagreements.is_empty() {
            disagreements.extend(self.part_above_whole());
        }
        let of_singles: u128 = self.singles.values().map(|single| u128::from(single.count)).sum();
        let rest = equations.sum(self.scope.clone(), is_unknown);
        Tally {
            total: rest.as_ref().ok().map(|&rest| of_singles + u128::from(rest)),
            left: rest.err().into_iter().flatten().map(|piece| piece..piece + 1).collect(),
            disagreements: disagreement::report(&disagreements, self.n, self.all),
        }
    }

    /// A record that `group` was found to contradict: one of the `earlier` groups, or the singles
    /// within it, taken together.
    fn overlapping(&self, group: &Record, earlier: &[&Record]) -> Record {
        let mut singles =
            group.each_piece().filter_map(|piece| Some(self.singles.get(&piece)?.record(piece)));
        if let Some(mut all) = singles.next() {
            let mut pieces: RangeSet<_> = all.pieces.drain(..).collect();
            let source = Arc::clone(&all.source);
            for single in singles.filter(|single| Arc::ptr_eq(&single.source, &source)) {
                pieces.extend(single.pieces);
                all.count = all.count.saturating_add(single.count);
            }
            all.pieces.extend(pieces);
            return all;
        }
        let pieces: RangeSet<_> = group.pieces.iter().cloned().collect();
        let overlaps = |other: &&&Record| other.pieces.iter().any(|range| pieces.overlaps(range));
        (*earlier.iter().find(overlaps).expect("a group alone contradicts nothing")).clone()
    }

    /// Equations would let a count be negative, so that a part of a shard could exceed all of it.
    fn part_above_whole(&self) -> Option<Disagreement> {
        let shard = |whole: &Record| whole.source.job.pieces(self.all);
        let finished =
            self.wholes.iter().filter(|whole| whole.len() == ranges::len([&shard(whole)]));
        let finished: HashMap<_, _> = finished.map(|whole| (shard(whole), whole)).collect();
        self.wholes.iter().find_map(|part| {
            let whole = finished.get(&shard(part)).filter(|whole| whole.count < part.count)?;
            Some(Disagreement((*whole).clone(), part.clone()))
        })
    }
}
