//! `--import`: copies into a shard's journal what other journals hold of its pieces.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::journal::{Journal, Record};
use crate::ledger::{Gathered, Ignored, Ledger};
use crate::version1;

/// Adds to `ledger` what `paths` hold of its pieces. A shard that `is_finished` needs none of them, so it
/// only warns of those that it cannot read.
pub fn read(
    paths: &[PathBuf],
    ledger: Ledger,
    ignored: &Ignored,
    is_finished: bool,
) -> Result<Ledger, Failure> {
    // If the path is a typo, going on would count everything again.
    if let Some(path) = paths.iter().find(|path| !is_finished && !path.exists()) {
        return Err(Failure::Refused(format!(
            "--import {}: no such journal or folder",
            path.display()
        )));
    }
    let mut gathered = Gathered::adding_to(ledger, ignored).read(paths, None)?;
    if is_finished {
        gathered.damaged.drain(..).for_each(|damage| crate::warn_once(damage.to_string()));
    }
    Ok(gathered.intact()?.expect("it was given a ledger"))
}

/// What one ledger has, and another lacks.
pub struct Imports {
    /// One for each piece and each run that has counted it.
    records: Vec<Record>,
    version1: version1::Sums,
}

impl Imports {
    pub fn new(from: &Ledger, to: &Ledger) -> Self {
        let is_new = |record: &&Record| {
            to.of(record.piece).iter().all(|own| own.run().id != record.run().id)
        };
        let mut records: Vec<_> = from.work().filter(is_new).cloned().collect();
        records.sort_unstable_by_key(|record| (record.run().id, record.piece));
        Self { records, version1: from.version1.not_in(&to.version1) }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.version1.is_empty()
    }

    /// Each record stays under the run that counted it.
    pub fn add_to(self, journal: Option<&Journal>, ledger: &mut Ledger) -> Result<(), Failure> {
        self.version1.import(journal, ledger)?;
        for record in self.records {
            journal.map_or(Ok(()), |journal| journal.add(&record))?;
            ledger.add(record);
        }
        Ok(())
    }
}
