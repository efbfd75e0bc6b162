//! The rows of `status` that show whether each machine is still at work.

use std::collections::BTreeMap;
use std::time::SystemTime;

use rangemap::RangeSet;

use crate::journal::Task;
use crate::ledger::Ledger;
use crate::output::{counted, span};

/// A label, and the text beside it.
pub type Row = (String, String);

/// The most hosts to show. Up to as many more are shown if they have unfinished shards.
const SHOWN: usize = 8;

#[derive(Default)]
struct Activity {
    pieces: u64,
    /// When the host last wrote to a journal. `None` if other hosts have imported or resumed all
    /// its journals.
    last_write: Option<SystemTime>,
    has_unfinished_shard: bool,
}

/// A row for each of the hosts that have been silent for longest.
pub fn rows(ledger: &Ledger, left: &RangeSet<u64>) -> Vec<Row> {
    let mut hosts: Vec<_> = activities(ledger, left).into_iter().collect();
    if hosts.is_empty() {
        return Vec::new();
    }
    hosts.sort_by_key(|(_, host)| (host.last_write.is_none(), host.last_write));

    let mut rows = vec![("hosts".into(), format!("{}, the longest silent first", hosts.len()))];
    // Hosts that have finished are silent too, and must not hide one that has stalled.
    let mut unfinished = 0;
    for (place, (name, host)) in hosts.iter().enumerate() {
        unfinished += usize::from(host.has_unfinished_shard);
        if place < SHOWN || (host.has_unfinished_shard && unfinished <= SHOWN) {
            rows.push((format!("  {name}"), host.describe()));
        }
    }
    if let more @ 1.. = hosts.len() + 1 - rows.len() {
        rows.push(("  ...".into(), format!("and {more} more")));
    }
    rows
}

fn activities<'a>(ledger: &'a Ledger, left: &RangeSet<u64>) -> BTreeMap<&'a str, Activity> {
    let mut hosts = BTreeMap::<&str, Activity>::new();
    for record in ledger.records.work() {
        hosts.entry(&record.run().host).or_default().pieces += 1;
    }
    for (source, time) in &ledger.last_writes {
        let host = hosts.entry(&source.run.host).or_default();
        host.last_write = host.last_write.max(Some(*time));
        if let Task::Shard(shard) = source.job.task {
            let pieces = shard.pieces(ledger.records.piece_count);
            host.has_unfinished_shard |= !pieces.is_empty() && left.overlaps(&pieces);
        }
    }
    hosts
}

impl Activity {
    fn describe(&self) -> String {
        // The file server's clock may be ahead of ours.
        let silence = self.last_write.map(|time| time.elapsed().unwrap_or_default().as_secs_f64());
        let last_write = silence.map(|seconds| format!("last wrote {} ago", span(seconds)));
        let last_write = last_write.unwrap_or("no journal here ends with its work".into());
        let state = if self.has_unfinished_shard { "; has work left" } else { "" };
        format!("{}; {last_write}{state}", counted(self.pieces, "piece"))
    }
}
