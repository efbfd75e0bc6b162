//! Counts a board or one shard of it, carrying on from its journal and from any imports.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::args::CountArgs;
use crate::failure::Failure;
use crate::journal::{Job, Journal, Reader, Record, Run, Source, Task};
use crate::ledger::{Gathered, Ledger};
use crate::progress::Progress;
use crate::shard::Shard;
use crate::work::{self, Keeping};
use crate::{input, ranges};

/// The line to print.
pub fn count(args: &CountArgs) -> Result<String, Failure> {
    if args.unique && args.shard.is_some() {
        return Err(Failure::Refused(
            "--unique needs the whole total; give each shard a --journal, \
             then run `nqueens-count merge --unique PATH...`"
                .into(),
        ));
    }
    let n = match args.n {
        Some(n) => n,
        None => input::read_n(io::stdin().lock()).map_err(Failure::Refused)?,
    };
    let counter = args.threads.counter(n, args.backend)?;
    let job = Job { n, task: Task::Shard(args.shard.unwrap_or(Shard::WHOLE)) };
    let blank = || Ledger::new(n, counter.pieces(), job.pieces(counter.pieces()));

    let count = match finished_count(args, job, blank())? {
        Some(count) => count,
        None => {
            let imports = read_imports(args, blank())?;
            let mut ledger = blank();
            let keeping = open_journal(args, job, &mut ledger)?;
            import(&imports, keeping.as_ref(), &mut ledger)?;
            drop(imports);

            let left: Vec<_> = ledger.agreed_tally()?.left.into_iter().flatten().collect();
            let pieces = ranges::len([&ledger.scope]);
            let progress = Progress::new(job.to_string(), pieces, pieces - left.len() as u64);
            let source = Source {
                path: args.journal.clone().unwrap_or(PathBuf::from("this run")),
                job,
                run: Some(Run::start(counter.backend())),
            };
            work::count_pieces(
                counter.clone(),
                left,
                source,
                keeping.as_ref(),
                progress,
                &mut ledger,
            )?;
            ledger.agreed_tally()?.total.expect("no piece is left")
        }
    };
    Ok(match args.shard {
        Some(shard) => format!("{shard} {count}"),
        None if args.unique => work::unique(counter, count)?.to_string(),
        None => count.to_string(),
    })
}

/// What the journal holds, if that is all. It is only read, so it may be read-only.
fn finished_count(args: &CountArgs, job: Job, mut ledger: Ledger) -> Result<Option<u128>, Failure> {
    // Whatever keeps it from being opened is reported when it is opened to write.
    let reader = args.journal.as_ref().and_then(|path| Reader::open(path, Some(job)).ok()?);
    let Some(mut reader) = reader else {
        return Ok(None);
    };
    ledger.read(&mut reader)?;
    Ok(ledger.agreed_tally()?.total.filter(|_| reader.header().is_some()))
}

fn open_journal(
    args: &CountArgs,
    job: Job,
    ledger: &mut Ledger,
) -> Result<Option<Keeping>, Failure> {
    let Some(path) = &args.journal else {
        return Ok(None);
    };
    let journal = Journal::open(path, job, !args.keeping.no_lock, |reader| ledger.read(reader))?;
    Ok(Some(Keeping { journal: Arc::new(journal), sync_every: args.keeping.save_every }))
}

/// What the paths of `--import` hold of this shard.
fn read_imports(args: &CountArgs, ledger: Ledger) -> Result<Ledger, Failure> {
    // To go on after a typo would do all the work again.
    if let Some(path) = args.import.iter().find(|path| !path.exists()) {
        return Err(Failure::Refused(format!(
            "--import {}: no such journal or folder",
            path.display()
        )));
    }
    let ledger = Gathered::read_into(ledger, &args.import, None)?.intact()?;
    let ledger = ledger.expect("it was given one");
    ledger.agreed_tally()?;
    Ok(ledger)
}

/// Adds those of `imports` that the ledger lacks, each under the run that counted it.
fn import(imports: &Ledger, keeping: Option<&Keeping>, ledger: &mut Ledger) -> Result<(), Failure> {
    let mut records: Vec<Record> = imports.disjoint_records(ledger.recorded()).collect();
    records.sort_unstable_by_key(|record| (record.source.run_id(), record.pieces[0].start));
    for record in records {
        keeping.map_or(Ok(()), |keeping| keeping.journal.add(&record))?;
        ledger.add(record);
    }
    Ok(())
}
