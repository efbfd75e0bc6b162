//! `recheck`: counts a random sample of the recorded pieces again, and compares.

use nqueens::Backend;

use crate::args::RecheckArgs;
use crate::failure::Failure;
use crate::journal::{Host, Job, Reader, Record, Run, Source, Task};
use crate::ledger::Ledger;
use crate::ledger::gather::Gathered;
use crate::ledger::unit::Unit;
use crate::log;
use crate::progress::Progress;
use crate::shard::Shard;
use crate::words::{counted, share};
use crate::work::{self, Keeping};

/// Says how much was compared, unless some of it differs.
pub fn recheck(args: &RecheckArgs) -> Result<String, Failure> {
    let gathered = Gathered::new(args.shard.unwrap_or(Shard::WHOLE), &args.ignored);
    let ledger = gathered.read(&args.paths, Some(&args.journal))?.intact()?;
    let recorded = ledger.iter().flat_map(Ledger::units).map(Unit::len).sum();
    let Some(mut ledger) = ledger.filter(|_| recorded > 0) else {
        return Err(Failure::Incomplete("no piece is recorded, so none can be rechecked".into()));
    };
    ledger.agreed_tally().inspect_err(|_| ledger.warn_of_unmatched())?;
    let (n, scope) = (ledger.records.n, ledger.records.scope.clone());
    let counter = args.threads.counter(n, args.backend)?;

    let job = Job { n, task: Task::Recheck };
    let mut own = Ledger::new(n, ledger.records.all, scope, &args.ignored);
    let read = |reader: &mut Reader| own.read(reader);
    let keeping = Keeping::open(&args.journal, job, &args.keeping, read)?;
    own.agreed_tally()?;

    let host = args.keeping.host();
    args.ignored.warn_if_ignoring(&host);
    let sample =
        choose(&ledger, &own, args.sample.get(), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let compared = share(sample.iter().copied().map(Unit::len).sum(), recorded);
    let plan = plan(&sample, &own, args.backend, &host);

    ledger.absorb(&own, job);
    ledger.warn_of_unmatched();
    let counted_now: usize = plan.iter().map(|(_, pieces)| pieces.len()).sum();
    if counted_now > 0
        && let Err(failure) = ledger.agreed_tally()
    {
        log::warn(format_args!("{failure}"));
    }
    for (backend, pieces) in plan {
        let progress = Progress::new(format!("{job} on {backend}"), pieces.len() as u64, 0);
        let source = Source { path: args.journal.clone(), job, run: Run::start(backend, &host) };
        let counter = counter.clone().with_backend(backend)?;
        work::count_pieces(counter, pieces, source, Some(&keeping), progress, &mut ledger)?;
    }
    ledger.settled_tally()?;
    Ok(format!(
        "compared {compared} recorded pieces, {counted_now} of them counted now: no difference"
    ))
}

/// Takes `len` units at random.
///
/// First come those that this recheck's `own` journal has begun, so that it resumes with any seed, and
/// after the count has grown. Next come those that ignored records contradict, and then those that only one
/// run has counted.
fn choose<'a>(ledger: &'a Ledger, own: &Ledger, len: usize, seed: u64) -> Vec<Unit<'a>> {
    let (counted_twice, unconfirmed) = (ledger.counted_twice(), ledger.tally().unconfirmed);
    let mut units: Vec<_> = ledger.units().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut units);
    units.sort_by_cached_key(|unit| {
        let is_new = unit.pieces().all(|piece| own.records.of(piece).is_empty());
        let is_undoubted = !unit.pieces().any(|piece| unconfirmed.contains(&piece));
        (is_new, is_undoubted, unit.pieces().all(|piece| counted_twice.contains(&piece)))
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
    let (mut plan, mut repeats) = (Vec::<(Backend, Vec<u64>)>::new(), 0);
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
        if unit.run().is_some_and(|run| run.host == host.name() && run.backend == backend.name()) {
            repeats += pieces.len() as u64;
        }
        match plan.iter_mut().find(|(planned, _)| *planned == backend) {
            Some((_, planned)) => planned.extend(pieces),
            None => plan.push((backend, pieces)),
        }
    }
    if repeats > 0 {
        log::warn(format_args!(
            "for {}, this recheck has the same host and back end as the first count, so a fault would repeat; \
             use another machine, or --backend plain",
            counted(repeats, "piece")
        ));
    }
    plan.retain(|(_, pieces)| !pieces.is_empty());
    plan
}
