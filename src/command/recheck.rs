//! `recheck`: counts a random sample of the recorded pieces again, and compares.

use std::sync::Arc;

use nqueens::Backend;
use rangemap::RangeSet;

use crate::args::RecheckArgs;
use crate::failure::Failure;
use crate::journal::{Job, Journal, Reader, Record, Run, Source, Task};
use crate::ledger::{Gathered, Ledger};
use crate::progress::Progress;
use crate::work::{self, Keeping};
use crate::{ranges, status};

/// Says how much was compared, unless some of it differs.
pub fn recheck(args: &RecheckArgs) -> Result<String, Failure> {
    let nothing = || Failure::Incomplete("no piece is recorded, so none can be rechecked".into());
    let gathered = Gathered::read(&args.paths, Some(&args.journal))?;
    let mut ledger = gathered.intact()?.ok_or_else(nothing)?;
    ledger.agreed_tally()?;
    let recorded = ranges::len(ledger.recorded().iter());
    if recorded == 0 {
        return Err(nothing());
    }
    let counter = args.threads.counter(ledger.n, args.backend)?;

    let job = Job { n: ledger.n, task: Task::Recheck };
    let mut earlier = Ledger::new(ledger.n, ledger.all, ledger.scope.clone());
    let read = |reader: &mut Reader| earlier.read(reader);
    let journal = Arc::new(Journal::open(&args.journal, job, !args.keeping.no_lock, read)?);
    let keeping = Keeping { journal, sync_every: args.keeping.save_every };
    earlier.agreed_tally()?;

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let sample = choose(&ledger, &earlier.recorded(), args.sample.get(), seed);
    earlier.disjoint_records(RangeSet::new()).for_each(|record| ledger.add(record));

    let backend_for =
        |record: &Record| args.backend.unwrap_or_else(|| another_backend(&record.source));
    if args.backend.is_none() && supported().count() == 1 {
        crate::log("warning: this CPU has only one back end, so the recheck may use the same one");
    }
    let mut counted_now = 0;
    for backend in supported() {
        let mut pieces = Vec::new();
        for record in sample.iter().filter(|record| backend_for(record) == backend) {
            // The record may be an import of this very recheck, and so no other opinion.
            let is_left = |&piece: &u64| !earlier.has_other_opinion(piece, record.source.run_id());
            pieces.extend(record.each_piece().filter(is_left));
        }
        counted_now += pieces.len();
        let progress = Progress::new(format!("{job} on {backend}"), pieces.len() as u64, 0);
        let source = Source { path: args.journal.clone(), job, run: Some(Run::start(backend)) };
        let counter = counter.clone().with_backend(backend)?;
        work::count_pieces(counter, pieces, source, Some(&keeping), progress, &mut ledger)?;
    }

    ledger.agreed_tally()?;
    let compared = status::share(sample.iter().map(Record::len).sum(), recorded);
    Ok(format!(
        "compared {compared} recorded pieces, {counted_now} of them counted now: no difference"
    ))
}

/// So many records at random. Those that an earlier recheck has begun come first, so that it
/// resumes with any seed, and after the campaign has grown.
fn choose(ledger: &Ledger, begun: &RangeSet<u64>, len: usize, seed: u64) -> Vec<Record> {
    let records = || ledger.disjoint_records(RangeSet::new());
    let is_new = |record: Record| !record.pieces.iter().any(|range| begun.overlaps(range));
    let mut places: Vec<_> = records().map(is_new).enumerate().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut places);
    places.sort_by_key(|&(_, is_new)| is_new);
    places.truncate(len);
    places.sort_unstable();

    let is_chosen = |place| places.binary_search_by_key(&place, |&(place, _)| place).is_ok();
    let chosen = records().enumerate().filter(|&(place, _)| is_chosen(place));
    let mut chosen: Vec<_> = chosen.map(|(_, record)| record).collect();
    // In any order of their own, an unfinished recheck would be no fair sample.
    fastrand::Rng::with_seed(seed).shuffle(&mut chosen);
    chosen
}

fn supported() -> impl Iterator<Item = Backend> {
    Backend::ALL.iter().copied().filter(|backend| backend.is_supported())
}

/// The widest but the one that counted first. Version 1 does not say, and most likely had the widest.
fn another_backend(first: &Source) -> Backend {
    let other = match &first.run {
        Some(run) => supported().find(|backend| backend.name() != run.backend),
        None => supported().nth(1),
    };
    other.unwrap_or(Backend::Portable)
}
