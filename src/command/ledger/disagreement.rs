//! Says which records cannot both be right.

use std::fmt::{self, Write};

use crate::journal::{Record, Run, Task};
use crate::ranges;

/// More would only bury the remedy.
const SHOWN: usize = 20;

/// Two records that share a piece. The first has all the pieces in dispute.
#[derive(Clone)]
pub struct Disagreement(pub Record, pub Record);

impl fmt::Display for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(a, b) = self;
        write!(
            formatter,
            "{} and {} disagree on ",
            a.source.path.display(),
            b.source.path.display()
        )?;
        if let (Task::Shard(shard), true) = (a.source.job.task, a.source.job == b.source.job) {
            write!(formatter, "shard {shard}, ")?;
        }
        write!(formatter, "{}:", pieces(a))?;
        for record in [a, b] {
            let (path, count) = (record.source.path.display(), record.count);
            write!(formatter, "\n  {path} has {count} for {}, from ", pieces(record))?;
            match &record.source.run {
                Some(Run { id, release, backend, host, start }) => {
                    write!(
                        formatter,
                        "run {id:016x} ({backend} on {host}, release {release}, started {start})"
                    )?;
                }
                None => write!(formatter, "a run of journal version 1")?,
            }
        }
        Ok(())
    }
}

fn pieces(record: &Record) -> String {
    let plural = if record.len() == 1 { "" } else { "s" };
    format!("piece{plural} {}", ranges::format(record.pieces.iter().cloned()))
}

/// The disagreements on a board of size `n` with `all` pieces, and what to do. `None` if there are none.
pub fn report(disagreements: &[Disagreement], n: usize, all: u64) -> Option<String> {
    let piece = disagreements.first()?.0.pieces[0].start;
    let mut text = String::new();
    for disagreement in disagreements.iter().take(SHOWN) {
        let _ = writeln!(text, "{disagreement}");
    }
    if disagreements.len() > SHOWN {
        let _ = writeln!(text, "and {} more", disagreements.len() - SHOWN);
    }
    Some(format!(
        "{text}count each of these pieces again (piece {piece}, for one, is `nqueens-count {n} --shard {}/{all}`), \
         and delete the wrong line wherever it stands",
        piece + 1
    ))
}
