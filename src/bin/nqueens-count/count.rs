//! Counts a board or one shard of it, resuming from its journal and from any imports.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use nqueens::Counter;
use rangemap::RangeSet;

use crate::args::CountArgs;
use crate::failure::Failure;
use crate::import::Imports;
use crate::journal::{Job, Reader, Run, Source, Task};
use crate::ledger::Ledger;
use crate::progress::Progress;
use crate::shard::Shard;
use crate::work::{self, Keeping};
use crate::{input, log, ranges};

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
    if let Some(rows) = args.rows {
        return Ok(counter.count_rows(rows)?.to_string());
    }
    let job = Job { n, task: Task::Shard(args.shard.unwrap_or(Shard::WHOLE)) };
    let is_long = n >= LONG_FROM_N && job.task == Task::Shard(Shard::WHOLE);
    if is_long && args.journal.is_none() && io::stderr().is_terminal() {
        log::warn(format_args!(
            "N = {n} is a long count, and without --journal a kill would lose all of it; see docs/cluster.md"
        ));
    }
    let work = Count { args, job, counter: &counter };
    let imports = Imports::read(&args.import, work.blank_ledger())?;
    let ledger = match work.already_finished(&imports)? {
        Some(ledger) => ledger,
        None => work.resume(imports)?,
    };
    let count = ledger.checked_sum(&ledger.settled_tally()?)?;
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
    fn blank_ledger(&self) -> Ledger {
        let all = self.counter.pieces();
        Ledger::new(self.job.n, all, self.job.pieces(all), &self.args.ignored)
    }

    /// The full ledger, if the journal need not be opened to write.
    fn already_finished(&self, imports: &Imports) -> Result<Option<Ledger>, Failure> {
        let (path, mut ledger) = (self.args.journal.as_deref(), self.blank_ledger());
        // If it cannot be opened, that is reported later, when it is opened to write.
        let mut reader = path.and_then(|path| Reader::open(path, Some(self.job)).ok()?);
        reader.iter_mut().try_for_each(|reader| ledger.read(reader))?;
        let is_begun = reader.is_some_and(|reader| reader.header().is_some());
        let Some(path) = path.filter(|_| is_begun && ledger.tally().left.is_empty()) else {
            return imports.check_all_exist().map(|()| None);
        };

        let news = ledger.absorb(&imports.ledger, self.job);
        ledger.warn_of_unmatched();
        if !news.is_due(&ledger) && ledger.agreed_tally()?.unconfirmed.is_empty() {
            return Ok(Some(ledger));
        }
        // A finished journal may be read-only.
        Ok(File::options().append(true).open(path).err().map(|error| {
            log::warn(format_args!("nothing was added: {}", Failure::unwritable(path, &error)));
            ledger
        }))
    }

    /// Counts what is left, and gives the full ledger. It writes nothing unless the journal and the imports agree.
    fn resume(&self, imports: Imports) -> Result<Ledger, Failure> {
        let Self { args, job, counter } = *self;
        let (mut ledger, mut news) = (self.blank_ledger(), None);
        let read = |reader: &mut Reader| {
            ledger.read(reader)?;
            news = Some(ledger.absorb(&imports.ledger, job));
            ledger.agreed_tally().map(drop)
        };
        let keeping =
            args.journal.as_ref().map(|path| Keeping::open(path, job, &args.keeping, read));
        let keeping = keeping.transpose()?;
        if keeping.is_none() {
            ledger = imports.ledger;
        }
        ledger.warn_of_unmatched();
        let mut save_imports = |ledger: &Ledger| match (&keeping, &mut news) {
            (Some(Keeping { journal, .. }), Some(news)) => {
                news.save(journal, ledger).and_then(|()| journal.sync())
            }
            _ => Ok(()),
        };

        save_imports(&ledger)?;
        self.count(counter.clone(), ledger.tally().left, keeping.as_ref(), &mut ledger)?;
        // The new counts may contradict ignored records, which are then evidence.
        save_imports(&ledger)?;
        let unconfirmed = ledger.agreed_tally()?.unconfirmed;
        if !unconfirmed.is_empty() {
            let other =
                counter.clone().with_backend(work::another_backend(counter.backend().name()))?;
            self.count(other, unconfirmed, keeping.as_ref(), &mut ledger)?;
        }
        Ok(ledger)
    }

    /// Counts `pieces` as one new run.
    fn count(
        &self,
        counter: Counter,
        pieces: RangeSet<u64>,
        keeping: Option<&Keeping>,
        ledger: &mut Ledger,
    ) -> Result<(), Failure> {
        let Self { args, job, .. } = *self;
        let pieces: Vec<_> = pieces.into_iter().flatten().collect();
        let (all, host) = (ranges::len([&ledger.records.scope]), args.keeping.host());
        if keeping.is_some() {
            args.ignored.warn_if_ignoring(&host);
        }
        let progress = Progress::new(job.to_string(), all, all - pieces.len() as u64);
        let path = args.journal.clone().unwrap_or(PathBuf::from("this run"));
        let source = Source { path, job, run: Run::start(counter.backend(), &host) };
        work::count_pieces(counter, pieces, source, keeping, progress, ledger)
    }
}
