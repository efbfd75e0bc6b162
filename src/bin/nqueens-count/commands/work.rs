//! Counts on other threads, while this one syncs the journal and shows progress.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

use nqueens::{Backend, Counter};

use crate::failure::Failure;
use crate::journal::{Host, Record, Run, Store};
use crate::ledger::{Ignored, Ledger};
use crate::output::{self, Progress};

/// How often the journal and the progress are attended to when no piece finishes.
const TICK: Duration = Duration::from_millis(200);

/// Logs which label stands for this machine, and warns if its records will be ignored. Call this
/// before `host` counts for a journal.
pub fn introduce(host: &Host, ignored: &Ignored) {
    let Host { name, recorded } = host;
    if name != recorded {
        output::log(format_args!("note: the journal records this machine, {name}, as {recorded}"));
    }
    if ignored.has_machine(host) {
        let effect = "--ignore-host will ignore its records later; --host gives it another name";
        output::warn(format_args!("this run is on {} too, so {effect}", host.label()));
    }
}

/// Counts `pieces` as one new run, and adds a record of each to the store and the ledger. A record
/// that contradicts an earlier one is reported at once, since the end may be days away.
pub fn count_pieces(
    counter: Counter,
    pieces: Vec<u64>,
    host: &Host,
    store: Arc<dyn Store>,
    mut progress: Progress,
    ledger: &mut Ledger,
) -> Result<(), Failure> {
    let source = Arc::new(store.start(Run::start(counter.backend(), host))?);
    let shared_store = Arc::clone(&store);
    let count = move |finished: Sender<Result<Record, Failure>>| {
        counter.time_pieces(pieces, |piece, count, time| {
            let count = u64::try_from(count).expect("a piece has under 2^64 solutions");
            let record = Record { piece, count, time, source: Arc::clone(&source) };
            // Written by the counting thread itself, so that a signal cannot lose a finished piece in a queue.
            let _ = finished.send(shared_store.add(&record).map(|()| record));
        })
    };
    watch(count, |finished, elapsed| {
        if let Some(record) = finished.transpose()? {
            let piece = record.piece;
            ledger.records.keep(record);
            progress.add_piece();
            if let Some(conflict) = ledger.conflict_on(piece) {
                output::warn(conflict);
            }
        }
        progress.show(elapsed);
        store.attend()
    })
    .map(drop)
}

/// Counts one set of rows. That is a single piece, so its progress is only the time so far.
pub fn count_rows(counter: Counter, rows: u32) -> Result<u128, Failure> {
    let mut progress = Progress::new(format!("rows {rows:08x}"), 1, 0);
    // The closure holds the sender until the count ends.
    let count = move |_sender: Sender<()>| counter.count_rows(rows);
    watch(count, |_, elapsed| {
        progress.show(elapsed);
        Ok(())
    })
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
        if let Some(progress) = &mut progress {
            progress.show(elapsed);
        }
        Ok(())
    })
}

/// Runs `work` on another thread, and calls `attend` for each message from it and each
/// [`TICK`] without any. If `attend` fails, the work is not waited for.
fn watch<Message: Send + 'static>(
    work: impl FnOnce(Sender<Message>) -> Result<u128, nqueens::Error> + Send + 'static,
    mut attend: impl FnMut(Option<Message>, Duration) -> Result<(), Failure>,
) -> Result<u128, Failure> {
    let (sender, messages) = mpsc::channel();
    let worker =
        thread::Builder::new().spawn(move || work(sender)).map_err(nqueens::Error::Threads)?;
    let start = Instant::now();
    loop {
        match messages.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => break,
            message => attend(message.ok(), start.elapsed())?,
        }
    }
    Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?)
}
