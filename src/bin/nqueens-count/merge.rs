//! `merge`: the total, from journals that cover every piece and agree.

use rangemap::RangeSet;

use crate::args::MergeArgs;
use crate::failure::Failure;
use crate::ledger::Ledger;
use crate::ledger::gather::Gathered;
use crate::shard::{self, Shard};
use crate::{log, ranges, words, work};

pub fn merge(args: &MergeArgs) -> Result<u128, Failure> {
    let mut gathered = Gathered::from_all(&args.paths, &args.ignored)?;
    let Some(ledger) = gathered.intact()? else {
        return Err(Failure::Incomplete("no shard has started; run them all again".into()));
    };
    ledger.warn_of_unmatched();
    if !args.ignored.is_empty() {
        let ignored = ledger.records.ignored_work().count() as u64;
        log::line(format_args!("note: ignored {}", words::counted(ignored, "record")));
    }
    let tally = ledger.settled_tally()?;
    if !tally.left.is_empty() {
        let reminder = if args.ignored.is_empty() {
            ""
        } else {
            "\ngive them the same options to ignore records"
        };
        return Err(Failure::Incomplete(what_to_run(&ledger, &tally.left) + reminder));
    }
    if let Some(path) = gathered.absent {
        return Err(Failure::Refused(format!(
            "{}: no such journal or folder; there is no total, since its records might disagree",
            path.display()
        )));
    }
    let total = ledger.checked_sum(&tally)?;
    if args.unique {
        return work::unique(args.threads.counter(ledger.records.n, None)?, total);
    }
    Ok(total)
}

fn what_to_run(ledger: &Ledger, left: &RangeSet<u64>) -> String {
    let (all, splits) = (ledger.records.all, ledger.splits().collect::<Vec<_>>());
    if let [(parts, started)] = splits[..] {
        let is_finished = |&&number: &&u32| !left.overlaps(&Shard { number, parts }.pieces(all));
        let finished = started.iter().filter(is_finished).map(|&number| u64::from(number));
        let finished: RangeSet<_> = finished.map(|number| number..number + 1).collect();
        return format!(
            "only {} of {parts} shards have finished; run the rest again: --array={}",
            ranges::len(finished.iter()),
            ranges::format(finished.gaps(&(1..u64::from(parts) + 1))),
        );
    }
    let mut text = format!(
        "{} of {} pieces are left; run the shards of any one K that hold them, with --import",
        ranges::len(left.iter()),
        all
    );
    for (parts, _) in splits {
        text += &format!("\n  K = {parts}: {}", ranges::format(shard::holding(left, parts, all)));
    }
    text
}
