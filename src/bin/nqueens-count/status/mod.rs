//! `status`: how far a long count has come, and what is left of it.

mod estimate;
mod hosts;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use nqueens::Backend;
use rangemap::RangeSet;

use crate::failure::Failure;
use crate::journal::Record;
use crate::ledger::{Gathered, Ignored, Ledger, Tally};
use crate::{ranges, shard, version1};
use estimate::{Estimate, Sample};

/// A label, and the text beside it.
type Row = (String, String);

/// The report. Damage and disagreement get only a warning, because the rest is still worth a look.
pub fn status(paths: &[PathBuf], ignored: &Ignored) -> Result<String, Failure> {
    let gathered = Gathered::from_all(paths, ignored)?;
    for damage in &gathered.damaged {
        crate::log(format_args!("warning: {damage}"));
    }
    let Some(ledger) = gathered.ledger else {
        return Ok("no shard has started".into());
    };
    let tally = ledger.tally();
    if !tally.disagreements.is_empty() {
        crate::log(format_args!("warning: {}", tally.disagreements));
    }

    let (all, left) = (ledger.all, ranges::len(tally.left.iter()));
    let mut rows = vec![
        ("N".to_owned(), ledger.n.to_string()),
        ("pieces done".into(), share(all - left, all)),
        ("processor time".into(), processor_time(&ledger, left)),
    ];
    rows.extend(backends(&ledger));
    rows.push(("total".into(), total(&ledger, &tally)));
    for &parts in ledger.shards.keys() {
        rows.push((format!("shards of {parts}"), shards(&ledger, &tally.left, parts)));
    }
    rows.push(("counted twice".into(), share(ranges::len(ledger.counted_twice().iter()), all)));
    if !gathered.damaged.is_empty() {
        rows.push(("damaged journals".into(), gathered.damaged.len().to_string()));
    }
    rows.push(("plain confirmed".into(), share(confirmed_by_plain(&ledger, &tally), all)));
    rows.extend(hosts::rows(&ledger, &tally.left));
    let lines: Vec<_> = rows.iter().map(|(label, text)| format!("{label:16} {text}")).collect();
    Ok(lines.join("\n"))
}

fn backends(ledger: &Ledger) -> impl Iterator<Item = Row> {
    let mut by_backend = BTreeMap::<&str, (u64, Duration)>::new();
    for record in ledger.work() {
        let (pieces, time) = by_backend.entry(&record.run().backend).or_default();
        (*pieces, *time) = (*pieces + 1, time.saturating_add(record.time));
    }
    by_backend.into_iter().map(|(backend, (pieces, time))| {
        (
            format!("  on {backend}"),
            format!("{} for {}", span(time.as_secs_f64()), pieces_in_words(pieces)),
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

/// Such as `3 of 9 (33.3%)`. It rounds down, so that 100% means all.
pub fn share(part: u64, all: u64) -> String {
    let thousandths = 1000 * part / all;
    format!("{part} of {all} ({}.{}%)", thousandths / 10, thousandths % 10)
}

fn processor_time(ledger: &Ledger, left: u64) -> String {
    let mut sample = Sample::default();
    ledger.firsts().for_each(|record| sample.add(1, record.time.as_secs_f64()));
    let spent = span(ledger.work().map(|record| record.time.as_secs_f64()).sum());
    let untimed =
        version1::Sums::remark_on_times((ledger.all - left).saturating_sub(sample.pieces()));
    let left = match sample.project(left) {
        _ if left == 0 => "none".into(),
        Some(estimate) => about(&estimate, span),
        None => "an unknown time".into(),
    };
    format!("{spent} spent, {left} left{untimed}")
}

fn total(ledger: &Ledger, tally: &Tally) -> String {
    if !tally.disagreements.is_empty() {
        return "none, since some records disagree".into();
    }
    if tally.left.is_empty() {
        let sum = ledger
            .checked_sum(tally)
            .inspect_err(|failure| crate::log(format_args!("warning: {failure}")));
        return sum.map_or("none, since some record is wrong".into(), |sum| sum.to_string());
    }
    let mut sample = Sample::default();
    ledger.units().for_each(|unit| sample.add(unit.len(), unit.count() as f64));
    sample.project(ledger.all - sample.pieces()).map_or("unknown".into(), |rest| {
        about(&Estimate { value: sample.sum + rest.value, ..rest }, |total| format!("{total:.3e}"))
    })
}

fn shards(ledger: &Ledger, left: &RangeSet<u64>, parts: u32) -> String {
    let open = shard::holding(left, parts, ledger.all);
    let started = ledger.shards[&parts].iter().map(|&number| u64::from(number));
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

fn span(seconds: f64) -> String {
    let units =
        [("years", 365.25 * 86400.0), ("days", 86400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let unit = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (name, length) = unit.unwrap_or(("seconds", 1.0));
    // An empty sum is −0.
    format!("{:.1} {name}", seconds.abs() / length)
}

pub fn pieces_in_words(count: u64) -> String {
    format!("{count} piece{}", if count == 1 { "" } else { "s" })
}
