//! `recheck`: counts a random sample of the recorded pieces again, and compares.

use nqueens::Backend;

use crate::args::RecheckArgs;
use crate::failure::Failure;
use crate::import::Imports;
use crate::journal::{Host, Job, Reader, Run, Source, Task};
use crate::ledger::{Gathered, Ledger};
use crate::progress::Progress;
use crate::shard::Shard;
use crate::status::{self, pieces_in_words};
use crate::version1::Unit;
use crate::work::{self, Keeping};

/// Says how much was compared, unless some of it differs.
pub fn recheck(args: &RecheckArgs) -> Result<String, Failure> {
    let gathered = Gathered::new(args.shard.unwrap_or(Shard::WHOLE), &args.ignored);
    let ledger = gathered.read(&args.paths, Some(&args.journal))?.intact()?;
    let recorded = ledger.iter().flat_map(Ledger::units).map(Unit::len).sum();
    let checked = match ledger.filter(|_| recorded > 0) {
        Some(ledger) => ledger.agreed_tally().map(|_| ledger),
        None => Err(Failure::Incomplete("no piece is recorded, so none can be rechecked".into())),
    };
    let mut ledger = checked.inspect_err(|_| args.ignored.warn_of_unmatched())?;
    let counter = args.threads.counter(ledger.n, args.backend)?;

    let job = Job { n: ledger.n, task: Task::Recheck };
    let mut own = Ledger::new(ledger.n, ledger.all, ledger.scope.clone());
    let read = |reader: &mut Reader| own.read(reader, &args.ignored);
    let keeping = Keeping::open(&args.journal, job, &args.keeping, read)?;
    args.ignored.warn_of_unmatched();
    own.agreed_tally()?;

    let host = args.keeping.host();
    args.ignored.warn_if_ignoring(&host);
    let sample =
        choose(&ledger, &own, args.sample.get(), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let compared = status::share(sample.iter().copied().map(Unit::len).sum(), recorded);
    let plan = plan(&sample, &own, args.backend, &host);

    Imports::new(&own, &ledger).add_to(None, &mut ledger)?;
    let counted_now: usize = plan.iter().map(|(_, pieces)| pieces.len()).sum();
    if counted_now > 0
        && let Err(failure) = ledger.agreed_tally()
    {
        crate::log(format_args!("warning: {failure}"));
    }
    for (backend, pieces) in plan {
        let progress = Progress::new(format!("{job} on {backend}"), pieces.len() as u64, 0);
        let source = Source { path: args.journal.clone(), job, run: Run::start(backend, &host) };
        let counter = counter.clone().with_backend(backend)?;
        work::count_pieces(counter, pieces, source, Some(&keeping), progress, &mut ledger)?;
    }
    ledger.agreed_tally()?;
    Ok(format!(
        "compared {compared} recorded pieces, {counted_now} of them counted now: no difference"
    ))
}

/// Takes `len` units at random.
///
/// First come those that this recheck's `own` journal has begun, so that it resumes with any seed, and
/// after the count has grown. Next come those that only one run has counted.
fn choose<'a>(ledger: &'a Ledger, own: &Ledger, len: usize, seed: u64) -> Vec<Unit<'a>> {
    let counted_twice = ledger.counted_twice();
    let mut units: Vec<_> = ledger.units().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut units);
    units.sort_by_cached_key(|unit| {
        let is_new = unit.pieces().all(|piece| own.of(piece).is_empty());
        (is_new, unit.pieces().all(|piece| counted_twice.contains(&piece)))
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
        let is_left =
            |&piece: &u64| own.of(piece).iter().all(|record| Some(record.run()) == unit.run());
        let pieces: Vec<_> = unit.pieces().filter(is_left).collect();
        let backend = wanted.unwrap_or_else(|| another_backend(unit.backend()));
        if unit.run().is_some_and(|run| run.host == host.name() && run.backend == backend.name()) {
            repeats += pieces.len() as u64;
        }
        match plan.iter_mut().find(|(planned, _)| *planned == backend) {
            Some((_, planned)) => planned.extend(pieces),
            None => plan.push((backend, pieces)),
        }
    }
    if repeats > 0 {
        crate::warn_once(format!(
            "for {}, this recheck has the same host and back end as the first count, so a fault would repeat; \
             use another machine, or --backend plain",
            pieces_in_words(repeats)
        ));
    }
    plan.retain(|(_, pieces)| !pieces.is_empty());
    plan
}

/// The widest back end other than `first`. It is never `plain`, which takes far longer.
fn another_backend(first: &str) -> Backend {
    let is_other = |backend: &Backend| {
        *backend != Backend::Plain && backend.name() != first && backend.is_supported()
    };
    Backend::ALL.iter().copied().find(is_other).unwrap_or(Backend::Portable)
}
