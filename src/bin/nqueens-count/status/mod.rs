//! `status`: how far a long count has come, and what is left of it.

mod estimate;
mod hosts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use nqueens::Backend;
use rangemap::RangeSet;

use crate::failure::Failure;
use crate::journal::Record;
use crate::ledger::Ledger;
use crate::ledger::gather::Gathered;
use crate::ledger::ignored::Ignored;
use crate::ledger::tally::Tally;
use crate::words::{counted, share, span};
use crate::{log, ranges, shard};
use estimate::{Estimate, Sample};
use hosts::Row;

/// The report. Damage and disagreement get only a warning, because the rest is still worth a look.
pub fn status(paths: &[PathBuf], ignored: &Ignored) -> Result<String, Failure> {
    let gathered = Gathered::from_all(paths, ignored)?;
    for damage in &gathered.damaged {
        log::warn(damage);
    }
    let Some(ledger) = gathered.ledger else {
        return Ok("no shard has started".into());
    };
    let tally = ledger.tally();
    ledger.warn_of_unmatched();
    tally.objection().into_iter().for_each(log::warn);

    let (all, left) = (ledger.records.all, ranges::len(tally.left.iter()));
    let mut rows = vec![
        ("N".to_owned(), ledger.records.n.to_string()),
        ("pieces done".into(), share(all - left, all)),
        ("processor time".into(), processor_time(&ledger, left)),
    ];
    rows.extend(backends(&ledger));
    let is_all_read = gathered.damaged.is_empty() && gathered.absent.is_none();
    rows.push(("total".into(), total(&ledger, &tally, is_all_read)));
    for (parts, started) in ledger.splits() {
        rows.push((format!("shards of {parts}"), shards(parts, started, &tally.left, all)));
    }
    rows.push(("counted twice".into(), share(ranges::len(ledger.counted_twice().iter()), all)));
    if !gathered.damaged.is_empty() {
        rows.push(("damaged journals".into(), gathered.damaged.len().to_string()));
    }
    rows.push(("plain confirmed".into(), share(confirmed_by_plain(&ledger, &tally), all)));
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
        (*pieces, *time) = (*pieces + 1, time.saturating_add(record.time));
    }
    by_backend.into_iter().map(|(backend, (pieces, time))| {
        (
            format!("  on {backend}"),
            format!("{} for {}", span(time.as_secs_f64()), counted(pieces, "piece")),
        )
    })
}

/// How many pieces `plain` and another run have counted, with the same result.
fn confirmed_by_plain(ledger: &Ledger, tally: &Tally) -> u64 {
    let is_plain = |record: &Record| record.run().backend == Backend::Plain.name();
    let is_agreed =
        |&piece: &u64| tally.disagreements.is_empty() || ledger.disagreement_on(piece).is_none();
    ledger.compared(is_plain).into_iter().flatten().filter(is_agreed).count() as u64
}

fn processor_time(ledger: &Ledger, left: u64) -> String {
    let mut sample = Sample::default();
    ledger.records.firsts().for_each(|record| sample.add(1, record.time.as_secs_f64()));
    let spent = span(ledger.records.work().map(|record| record.time.as_secs_f64()).sum());
    let untimed = match (ledger.records.all - left).saturating_sub(sample.pieces()) {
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
    if tally.objection().is_some() {
        return "none, since some records disagree".into();
    }
    if tally.left.is_empty() && !is_all_read {
        return "none, since some journal is missing or damaged".into();
    }
    if tally.left.is_empty() {
        let sum = ledger.checked_sum(tally).inspect_err(|failure| log::warn(failure));
        return sum.map_or("none, since some record is wrong".into(), |sum| sum.to_string());
    }
    let mut sample = Sample::default();
    ledger.units().for_each(|unit| sample.add(unit.len(), unit.count() as f64));
    sample.project(ledger.records.all - sample.pieces()).map_or("unknown".into(), |rest| {
        about(&Estimate { value: sample.sum + rest.value, ..rest }, |total| format!("{total:.3e}"))
    })
}

fn shards(parts: u32, started: &BTreeSet<u32>, left: &RangeSet<u64>, all: u64) -> String {
    let open = shard::holding(left, parts, all);
    let started = started.iter().map(|&number| u64::from(number));
    let unfinished: RangeSet<_> =
        started.filter(|number| open.contains(number)).map(|number| number..number + 1).collect();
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
