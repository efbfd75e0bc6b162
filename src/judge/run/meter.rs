//! Samples what a running process uses, together with all that it has started.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::group::Usage;

/// How often to look for new child processes. That is slow, because it reads every process of the
/// machine.
const SEARCH_EVERY: Duration = Duration::from_millis(500);

/// Measures a process and its descendants while they run.
pub struct Meter {
    system: System,
    /// Each process that has been seen, even if it has ended.
    members: BTreeMap<Pid, Member>,
    last_search: Instant,
}

/// One of the processes that are measured.
#[derive(Default)]
struct Member {
    /// When the process started, in seconds since 1970, or `None` until it is seen. Ids are reused,
    /// so only this tells it from a later process with its id.
    start: Option<u64>,
    milliseconds: u64,
}

impl Meter {
    pub fn new(first_process: u32) -> Self {
        let members = BTreeMap::from([(Pid::from_u32(first_process), Member::default())]);
        Self { system: System::new(), members, last_search: Instant::now() }
    }

    /// The processor time so far, and the memory now.
    pub fn sample(&mut self) -> Usage {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        if self.last_search.elapsed() >= SEARCH_EVERY {
            self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
            while let Some((id, child)) = self.new_child() {
                self.members.insert(id, child);
            }
            self.last_search = Instant::now();
        }
        let known: Vec<_> = self.members.keys().copied().collect();
        let wanted = nothing.with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&known), true, wanted);
        let mut memory = 0;
        for (&id, member) in &mut self.members {
            if let Some(process) = self.system.process(id)
                && *member.start.get_or_insert(process.start_time()) == process.start_time()
            {
                member.milliseconds = process.accumulated_cpu_time().max(member.milliseconds);
                memory += process.memory();
            }
        }
        let milliseconds = self.members.values().map(|member| member.milliseconds).sum();
        Usage { processor: Duration::from_millis(milliseconds), memory }
    }

    fn new_child(&self) -> Option<(Pid, Member)> {
        let mut others =
            self.system.processes().values().filter(|it| !self.members.contains_key(&it.pid()));
        let child = others
            .find(|it| it.parent().is_some_and(|id| self.may_have_started(id, it.start_time())))?;
        Some((child.pid(), Member { start: Some(child.start_time()), milliseconds: 0 }))
    }

    /// Whether `parent` is a member that may have started a process at `child_start`. On Windows,
    /// an orphan keeps its dead parent's id, which a member may have now. But no child is older
    /// than its parent.
    fn may_have_started(&self, parent: Pid, child_start: u64) -> bool {
        self.members.get(&parent).and_then(|it| it.start).is_some_and(|start| start <= child_start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_is_older_than_its_parent_is_a_stranger() {
        let id = std::process::id();
        let mut meter = Meter::new(id);
        assert!(meter.sample().memory > 0);
        let id = Pid::from_u32(id);
        let start = meter.members[&id].start.unwrap();
        assert!(meter.may_have_started(id, start) && !meter.may_have_started(id, start - 1));

        // As if the member had ended, and this process had got its id.
        meter.members.get_mut(&id).unwrap().start = Some(start - 1);
        assert_eq!(meter.sample().memory, 0);
    }
}
