//! Adds up the journals of a count's shards.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use nqueens::Counter;
use rangemap::RangeSet;

use crate::failure::Failure;
use crate::journal::{self, Contents, Record};
use crate::{ranges, run};

struct Source<'a> {
    path: &'a Path,
    contents: Contents,
}

impl Source<'_> {
    fn shard(&self) -> u64 {
        self.contents.header.shard.number.into()
    }
}

pub fn merge(journals: &[PathBuf], unique: bool) -> Result<u128, Failure> {
    let mut sources = Vec::new();
    for path in journals {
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

    let finished = sources.iter().filter(|source| source.contents.is_finished);
    let finished: BTreeMap<_, _> = finished.map(|source| (source.shard(), source)).collect();
    check_agreement(&sources, &finished)?;
    let shards: RangeSet<u64> = finished.keys().map(|&shard| shard..shard + 1).collect();
    let missing = ranges::format(shards.gaps(&(1..u64::from(parts) + 1)));
    if !missing.is_empty() {
        return Err(Failure::Incomplete(format!(
            "only {} of {parts} shards have finished; run the rest again: --array={missing}",
            finished.len(),
        )));
    }
    let total = finished
        .values()
        .map(|source| source.contents.work.count)
        .sum();
    Ok(if unique {
        run::unique(Counter::new(n)?, total)?
    } else {
        total
    })
}

/// Refuses two journals that give the same pieces different counts, or a part more than the whole.
fn check_agreement(sources: &[Source], finished: &BTreeMap<u64, &Source>) -> Result<(), Failure> {
    let disagreement = |a: &Source, b: &Source| {
        let (shard, a, b) = (a.contents.header.shard, a.path.display(), b.path.display());
        Err(Failure::Refused(format!(
            "{a} and {b} disagree on shard {shard}"
        )))
    };
    let mut seen = HashMap::new();
    for source in sources {
        let Contents { records, work, .. } = &source.contents;
        let claim = |record: &Record| (record.pieces.clone(), u128::from(record.count));
        let all = (work.pieces.iter().cloned().collect(), work.count);
        for (pieces, count) in records.iter().map(claim).chain([all]) {
            let (first, first_count) = *seen.entry(pieces).or_insert((source, count));
            if count != first_count {
                return disagreement(first, source);
            }
        }
        match finished.get(&source.shard()) {
            Some(whole) if whole.contents.work.count < work.count => {
                return disagreement(whole, source);
            }
            _ => {}
        }
    }
    Ok(())
}
