//! Runs a count or one shard of it, while this thread keeps the journal and shows progress.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use nqueens::Counter;

use crate::args::CountArgs;
use crate::failure::Failure;
use crate::input;
use crate::journal::{Header, Journal, Work};
use crate::progress::Progress;
use crate::shard::Shard;

/// How long the journal and the progress may wait for a turn when no piece finishes.
const TICK: Duration = Duration::from_millis(200);

/// The line to print.
pub fn count(args: &CountArgs) -> Result<String, Failure> {
    if args.unique && args.shard.is_some() {
        return Err(Failure::Refused(
            "--unique needs the whole total; give each shard a --journal, \
             then run `nqueens-count merge --unique FILE...`"
                .into(),
        ));
    }
    let n = match args.n {
        Some(n) => n,
        None => input::read_n(io::stdin().lock()).map_err(Failure::Refused)?,
    };
    let mut counter = Counter::new(n)?;
    if let Some(threads) = args.threads {
        counter = counter.with_threads(threads);
    }
    if let Some(backend) = args.backend {
        counter = counter.with_backend(backend)?;
    }

    let header = Header {
        n,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    let (journal, done) = match &args.journal {
        Some(path) => {
            let (journal, done) = Journal::open(path, header, args.save_every)?;
            (Some(journal), done)
        }
        None => (None, Work::default()),
    };
    let pieces = header.shard.pieces(counter.pieces());
    let progress = Progress::new(header.to_string(), pieces.end - pieces.start, done.len());
    let remaining = done.pieces.gaps(&pieces).collect();
    let count = done.count + count_pieces(counter.clone(), remaining, journal, progress)?;

    Ok(match args.shard {
        Some(shard) => format!("{shard} {count}"),
        None if args.unique => unique(counter, count)?.to_string(),
        None => count.to_string(),
    })
}

/// The number of distinct solutions. On the largest boards this takes minutes of its own.
pub fn unique(counter: Counter, total: u128) -> Result<u128, Failure> {
    let mut progress = Progress::without_pieces("looking for symmetric solutions".into());
    watch(
        move |_: Sender<()>| counter.unique(total),
        |_, elapsed| {
            progress.show(elapsed);
            Ok(())
        },
    )
}

fn count_pieces(
    counter: Counter,
    pieces: Vec<Range<u64>>,
    mut journal: Option<Journal>,
    mut progress: Progress,
) -> Result<u128, Failure> {
    let count = move |finished: Sender<_>| {
        counter.count_pieces(pieces.into_iter().flatten(), |piece, count| {
            let _ = finished.send((piece, count));
        })
    };
    let sum = watch(count, |finished, elapsed| {
        if let Some((piece, count)) = finished {
            progress.add_piece();
            journal
                .iter_mut()
                .for_each(|journal| journal.add(piece, count));
        }
        progress.show(elapsed);
        journal.iter_mut().try_for_each(Journal::save_if_due)
    })?;
    journal.iter_mut().try_for_each(Journal::save)?;
    Ok(sum)
}

/// Runs `work` on another thread, and calls `attend` for each piece of news from it and each
/// [`TICK`] without any. If `attend` fails, the work is not waited for.
fn watch<News: Send + 'static>(
    work: impl FnOnce(Sender<News>) -> Result<u128, nqueens::Error> + Send + 'static,
    mut attend: impl FnMut(Option<News>, Duration) -> Result<(), Failure>,
) -> Result<u128, Failure> {
    let (sender, news) = mpsc::channel();
    let worker = thread::Builder::new()
        .spawn(move || work(sender))
        .map_err(nqueens::Error::Threads)?;
    let start = Instant::now();
    loop {
        match news.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => break,
            news => attend(news.ok(), start.elapsed())?,
        }
    }
    Ok(worker
        .join()
        .unwrap_or_else(|payload| panic::resume_unwind(payload))?)
}
