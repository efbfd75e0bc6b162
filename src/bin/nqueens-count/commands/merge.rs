//! `merge`: the total, from journals that cover every piece and agree.

use rangemap::RangeSet;

use super::work;
use crate::args::{Inputs, MergeArgs};
use crate::failure::Failure;
use crate::journal::shard::{self, Shard};
use crate::ledger::{Ledger, Loaded};
use crate::{output, ranges};

pub fn merge(args: &MergeArgs) -> Result<u128, Failure> {
    let Inputs { paths, ignored } = &args.inputs;
    let mut loaded = Loaded::new(None, ignored).read(paths, None)?;
    let Some(ledger) = loaded.intact()? else {
        return Err(Failure::Incomplete("no shard has started; run them all again".into()));
    };
    ledger.warn_of_unmatched();
    if !ignored.is_empty() {
        let records = output::counted(ledger.records.ignored_work().count() as u64, "record");
        output::log(format_args!("note: ignored {records}, with {ignored}"));
    }
    let tally = ledger.tally();
    tally.check_settled()?;
    if !tally.left.is_empty() {
        let reminder = "\ngive them the same options to ignore records";
        let reminder = if ignored.is_empty() { "" } else { reminder };
        return Err(Failure::Incomplete(what_to_run(&ledger, &tally.left) + reminder));
    }
    loaded.check_all_exist()?;
    let total = ledger.checked_sum(&tally)?;
    if args.unique {
        return work::unique(args.threads.counter(ledger.records.n, None)?, total);
    }
    Ok(total)
}

fn what_to_run(ledger: &Ledger, left: &RangeSet<u64>) -> String {
    let piece_count = ledger.records.piece_count;
    let splits: Vec<_> = ledger.splits().collect();
    if let [(parts, started)] = splits[..] {
        let is_finished =
            |&&number: &&u32| !left.overlaps(&Shard { number, parts }.pieces(piece_count));
        let finished = ranges::set(started.iter().filter(is_finished).map(|&number| number.into()));
        let rest = ranges::format(finished.gaps(&(1..u64::from(parts) + 1)));
        let done = ranges::len(finished.iter());
        return format!(
            "only {done} of {parts} shards have finished; run the rest again: --array={rest}"
        );
    }
    let remedy = "run the shards of any one K that hold them, with --import";
    let mut text =
        format!("{} of {piece_count} pieces are left; {remedy}", ranges::len(left.iter()));
    for (parts, _) in splits {
        let numbers = ranges::format(shard::holding(left, parts, piece_count));
        text += &format!("\n  K = {parts}: {numbers}");
    }
    text
}
