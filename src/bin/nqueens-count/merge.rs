//! Adds up the journals of a count's shards.

use std::collections::BTreeMap;
use std::path::Path;

use nqueens::Counter;
use rangemap::RangeSet;

use crate::args::MergeArgs;
use crate::failure::Failure;
use crate::journal::{self, Contents};
use crate::ranges;

struct Source<'a> {
    path: &'a Path,
    contents: Contents,
}

pub fn merge(args: &MergeArgs) -> Result<u128, Failure> {
    let mut sources = Vec::new();
    for path in &args.journals {
        // A task that died early leaves no header, or no file. Its shard is simply missing.
        match journal::read_path(path)? {
            Some(contents) => sources.push(Source { path, contents }),
            None => crate::log(format_args!(
                "warning: {}: missing or empty",
                path.display()
            )),
        }
    }
    let Some(first) = sources.first() else {
        return Err(Failure::Incomplete(
            "no shard has started; run them all again".into(),
        ));
    };
    let (n, parts) = (first.contents.header.n, first.contents.header.shard.parts);
    for other in &sources {
        let header = other.contents.header;
        if (header.n, header.shard.parts) != (n, parts) {
            return Err(Failure::Refused(format!(
                "{} ({}) and {} ({header}) belong to different counts",
                first.path.display(),
                first.contents.header,
                other.path.display(),
            )));
        }
    }

    let counts = finished_shards(&sources)?;
    let finished: RangeSet<u64> = counts.keys().map(|&shard| shard..shard + 1).collect();
    let missing = ranges::format(finished.gaps(&(1..u64::from(parts) + 1)));
    if !missing.is_empty() {
        return Err(Failure::Incomplete(format!(
            "only {} of {parts} shards have finished; run the rest again: --array={missing}",
            counts.len(),
        )));
    }
    let total = counts.values().sum();
    Ok(if args.unique {
        Counter::new(n)?.unique(total)?
    } else {
        total
    })
}

/// The count of each shard that has a finished journal, provided that no other contradicts it.
fn finished_shards(sources: &[Source]) -> Result<BTreeMap<u64, u128>, Failure> {
    let number = |source: &Source| u64::from(source.contents.header.shard.number);
    let finished = sources.iter().filter(|source| source.contents.is_finished);
    let finished: BTreeMap<_, _> = finished.map(|source| (number(source), source)).collect();
    for other in sources {
        let Some(source) = finished.get(&number(other)) else {
            continue;
        };
        let (whole, count) = (source.contents.work.count, other.contents.work.count);
        if count > whole || (other.contents.is_finished && count != whole) {
            return Err(Failure::Refused(format!(
                "{} and {} disagree on shard {}: {count} against {whole}",
                other.path.display(),
                source.path.display(),
                source.contents.header.shard,
            )));
        }
    }
    let counts = finished
        .into_iter()
        .map(|(shard, source)| (shard, source.contents.work.count));
    Ok(counts.collect())
}
