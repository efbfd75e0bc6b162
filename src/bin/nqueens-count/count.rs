//! Counts a board or one shard of it, resuming from its journal and from any imports.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use nqueens::Counter;

use crate::args::CountArgs;
use crate::failure::Failure;
use crate::import::{self, Imports};
use crate::journal::{Job, Reader, Run, Source, Task};
use crate::ledger::Ledger;
use crate::progress::Progress;
use crate::shard::Shard;
use crate::work::{self, Keeping};
use crate::{input, ranges};

/// From here on, a whole count takes days of processor time.
const LONG_FROM_N: usize = 25;

/// The line to print.
pub fn count(args: &CountArgs) -> Result<String, Failure> {
    let refuse = |message: &str| Err(Failure::Refused(message.into()));
    if args.unique && args.shard.is_some() {
        return refuse(
            "--unique needs the whole total; give each shard a --journal, \
             then run `nqueens-count merge --unique PATH...`",
        );
    }
    if !args.ignored.is_empty() && args.journal.is_none() && args.import.is_empty() {
        return refuse("there are no records to ignore without --journal or --import");
    }
    let n = match args.n {
        Some(n) => n,
        None => input::read_n(io::stdin().lock()).map_err(Failure::Refused)?,
    };
    let counter = args.threads.counter(n, args.backend)?;
    let job = Job { n, task: Task::Shard(args.shard.unwrap_or(Shard::WHOLE)) };
    let is_long = n >= LONG_FROM_N && job.task == Task::Shard(Shard::WHOLE);
    if is_long && args.journal.is_none() && io::stderr().is_terminal() {
        crate::log(format_args!(
            "warning: N = {n} is a long count, and without --journal a kill would lose all of it; see docs/cluster.md"
        ));
    }
    let ledger = Count { args, job, counter: &counter }.finish()?;
    let count = ledger.checked_sum(&ledger.agreed_tally()?)?;
    Ok(match args.shard {
        Some(shard) => format!("{shard} {count}"),
        None if args.unique => work::unique(counter, count)?.to_string(),
        None => count.to_string(),
    })
}

struct Count<'a> {
    args: &'a CountArgs,
    job: Job,
    counter: &'a Counter,
}

impl Count<'_> {
    /// Counts what is left, and gives the full ledger. It writes nothing unless the journal and the imports agree.
    fn finish(&self) -> Result<Ledger, Failure> {
        let Self { args, job, .. } = *self;
        let mut own = self.blank_ledger();
        let has_journal = self.read_journal(&mut own)?;
        let is_finished = has_journal && own.tally().left.is_empty();
        let known = import::read(&args.import, own.clone(), &args.ignored, is_finished)?;
        args.ignored.warn_of_unmatched();
        known.agreed_tally()?;
        if is_finished && Imports::new(&known, &own).is_empty() {
            return Ok(own);
        }

        // Another process may have added to the journal before this one got the lock.
        let mut ledger = self.blank_ledger();
        let read = |reader: &mut Reader| ledger.read(reader, &args.ignored);
        let opened =
            args.journal.as_ref().map(|path| Keeping::open(path, job, &args.keeping, read));
        let keeping = match opened.transpose() {
            // A finished journal may be read-only.
            Err(failure) if is_finished => {
                crate::warn_once(format!("nothing was imported: {failure}"));
                return Ok(own);
            }
            keeping => keeping?,
        };
        Imports::new(&known, &ledger)
            .add_to(keeping.as_ref().map(|keeping| &*keeping.journal), &mut ledger)?;
        drop((own, known));
        self.count_the_rest(keeping.as_ref(), &mut ledger)?;
        Ok(ledger)
    }

    fn blank_ledger(&self) -> Ledger {
        let all = self.counter.pieces();
        Ledger::new(self.job.n, all, self.job.pieces(all))
    }

    /// Reads the journal without opening it to write. Gives whether there is one.
    fn read_journal(&self, ledger: &mut Ledger) -> Result<bool, Failure> {
        // If it cannot be opened, that is reported later, when it is opened to write.
        let reader =
            self.args.journal.as_ref().and_then(|path| Reader::open(path, Some(self.job)).ok()?);
        let Some(mut reader) = reader else {
            return Ok(false);
        };
        ledger.read(&mut reader, &self.args.ignored)?;
        Ok(reader.header().is_some())
    }

    fn count_the_rest(
        &self,
        keeping: Option<&Keeping>,
        ledger: &mut Ledger,
    ) -> Result<(), Failure> {
        let Self { args, job, counter } = *self;
        let left: Vec<_> = ledger.agreed_tally()?.left.into_iter().flatten().collect();
        let (pieces, host) = (ranges::len([&ledger.scope]), args.keeping.host());
        if keeping.is_some() {
            args.ignored.warn_if_ignoring(&host);
        }
        let progress = Progress::new(job.to_string(), pieces, pieces - left.len() as u64);
        let path = args.journal.clone().unwrap_or(PathBuf::from("this run"));
        let source = Source { path, job, run: Run::start(counter.backend(), &host) };
        work::count_pieces(counter.clone(), left, source, keeping, progress, ledger)
    }
}
