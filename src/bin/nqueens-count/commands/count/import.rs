//! `--import`: copies into a shard's journal what other journals hold of its pieces.

use std::mem;
use std::path::PathBuf;

use crate::failure::Failure;
use crate::journal::{Journal, Record, Store};
use crate::ledger::{Ledger, Loaded, NewRecords};

/// Fills a `blank` ledger with the records of its pieces that `paths` hold. Fails if those
/// contradict each other.
pub fn read(paths: &[PathBuf], blank: Ledger) -> Result<(Ledger, Loaded), Failure> {
    let mut loaded = Loaded::adding_to(blank).read(paths, None)?;
    let ledger = loaded.intact()?.expect("it was given a ledger");
    ledger.agreed_tally()?;
    // A sum that lies only partly in the shard is not imported, but it may contradict records that
    // are.
    if ledger.has_cut_a_sum
        && let Some(whole) = Loaded::new(None, &ledger.ignored).read(paths, None)?.ledger
    {
        whole.tally().check_settled()?;
    }
    Ok((ledger, loaded))
}

impl NewRecords {
    /// Whether [`save`](Self::save) would write anything.
    pub fn is_due(&self, ledger: &Ledger) -> bool {
        !self.sections.is_empty() || self.records.iter().any(is_worth_saving(ledger))
    }

    /// Moves into the journal what is worth keeping by now. Each record stays under the run that counted it.
    pub fn save(&mut self, journal: &Journal, ledger: &Ledger) -> Result<(), Failure> {
        if !self.sections.is_empty() {
            journal.add_section(&mem::take(&mut self.sections))?;
        }
        let is_worth_saving = is_worth_saving(ledger);
        for record in self.records.extract_if(.., |record| is_worth_saving(record)) {
            journal.add(&record)?;
        }
        journal.sync()
    }
}

/// Makes a test of whether to save a record. An ignored record is saved only as evidence, when its
/// piece has a kept count that may differ.
fn is_worth_saving(ledger: &Ledger) -> impl Fn(&Record) -> bool {
    let left = ledger.tally().left;
    move |record| {
        let is_confirmed =
            || ledger.records.of(record.piece).iter().any(|kept| kept.count == record.count);
        !ledger.ignored.has(record.run()) || !(left.contains(&record.piece) || is_confirmed())
    }
}
