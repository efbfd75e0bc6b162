//! `merge`: the total, from journals that cover every piece and agree.

use rangemap::RangeSet;

use crate::args::MergeArgs;
use crate::failure::Failure;
use crate::ledger::{Gathered, Ledger};
use crate::shard::{self, Shard};
use crate::{ranges, work};

pub fn merge(args: &MergeArgs) -> Result<u128, Failure> {
    let Some(ledger) = Gathered::from_all(&args.paths, &args.ignored)?.intact()? else {
        return Err(Failure::Incomplete("no shard has started; run them all again".into()));
    };
    let tally = ledger.agreed_tally()?;
    if !tally.left.is_empty() {
        let reminder = if args.ignored.is_empty() {
            ""
        } else {
            "\ngive them the same options to ignore records"
        };
        return Err(Failure::Incomplete(what_to_run(&ledger, &tally.left) + reminder));
    }
    let total = ledger.checked_sum(&tally)?;
    if args.unique {
        return work::unique(args.threads.counter(ledger.n, None)?, total);
    }
    Ok(total)
}

fn what_to_run(ledger: &Ledger, left: &RangeSet<u64>) -> String {
    let open = |parts| shard::holding(left, parts, ledger.all);
    if let Some((&parts, started)) =
        ledger.shards.first_key_value().filter(|_| ledger.shards.len() == 1)
    {
        let is_finished =
            |&&number: &&u32| !left.overlaps(&Shard { number, parts }.pieces(ledger.all));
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
        ledger.all
    );
    for &parts in ledger.shards.keys() {
        text += &format!("\n  K = {parts}: {}", ranges::format(open(parts)));
    }
    text
}
