//! `--ignore-run` and `--ignore-host`: records to ignore.

use std::collections::BTreeSet;
use std::fmt;

use crate::journal::{Host, Record, Run};
use crate::output;

#[derive(clap::Args, Clone, Default)]
pub struct Ignored {
    /// Ignore the records of this run; may be repeated
    #[arg(long = "ignore-run", value_name = "ID", value_parser = parse_id)]
    runs: Vec<u64>,

    /// Ignore the records of this host, given by its name or its label; may be repeated
    #[arg(long = "ignore-host", value_name = "NAME")]
    hosts: Vec<Host>,
}

fn parse_id(text: &str) -> Result<u64, &'static str> {
    let digits = text.trim().trim_start_matches("id=");
    u64::from_str_radix(digits, 16).or(Err("expected a run's id, such as 5d1c09e27a3b44f0"))
}

impl Ignored {
    /// The options that ignore the runs of `records`.
    pub fn runs_of<'a>(records: impl Iterator<Item = &'a Record>) -> Self {
        let ids: BTreeSet<_> = records.map(|record| record.run().id).collect();
        Self { runs: ids.into_iter().collect(), hosts: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.hosts.is_empty()
    }

    /// Whether the run's records are to be ignored.
    pub fn has(&self, run: &Run) -> bool {
        self.runs.contains(&run.id) || self.has_host(&run.host)
    }

    fn has_host(&self, name: &str) -> bool {
        self.hosts.iter().any(|host| host.matches(name))
    }

    /// Warns of each option that has matched no run. `met` has the id and the host of each run that
    /// was ignored.
    pub fn warn_of_unmatched(&self, met: &BTreeSet<(u64, String)>) {
        for id in self.runs.iter().filter(|&id| met.iter().all(|(met, _)| met != id)) {
            output::warn(format_args!("--ignore-run {id:016x} matches no run in these journals"));
        }
        let is_unmatched = |host: &&Host| !met.iter().any(|(_, met)| host.matches(met));
        for host in self.hosts.iter().filter(is_unmatched) {
            // The user needs to see what was typed, since it may be misspelt.
            let (typed, label) = (&host.name, host.label());
            let spelling =
                if *typed == label { label } else { format!("{label}, the label of {typed},") };
            output::warn(format_args!("--ignore-host {spelling} matches no run in these journals"));
        }
    }

    /// Whether the records that this machine writes would be ignored.
    pub fn has_machine(&self, machine: &Host) -> bool {
        self.has_host(&machine.recorded)
    }
}

/// The options as they may be published, with a label in place of each name.
impl fmt::Display for Ignored {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.runs.iter().map(|id| format!("--ignore-run {id:016x}"));
        let hosts = self.hosts.iter().map(|host| format!("--ignore-host {}", host.label()));
        formatter.write_str(&runs.chain(hosts).collect::<Vec<_>>().join(" "))
    }
}
