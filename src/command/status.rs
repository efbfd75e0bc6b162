//! `status`: how far a campaign has come, and what is left of it.

use std::path::PathBuf;

use rangemap::RangeSet;

use crate::estimate::{Estimate, Sample};
use crate::failure::Failure;
use crate::ledger::{Gathered, Ledger, Tally};
use crate::{ranges, shard};

/// The report. Damage and disagreement get a warning, since they stop no look at the rest.
pub fn status(paths: &[PathBuf]) -> Result<String, Failure> {
    let gathered = Gathered::read(paths, None)?;
    for damage in &gathered.damaged {
        crate::log(format_args!("warning: {damage}"));
    }
    let Some(ledger) = gathered.ledger else {
        return Ok("no shard has started".into());
    };
    let tally = ledger.tally();
    if let Some(report) = &tally.disagreements {
        crate::log(format_args!("warning: {report}"));
    }

    let (all, left) = (ledger.all, ranges::len(tally.left.iter()));
    let mut rows = vec![
        ("N".to_owned(), ledger.n.to_string()),
        ("pieces done".into(), share(all - left, all)),
        ("processor time".into(), processor_time(&ledger, left)),
    ];
    for (backend, effort) in &ledger.effort {
        let time = span(effort.time.as_secs_f64());
        rows.push((
            format!("  on {backend}"),
            format!("{time} for {}", so_many_pieces(effort.pieces)),
        ));
    }
    rows.push(("total".into(), total(&ledger, &tally)));
    for &parts in ledger.shards.keys() {
        rows.push((format!("shards of {parts}"), shards(&ledger, &tally.left, parts)));
    }
    rows.push(("counted twice".into(), share(ledger.counted_twice(), all)));
    if !gathered.damaged.is_empty() {
        rows.push(("damaged journals".into(), gathered.damaged.len().to_string()));
    }
    let lines: Vec<_> = rows.iter().map(|(label, text)| format!("{label:16} {text}")).collect();
    Ok(lines.join("\n"))
}

/// Such as `3 of 9 (33.3%)`. It rounds down, so that 100% means all.
pub fn share(part: u64, all: u64) -> String {
    let thousandths = 1000 * part / all;
    format!("{part} of {all} ({}.{}%)", thousandths / 10, thousandths % 10)
}

fn processor_time(ledger: &Ledger, left: u64) -> String {
    let mut sample = Sample::default();
    ledger.times().for_each(|time| sample.add(1, time.as_secs_f64()));
    let spent = span(ledger.effort.values().map(|effort| effort.time.as_secs_f64()).sum());
    let untimed = match (ledger.all - left).saturating_sub(sample.pieces()) {
        0 => String::new(),
        pieces => format!("; version 1 has no times for {}", so_many_pieces(pieces)),
    };
    let left = match sample.project(left) {
        _ if left == 0 => "none".into(),
        Some(estimate) => about(&estimate, span),
        None => "an unknown time".into(),
    };
    format!("{spent} spent, {left} left{untimed}")
}

fn total(ledger: &Ledger, tally: &Tally) -> String {
    if tally.disagreements.is_some() {
        return "none, since some records disagree".into();
    }
    if let Some(total) = tally.total {
        return total.to_string();
    }
    let mut sample = Sample::default();
    for record in ledger.disjoint_records(RangeSet::new()) {
        sample.add(record.len(), record.count as f64);
    }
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

fn so_many_pieces(count: u64) -> String {
    format!("{count} piece{}", if count == 1 { "" } else { "s" })
}
