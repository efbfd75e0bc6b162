//! `status`: how far a long count has come, and what is left of it.

mod estimate;
mod hosts;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use nqueens::Backend;
use rangemap::RangeSet;

use crate::args::Inputs;
use crate::failure::Failure;
use crate::journal::{Record, shard};
use crate::ledger::{Ledger, Loaded, Tally};
use crate::output::{self, counted, share, span};
use crate::ranges;
use estimate::{Estimate, Sample};
use hosts::Row;

/// Makes the report. Damage and conflicts get only a warning, because the rest is still worth a
/// look.
pub fn status(Inputs { paths, ignored }: &Inputs) -> Result<String, Failure> {
    let loaded = Loaded::new(None, ignored).read(paths, None)?;
    for damage in &loaded.damaged {
        output::warn(damage);
    }
    let Some(ledger) = loaded.ledger else {
        return Ok("no shard has started".into());
    };
    let tally = ledger.tally();
    ledger.warn_of_unmatched();
    if let Err(conflicts) = tally.check_settled() {
        output::warn(conflicts);
    }

    let piece_count = ledger.records.piece_count;
    let left = ranges::len(tally.left.iter());
    let mut rows = vec![
        ("N".to_owned(), ledger.records.n.to_string()),
        ("pieces done".into(), share(piece_count - left, piece_count)),
        ("processor time".into(), processor_time(&ledger, left)),
    ];
    rows.extend(backends(&ledger));
    let is_all_read = loaded.damaged.is_empty() && loaded.absent.is_none();
    rows.push(("total".into(), total(&ledger, &tally, is_all_read)));
    for (parts, started) in ledger.splits() {
        rows.push((format!("shards of {parts}"), shards(parts, started, &tally.left, piece_count)));
    }
    let counted_twice = ranges::len(ledger.counted_twice().iter());
    rows.push(("counted twice".into(), share(counted_twice, piece_count)));
    if !loaded.damaged.is_empty() {
        rows.push(("damaged journals".into(), loaded.damaged.len().to_string()));
    }
    rows.push(("plain confirmed".into(), share(confirmed_by_plain(&ledger, &tally), piece_count)));
    if !ignored.is_empty() {
        let records = ledger.records.ignored_work().count() as u64;
        rows.push(("ignored".into(), counted(records, "record")));
    }
    rows.extend(hosts::rows(&ledger, &tally.left));
    let lines: Vec<_> = rows.iter().map(|(label, text)| format!("{label:16} {text}")).collect();
    Ok(lines.join("\n"))
}

fn backends(ledger: &Ledger) -> impl Iterator<Item = Row> {
    let mut by_backend = BTreeMap::<&str, (u64, Duration)>::new();
    for record in ledger.records.work() {
        let (pieces, time) = by_backend.entry(&record.run().backend).or_default();
        *pieces += 1;
        *time = time.saturating_add(record.time);
    }
    by_backend.into_iter().map(|(backend, (pieces, time))| {
        let time = span(time.as_secs_f64());
        (format!("  on {backend}"), format!("{time} for {}", counted(pieces, "piece")))
    })
}

/// How many pieces `plain` and another run have counted, with the same result.
fn confirmed_by_plain(ledger: &Ledger, tally: &Tally) -> u64 {
    let is_plain = |record: &Record| record.run().backend == Backend::Plain.name();
    let is_agreed =
        |&piece: &u64| tally.conflicts.is_empty() || ledger.conflict_on(piece).is_none();
    ledger.compared(is_plain).into_iter().flatten().filter(is_agreed).count() as u64
}

fn processor_time(ledger: &Ledger, left: u64) -> String {
    let mut sample = Sample::default();
    for record in ledger.records.firsts() {
        sample.add(1, record.time.as_secs_f64());
    }
    let spent = span(ledger.records.work().map(|record| record.time.as_secs_f64()).sum());
    let untimed = match (ledger.records.piece_count - left).saturating_sub(sample.pieces()) {
        0 => String::new(),
        pieces => format!("; no time is recorded for {}", counted(pieces, "piece")),
    };
    let left = match sample.project(left) {
        _ if left == 0 => "none".into(),
        Some(estimate) => about(&estimate, span),
        None => "an unknown time".into(),
    };
    format!("{spent} spent, {left} left{untimed}")
}

fn total(ledger: &Ledger, tally: &Tally, is_all_read: bool) -> String {
    if tally.check_settled().is_err() {
        return "none, since some records disagree".into();
    }
    if tally.left.is_empty() && !is_all_read {
        return "none, since some journal is missing or damaged".into();
    }
    if tally.left.is_empty() {
        let sum = ledger.checked_sum(tally).inspect_err(|failure| output::warn(failure));
        return sum.map_or("none, since some record is wrong".into(), |sum| sum.to_string());
    }
    let mut sample = Sample::default();
    for unit in ledger.units() {
        sample.add(unit.len(), unit.count() as f64);
    }
    sample.project(ledger.records.piece_count - sample.pieces()).map_or("unknown".into(), |rest| {
        about(&Estimate { value: sample.sum + rest.value, ..rest }, |total| format!("{total:.3e}"))
    })
}

fn shards(parts: u32, started: &BTreeSet<u32>, left: &RangeSet<u64>, piece_count: u64) -> String {
    let open = shard::holding(left, parts, piece_count);
    let started = started.iter().map(|&number| u64::from(number));
    let unfinished = ranges::set(started.filter(|number| open.contains(number)));
    let not_started: RangeSet<_> = open.iter().flat_map(|range| unfinished.gaps(range)).collect();

    let mut text = format!("{} done", u64::from(parts) - ranges::len(open.iter()));
    for (state, numbers) in [("unfinished", unfinished), ("not started", not_started)] {
        if !numbers.is_empty() {
            text += &format!("; {state}: {}", ranges::format(numbers));
        }
    }
    text
}

fn about(estimate: &Estimate, spell: impl Fn(f64) -> String) -> String {
    let value = spell(estimate.value);
    match estimate.error.filter(|_| estimate.value > 0.0) {
        Some(error) => format!("about {value} (± {:.1}%)", 100.0 * error / estimate.value),
        None => format!("about {value} (too few pieces to give an error)"),
    }
}
