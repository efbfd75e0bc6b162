//! `recheck`: counts a random sample of the recorded pieces again, and compares.

use std::sync::Arc;

use nqueens::Backend;

use super::work;
use crate::args::{Inputs, RecheckArgs};
use crate::failure::Failure;
use crate::journal::{Host, Job, Opening, Record, Task};
use crate::ledger::{Ledger, Loaded, Records, Unit};
use crate::output::{self, Progress, counted, share};

/// Runs the recheck, and says how much was compared. Fails if any count differs.
pub fn recheck(args: &RecheckArgs) -> Result<String, Failure> {
    let Inputs { paths, ignored } = &args.inputs;
    let mut loaded = Loaded::new(args.shard, ignored).read(paths, Some(&args.journal))?;
    loaded.check_all_exist()?;
    let ledger = loaded.intact()?;
    let recorded = ledger.as_ref().map_or(0, |ledger| ledger.units().map(Unit::len).sum());
    let is_alone = loaded.has_excepted && ledger.is_none();
    let mut ledger = ledger.filter(|_| recorded > 0).ok_or_else(|| no_records(args, is_alone))?;
    ledger.agreed_tally().inspect_err(|_| ledger.warn_of_unmatched())?;
    let Records { n, piece_count, ref scope, .. } = ledger.records;
    let counter = args.threads.counter(n, args.backend)?;

    let job = Job { n, task: Task::Recheck };
    let mut own = Ledger::new(n, piece_count, scope.clone(), ignored);
    let mut opening = Opening::new(&args.journal, job, &args.journal_args)?;
    own.read(&mut opening.reader)?;
    let own_tally = own.agreed_tally()?;
    if opening.reader.header().is_some() {
        output::note_resuming(&args.journal, own.finished_pieces(&own_tally));
    }
    let journal = Arc::new(opening.finish()?);

    let host = args.journal_args.host();
    work::introduce(&host, ignored);
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let sample = choose(&ledger, &own, args.sample.get(), seed);
    let compared = share(sample.iter().copied().map(Unit::len).sum(), recorded);
    let plan = plan(&sample, &own, args.backend, &host);

    ledger.absorb(&own, job);
    ledger.warn_of_unmatched();
    let counted_now: usize = plan.iter().map(|(_, pieces)| pieces.len()).sum();
    if counted_now > 0
        && let Err(failure) = ledger.agreed_tally()
    {
        output::warn(failure);
    }
    for (backend, pieces) in plan {
        let progress = Progress::new(format!("{job} on {backend}"), pieces.len() as u64, 0);
        let counter = counter.clone().with_backend(backend)?;
        work::count_pieces(counter, pieces, &host, journal.clone(), progress, &mut ledger)?;
    }
    journal.sync()?;
    ledger.tally().check_settled()?;
    Ok(format!(
        "compared {compared} recorded pieces, {counted_now} of them counted now: no difference"
    ))
}

fn no_records(args: &RecheckArgs, is_own_journal_alone: bool) -> Failure {
    if is_own_journal_alone {
        let fault = "cannot both be rechecked and take the new counts; give --journal another file";
        return Failure::Refused(format!("{} {fault}", args.journal.display()));
    }
    let shard = args.shard.map_or(String::new(), |shard| format!(" in shard {shard}"));
    let runs = if args.inputs.ignored.is_empty() { "" } else { " by a run that is not ignored" };
    Failure::Incomplete(format!("no piece is recorded{shard}{runs}, so none can be rechecked"))
}

/// Takes `len` units at random.
///
/// First come those that this recheck's `own` journal has begun, so that it resumes with any seed, and
/// after the count has grown. Next come those that ignored records contradict, and then those that only one
/// run has counted.
fn choose<'a>(ledger: &'a Ledger, own: &Ledger, len: usize, seed: u64) -> Vec<Unit<'a>> {
    let counted_twice = ledger.counted_twice();
    let unconfirmed = ledger.tally().unconfirmed;
    let mut units: Vec<_> = ledger.units().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut units);
    units.sort_by_cached_key(|unit| {
        let is_new = unit.pieces().all(|piece| own.records.of(piece).is_empty());
        let is_confirmed = !unit.pieces().any(|piece| unconfirmed.contains(&piece));
        (is_new, is_confirmed, unit.pieces().all(|piece| counted_twice.contains(&piece)))
    });
    units.truncate(len);
    units
}

/// The pieces of the sample that are left to count, by back end.
fn plan(
    sample: &[Unit],
    own: &Ledger,
    wanted: Option<Backend>,
    host: &Host,
) -> Vec<(Backend, Vec<u64>)> {
    let mut plan = Vec::<(Backend, Vec<u64>)>::new();
    let mut repeats = 0;
    for &unit in sample {
        // The first count may itself be an import of this recheck, and then it is not a second count.
        let is_second_count = |record: &Record| {
            Some(record.run()) != unit.run()
                && wanted.is_none_or(|wanted| record.run().backend == wanted.name())
        };
        let is_left = |&piece: &u64| !own.records.of(piece).iter().any(is_second_count);
        let pieces: Vec<_> = unit.pieces().filter(is_left).collect();
        // If the first back end is not known, it was most likely the widest.
        let first = unit.run().map_or(work::another_backend("").name(), |run| &run.backend);
        let backend = wanted.unwrap_or_else(|| work::another_backend(first));
        if unit.run().is_some_and(|run| host.matches(&run.host) && run.backend == backend.name()) {
            repeats += pieces.len() as u64;
        }
        match plan.iter_mut().find(|(planned, _)| *planned == backend) {
            Some((_, planned)) => planned.extend(pieces),
            None => plan.push((backend, pieces)),
        }
    }
    if repeats > 0 {
        output::warn(format_args!(
            "for {}, this recheck has the same host and back end as the first count, so a fault would repeat; \
             use another machine, or --backend plain",
            counted(repeats, "piece")
        ));
    }
    plan.retain(|(_, pieces)| !pieces.is_empty());
    plan
}
