//! Counts on other threads, while this one syncs the journal and shows progress.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

use nqueens::{Backend, Counter};

use crate::args::KeepingArgs;
use crate::failure::Failure;
use crate::journal::{Job, Journal, Reader, Record, Source};
use crate::ledger::Ledger;
use crate::progress::Progress;

/// How often the journal and the progress are attended to when no piece finishes.
const TICK: Duration = Duration::from_millis(200);

/// A journal, and how often to sync it to the disk.
pub struct Keeping {
    pub journal: Arc<Journal>,
    sync_every: Duration,
}

impl Keeping {
    /// As [`Journal::open`], with the options of the command line.
    pub fn open(
        path: &Path,
        job: Job,
        args: &KeepingArgs,
        read: impl FnOnce(&mut Reader) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let journal = Arc::new(Journal::open(path, job, !args.no_lock, read)?);
        Ok(Self { journal, sync_every: args.save_every })
    }
}

/// Counts `pieces`, and adds a record from `source` for each to the ledger and the journal. A record that
/// contradicts an earlier one is reported at once, since the end may be days away.
pub fn count_pieces(
    counter: Counter,
    pieces: Vec<u64>,
    source: Source,
    keeping: Option<&Keeping>,
    mut progress: Progress,
    ledger: &mut Ledger,
) -> Result<(), Failure> {
    let (source, journal) = (Arc::new(source), keeping.map(|keeping| Arc::clone(&keeping.journal)));
    journal.iter().try_for_each(|journal| journal.add_run(&source.run))?;
    let count = move |finished: Sender<Result<Record, Failure>>| {
        counter.time_pieces(pieces, |piece, count, time| {
            let count = u64::try_from(count).expect("a piece has under 2^64 solutions");
            let record = Record { piece, count, time, source: Arc::clone(&source) };
            // Written by the counting thread itself, so that a signal cannot lose a finished piece in a queue.
            let written = journal.iter().try_for_each(|journal| journal.add(&record));
            let _ = finished.send(written.map(|()| record));
        })
    };
    let mut last_sync = Duration::ZERO;
    watch(count, |finished, elapsed| {
        if let Some(record) = finished.transpose()? {
            let piece = record.piece;
            ledger.records.keep(record);
            progress.add_piece();
            if let Some(disagreement) = ledger.disagreement_on(piece) {
                progress.log(format_args!("warning: {disagreement}"));
            }
        }
        progress.show(elapsed);
        if let Some(keeping) = keeping.filter(|keeping| elapsed - last_sync >= keeping.sync_every) {
            last_sync = elapsed;
            keeping.journal.sync()?;
        }
        Ok(())
    })?;
    keeping.map_or(Ok(()), |keeping| keeping.journal.sync())
}

/// The widest back end other than `first`. It is never `plain`, which takes far longer.
pub fn another_backend(first: &str) -> Backend {
    let is_other = |backend: &Backend| {
        *backend != Backend::Plain && backend.name() != first && backend.is_supported()
    };
    Backend::ALL.iter().copied().find(is_other).unwrap_or(Backend::Portable)
}

/// The number of distinct solutions. On the largest boards this takes minutes of its own.
pub fn unique(counter: Counter, total: u128) -> Result<u128, Failure> {
    let search = move |finished: Sender<u64>| {
        counter.unique_with_progress(total, |_, parts| _ = finished.send(parts))
    };
    let mut progress = None;
    watch(search, |finished, elapsed| {
        if let Some(parts) = finished {
            let start = || Progress::new("looking for symmetric solutions".into(), parts, 0);
            progress.get_or_insert_with(start).add_piece();
        }
        progress.iter_mut().for_each(|progress| progress.show(elapsed));
        Ok(())
    })
}

/// Runs `work` on another thread, and calls `attend` for each message from it and each
/// [`TICK`] without any. If `attend` fails, the work is not waited for.
fn watch<News: Send + 'static>(
    work: impl FnOnce(Sender<News>) -> Result<u128, nqueens::Error> + Send + 'static,
    mut attend: impl FnMut(Option<News>, Duration) -> Result<(), Failure>,
) -> Result<u128, Failure> {
    let (sender, news) = mpsc::channel();
    let worker =
        thread::Builder::new().spawn(move || work(sender)).map_err(nqueens::Error::Threads)?;
    let start = Instant::now();
    loop {
        match news.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => break,
            news => attend(news.ok(), start.elapsed())?,
        }
    }
    Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?)
}
