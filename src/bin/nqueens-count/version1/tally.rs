//! Adds the sums to a tally, and finds those that contradict something.

use std::collections::{BTreeMap, HashMap};

use rangemap::RangeSet;

use super::equations::Equations;
use super::sum::Sum;
use super::sums::Sums;
use crate::ledger::disagreement::{self, Claim, Disagreement};
use crate::ledger::records::Records;
use crate::ledger::tally::Tally;
use crate::ranges;

impl Sums {
    /// Completes a tally of single pieces with all that follows from the sums.
    pub fn complete(&self, tally: &mut Tally, records: &Records) {
        if self.0.is_empty() {
            return;
        }
        let mut sums: Vec<_> = self.0.iter().collect();
        sums.sort_by_cached_key(|sum| sum.len());
        let is_unknown = |piece| records.of(piece).is_empty();
        let mut equations = Equations::default();
        for sum in sums {
            let unknown = sum.each_piece().filter(|&piece| is_unknown(piece));
            if !unexplained(sum, records).is_some_and(|rest| equations.add(unknown, rest)) {
                tally.disagreements.add(|| self.disagreement_with(sum, records));
            } else if is_in_doubt(sum, records) {
                let unknown = sum.each_piece().filter(|&piece| is_unknown(piece));
                tally.unconfirmed.extend(unknown.map(|piece| piece..piece + 1));
                tally.doubts.add(|| self.disagreement_with(sum, records));
            }
        }
        if tally.disagreements.is_empty()
            && let Some([whole, part]) = self.part_above_whole(records.all)
        {
            tally
                .disagreements
                .add(|| disagreement(&whole, vec![claim(&whole), claim(&part)], records));
        }
        match equations.sum(records.scope.clone(), is_unknown) {
            Ok(rest) => (tally.sum, tally.left) = (tally.sum + u128::from(rest), RangeSet::new()),
            Err(left) => tally.left = left.into_iter().map(|piece| piece..piece + 1).collect(),
        }
    }

    /// A sum that holds `piece`, has been counted again in full, and came out differently.
    pub fn disagreement_on(&self, piece: u64, records: &Records) -> Option<Disagreement> {
        let differs = |sum: &&Sum| {
            sum.pieces.iter().any(|range| range.contains(&piece))
                && sum.each_piece().all(|piece| !records.of(piece).is_empty())
                && unexplained(sum, records) != Some(0)
        };
        self.0.iter().find(differs).map(|sum| self.disagreement_with(sum, records))
    }

    /// The disagreement between `sum` and the other records of its pieces.
    fn disagreement_with(&self, sum: &Sum, records: &Records) -> Disagreement {
        let mut by_run = BTreeMap::<_, Claim>::new();
        for record in sum.each_piece().flat_map(|piece| records.with_ignored(piece)) {
            let of_run = by_run.entry((&record.source.path, record.source.run.id));
            let claim = of_run.or_insert_with(|| Claim::of(record));
            if !claim.pieces.contains(&record.piece) {
                claim.pieces.insert(record.piece..record.piece + 1);
                claim.count += u128::from(record.count);
            }
        }
        let own = claim(sum);
        let overlapping = self
            .0
            .iter()
            .filter(|other| other.pieces.iter().any(|range| own.pieces.overlaps(range)));
        let claims =
            [claim(sum)].into_iter().chain(by_run.into_values()).chain(overlapping.map(claim));
        disagreement(sum, claims.collect(), records)
    }

    /// The sum of a finished shard, and a greater sum of only a part of it. The equations miss this,
    /// because they would let a count be negative.
    fn part_above_whole(&self, all: u64) -> Option<[Sum; 2]> {
        let merged = |sums: &[Sum]| Sum {
            pieces: sums.iter().flat_map(|sum| sum.pieces.clone()).collect(),
            count: sums.iter().fold(0, |count, sum| sum.count.saturating_add(count)),
            ..sums[0].clone()
        };
        let journals: Vec<_> = self.0.chunk_by(Sum::shares_origin_with).map(merged).collect();
        let shard = |sum: &Sum| sum.job().pieces(all);
        let finished = journals.iter().filter(|sum| sum.len() == ranges::len([&shard(sum)]));
        let finished: HashMap<_, _> = finished.map(|whole| (shard(whole), whole)).collect();
        journals.iter().find_map(|part| {
            let whole = finished.get(&shard(part)).filter(|whole| whole.count < part.count)?;
            Some([(*whole).clone(), part.clone()])
        })
    }
}

/// What is left of a sum after the pieces that have records. `None` if that is negative.
fn unexplained(sum: &Sum, records: &Records) -> Option<u64> {
    let mut firsts = sum.each_piece().filter_map(|piece| records.first(piece));
    firsts.try_fold(sum.count, |rest, record| rest.checked_sub(record.count))
}

/// Whether ignored records contradict a sum that the kept ones have not counted again in full.
fn is_in_doubt(sum: &Sum, records: &Records) -> bool {
    let counts = |piece| records.with_ignored(piece).map(|record| u128::from(record.count));
    let most: u128 = sum.each_piece().filter_map(|piece| counts(piece).max()).sum();
    let least: Option<u128> = sum.each_piece().map(|piece| counts(piece).min()).sum();
    let count = u128::from(sum.count);
    (most > count || least.is_some_and(|least| least < count))
        && sum.each_piece().any(|piece| records.of(piece).is_empty())
}

fn claim(sum: &Sum) -> Claim {
    Claim {
        path: sum.origin.path.clone(),
        job: sum.job(),
        pieces: sum.pieces.iter().cloned().collect(),
        count: sum.count.into(),
        run: "a run of journal version 1".into(),
    }
}

/// The first of `claims` is that of `sum`.
fn disagreement(sum: &Sum, claims: Vec<Claim>, records: &Records) -> Disagreement {
    let numbers = claims[0].pieces.iter().map(|range| range.start + 1..range.end + 1);
    let mut remedy = format!(
        "to settle it, add up `{}` for I = {}\n  \
         if that does not give {}, leave out each file that has that count; version 1 has no runs to ignore",
        disagreement::recount(records, "$I", &claims[0].path.with_file_name("recount-$I.journal")),
        ranges::format(numbers),
        sum.count,
    );
    let runs = Disagreement::ignoring(sum.each_piece().flat_map(|piece| records.of(piece)));
    remedy += &match &*runs {
        "" => "\n  if it does, leave out any other file of version 1 that is named above".into(),
        _ => format!("\n  if it does, add {runs}"),
    };
    Disagreement { claims, remedy }
}
