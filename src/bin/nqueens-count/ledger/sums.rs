//! All the sums that some journals of version 1 hold: what follows from them, and which contradict something.

use std::collections::{BTreeMap, HashMap, HashSet};

use rangemap::RangeSet;

use super::Ignored;
use super::conflict::{self, Claim, Conflict, Conflicts};
use super::equations::Equations;
use super::records::Records;
use crate::journal::{Job, Record, Sum, version1};
use crate::{output, ranges};

/// The sums of version 1, in the order in which they were read. They are all treated as one run,
/// because a rerun cannot be told from a copy.
#[derive(Default)]
pub struct Sums(pub Vec<Sum>);

impl Sums {
    /// Adds the sums that only `other` has, and gives their lines for the journal of `job`.
    pub fn absorb(&mut self, other: &Self, job: Job) -> String {
        let mut seen: HashSet<_> = self.0.iter().map(|sum| (&sum.pieces, sum.count)).collect();
        let new = other.0.iter().filter(|sum| seen.insert((&sum.pieces, sum.count)));
        let new: Vec<_> = new.cloned().collect();
        self.0.extend_from_slice(&new);
        version1::text(&new, job)
    }

    /// The pieces of each sum that has been counted again, piece by piece, in records that are `wanted`.
    /// A sum can be compared only as a whole.
    pub fn recounted(&self, records: &Records, wanted: impl Fn(&Record) -> bool) -> RangeSet<u64> {
        let is_recounted =
            |sum: &&Sum| sum.each_piece().all(|piece| records.of(piece).iter().any(&wanted));
        self.0.iter().filter(is_recounted).flat_map(|sum| sum.pieces.clone()).collect()
    }

    /// Each sum that shares no piece with an earlier one, and all the pieces of those sums.
    pub fn disjoint(&self) -> (Vec<&Sum>, RangeSet<u64>) {
        let mut taken = RangeSet::new();
        let take = |sum: &&Sum| {
            let is_free = !sum.pieces.iter().any(|range| taken.overlaps(range));
            if is_free {
                taken.extend(sum.pieces.iter().cloned());
            }
            is_free
        };
        (self.0.iter().filter(take).collect(), taken)
    }

    /// The sum of the pieces that have no record, or else those that must be counted to determine it.
    /// Adds to `conflicts` the sums that contradict each other, or kept records.
    pub fn solve(&self, records: &Records, conflicts: &mut Conflicts) -> Result<u64, Vec<u64>> {
        let mut sums: Vec<_> = self.0.iter().collect();
        sums.sort_by_cached_key(|sum| sum.len());
        let is_unknown = |piece| records.of(piece).is_empty();
        let mut equations = Equations::default();
        for sum in sums {
            let unknown = sum.each_piece().filter(|&piece| is_unknown(piece));
            if !unexplained(sum, records).is_some_and(|rest| equations.add(unknown, rest)) {
                conflicts.add(|| self.conflict_with(sum, records));
            }
        }
        if conflicts.is_empty()
            && let Some([whole, part]) = self.part_above_whole(records.piece_count)
        {
            conflicts.add(|| conflict(&whole, vec![claim(&whole), claim(&part)], records));
        }
        equations.sum(records.scope.clone(), is_unknown)
    }

    /// The pieces that must be counted to confirm the sums that ignored records contradict. Adds
    /// those sums to `conflicts`.
    pub fn unconfirmed(&self, records: &Records, conflicts: &mut Conflicts) -> Vec<u64> {
        let mut pieces = Vec::new();
        for sum in self.0.iter().filter(|sum| is_unconfirmed(sum, records)) {
            pieces.extend(sum.each_piece().filter(|&piece| records.of(piece).is_empty()));
            conflicts.add(|| self.conflict_with(sum, records));
        }
        pieces
    }

    /// The conflict on a sum that holds `piece`, if that sum was counted again in full and came out
    /// differently.
    pub fn conflict_on(&self, piece: u64, records: &Records) -> Option<Conflict> {
        let differs = |sum: &&Sum| {
            sum.pieces.iter().any(|range| range.contains(&piece))
                && sum.each_piece().all(|piece| !records.of(piece).is_empty())
                && unexplained(sum, records) != Some(0)
        };
        self.0.iter().find(differs).map(|sum| self.conflict_with(sum, records))
    }

    /// The conflict between `sum` and the other records of its pieces.
    fn conflict_with(&self, sum: &Sum, records: &Records) -> Conflict {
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
        let overlaps = |other: &&Sum| other.pieces.iter().any(|range| own.pieces.overlaps(range));
        let others = by_run.into_values().chain(self.0.iter().filter(overlaps).map(claim));
        conflict(sum, [claim(sum)].into_iter().chain(others).collect(), records)
    }

    /// The sum of a finished shard, and a greater sum of only a part of it. The equations miss this,
    /// because they would let a count be negative.
    fn part_above_whole(&self, piece_count: u64) -> Option<[Sum; 2]> {
        let journals: Vec<_> = self.0.chunk_by(Sum::shares_origin_with).map(Sum::merged).collect();
        let shard = |sum: &Sum| sum.job().pieces(piece_count);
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
fn is_unconfirmed(sum: &Sum, records: &Records) -> bool {
    let counts = |piece| records.with_ignored(piece).map(|record| u128::from(record.count));
    let most: u128 = sum.each_piece().filter_map(|piece| counts(piece).max()).sum();
    let least: Option<u128> = sum.each_piece().map(|piece| counts(piece).min()).sum();
    let count = u128::from(sum.count);
    (most > count || least.is_some_and(|least| least < count))
        && sum.each_piece().any(|piece| records.of(piece).is_empty())
}

fn claim(sum: &Sum) -> Claim {
    Claim {
        path: sum.path().into(),
        job: sum.job(),
        pieces: sum.pieces.iter().cloned().collect(),
        count: sum.count.into(),
        run: "a run of journal version 1".into(),
    }
}

/// The conflict between these `claims`, of which the first is that of `sum`.
fn conflict(sum: &Sum, claims: Vec<Claim>, records: &Records) -> Conflict {
    let numbers = claims[0].pieces.iter().map(|range| range.start + 1..range.end + 1);
    // The shell must expand this `$I`, but no `$` in the folder's name.
    let journal = output::quoted(&claims[0].path.with_file_name("recount-")) + "$I.journal";
    let mut remedy = format!(
        "to settle it, add up `{}` for I = {}\n  \
         if that does not give {}, leave out each file that has that count; version 1 has no runs to ignore",
        conflict::recount(records, "$I", &journal),
        ranges::format(numbers),
        sum.count,
    );
    let runs = Ignored::runs_of(sum.each_piece().flat_map(|piece| records.of(piece)));
    if runs.is_empty() {
        remedy += "\n  if it does, leave out any other file of version 1 that is named above";
    } else {
        remedy += &format!("\n  if it does, add {runs}");
    }
    Conflict { claims, remedy }
}
