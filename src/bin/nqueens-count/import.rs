//! `--import`: copies into a shard's journal what other journals hold of its pieces.

use std::mem;
use std::path::PathBuf;

use crate::failure::Failure;
use crate::journal::{Journal, Record};
use crate::ledger::gather::Gathered;
use crate::ledger::{Ledger, News};

/// What the imported journals hold of a shard's pieces. It agrees with itself.
pub struct Imports {
    pub ledger: Ledger,
    absent: Option<PathBuf>,
}

impl Imports {
    /// `blank` says which pieces are wanted.
    pub fn read(paths: &[PathBuf], blank: Ledger) -> Result<Self, Failure> {
        let ignored = &blank.ignored.clone();
        let mut gathered = Gathered::adding_to(blank, ignored).read(paths, None)?;
        let ledger = gathered.intact()?.expect("it was given a ledger");
        ledger.agreed_tally()?;
        // Such a sum is not imported, but it may contradict records that are.
        if ledger.has_cut_a_sum {
            Gathered::from_all(paths, ignored)?
                .ledger
                .as_ref()
                .map(Ledger::settled_tally)
                .transpose()?;
        }
        Ok(Self { ledger, absent: gathered.absent })
    }

    /// If a path is a typo, going on would count everything again.
    pub fn check_all_exist(&self) -> Result<(), Failure> {
        let refusal =
            |path: &PathBuf| format!("--import {}: no such journal or folder", path.display());
        self.absent.as_ref().map(refusal).map(Failure::Refused).map_or(Ok(()), Err)
    }
}

impl News {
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
        let mut records = self.records.extract_if(.., |record| is_worth_saving(record));
        records.try_for_each(|record| journal.add(&record))
    }
}

/// An ignored record is saved only as evidence: if its piece has a kept count that may differ.
fn is_worth_saving(ledger: &Ledger) -> impl Fn(&Record) -> bool {
    let left = ledger.tally().left;
    move |record| {
        let is_confirmed =
            || ledger.records.of(record.piece).iter().any(|kept| kept.count == record.count);
        !ledger.ignored.has(record.run()) || !(left.contains(&record.piece) || is_confirmed())
    }
}
