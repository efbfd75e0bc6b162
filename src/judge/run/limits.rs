//! The limits on time and memory, and when a program has gone over one.

use std::fmt;
use std::time::Duration;

use super::group::Usage;
use crate::judge::languages::Language;
use crate::judge::problems::{NO_RULES, Problem, Version};

pub const MEGABYTE: u64 = 1 << 20;
/// The memory at which any answer or compiler is stopped, before it harms the machine.
const MOST_MEMORY: u64 = 2048 * MEGABYTE;

/// The largest file that an answer may write, on the systems that can limit it.
pub const MOST_FILE_BYTES: u64 = 64 * MEGABYTE;

/// The limits at which a process is stopped.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// The processor time for each case. A program that sleeps is stopped too, but much later.
    pub time: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
    /// The most bytes of each file that the process writes. `None` for no limit.
    pub file: Option<u64>,
}

impl Limits {
    /// The limits for a compiler or another tool, which is stopped only if it is stuck.
    pub const PATIENT: Self = Self { file: None, ..Self::with_time(Duration::from_secs(150)) };

    /// A site's limits for each case. `written_in` is `None` for an executable. A `time` that the
    /// user gives replaces the site's, and no language gets extra.
    pub fn of(
        problem: &Problem,
        written_in: Option<(&Language, &Version)>,
        time: Option<Duration>,
    ) -> Self {
        let (language, version) = written_in.unzip();
        let rules = language.map_or(&NO_RULES, |language| problem.rules_for(language.id));
        let extra_time = rules.extra_time;
        let extra_memory = version.and_then(|it| it.extra_memory).unwrap_or(rules.extra_memory);
        let own_time = problem.time_limit * extra_time.0 + Duration::from_secs(extra_time.1);
        let is_exempt = language.is_some_and(|language| language.sizes_heap_by_machine);
        let megabytes = problem.memory_limit.filter(|_| !is_exempt);
        Self {
            time: time.unwrap_or(own_time),
            memory: megabytes
                .map_or(MOST_MEMORY, |limit| (limit * extra_memory.0 + extra_memory.1) * MEGABYTE),
            file: Some(MOST_FILE_BYTES),
        }
    }

    /// Limits with this time, and with the most memory and file size that any answer gets.
    pub const fn with_time(time: Duration) -> Self {
        Self { time, memory: MOST_MEMORY, file: Some(MOST_FILE_BYTES) }
    }
}

/// The limit that a program went over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exceeded {
    Time(Duration),
    /// The program used hardly any processor time, and did not end.
    Asleep,
    Memory(u64),
    Output,
    /// The answer had failed already, and the judge stopped waiting.
    Deadline,
}

impl fmt::Display for Exceeded {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Time(limit) => write!(formatter, "stopped after {limit:?}"),
            Self::Asleep => write!(formatter, "stopped, because it slept or waited"),
            Self::Memory(bytes) => write!(formatter, "stopped at {} MB", bytes / MEGABYTE),
            Self::Output => write!(formatter, "stopped for too much output"),
            Self::Deadline => write!(formatter, "stopped, because an earlier case failed"),
        }
    }
}

/// Holds the current case of a process to its limits.
#[derive(Default)]
pub struct Watch {
    limits: Limits,
    used: Usage,
    /// The processor time of the earlier cases.
    earlier: Duration,
    clock: Duration,
    /// The clock and the processor time, when the program was last seen to work.
    last_busy: (Duration, Duration),
}

impl Watch {
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Records a new sample, which was taken `elapsed` after the last one.
    pub fn advance(&mut self, elapsed: Duration, used: Usage) {
        /// Less processor time than this is not work. A runtime that only waits takes less in a
        /// second.
        const WORK: Duration = Duration::from_millis(20);
        /// A longer gap between samples means that the judge itself was suspended, and perhaps the
        /// program too.
        const LONGEST_GAP: Duration = Duration::from_millis(200);
        self.clock += elapsed.min(LONGEST_GAP);
        self.used.processor = self.used.processor.max(used.processor);
        self.used.memory = self.used.memory.max(used.memory);
        if self.used.processor >= self.last_busy.1 + WORK {
            self.last_busy = (self.clock, self.used.processor);
        }
    }

    /// The processor time of the current case.
    pub fn time(&self) -> Duration {
        self.used.processor - self.earlier
    }

    /// Starts to watch the next case, and gives the time of the case that has ended.
    pub fn next_case(&mut self) -> Duration {
        let time = self.time();
        self.earlier = self.used.processor;
        self.clock = Duration::ZERO;
        self.last_busy = (Duration::ZERO, self.used.processor);
        time
    }

    /// The limit on memory or processor time that the program has gone over, if any.
    pub fn exceeded(&self) -> Option<Exceeded> {
        let memory =
            (self.used.memory > self.limits.memory).then_some(Exceeded::Memory(self.limits.memory));
        memory.or((self.time() > self.limits.time).then_some(Exceeded::Time(self.limits.time)))
    }

    /// Reports a program that has slept for too long. One that still works is never stopped by the
    /// clock, however busy the machine is.
    pub fn sleeps(&self) -> Option<Exceeded> {
        let patience = self.limits.time.saturating_mul(2).saturating_add(Duration::from_secs(5));
        let is_idle = self.clock - self.last_busy.0 > Duration::from_secs(1);
        (self.clock > patience && is_idle).then_some(Exceeded::Asleep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::problems;

    /// The first limit that a program meets, and when by the clock, if it gets `percent` of a processor.
    fn end_at(percent: u32, step: Duration) -> (Exceeded, u64) {
        let limits = Limits::with_time(Duration::from_secs(1));
        let mut watch = Watch::new(limits);
        let sample = |steps: u32| {
            watch.advance(step, Usage { processor: step * steps * percent / 100, memory: 0 });
            Some((watch.exceeded().or(watch.sleeps())?, (step * steps).as_secs()))
        };
        (1..).find_map(sample).unwrap()
    }

    #[test]
    fn a_language_gets_the_extra_time_and_memory_of_its_site() {
        let limits_in = |name, extension, version: usize| {
            let problem = problems::named(name).unwrap();
            let language = Language::with_extension(extension).unwrap();
            let version = &problem.rules_for(language.id).versions[version];
            let limits = Limits::of(problem, Some((language, version)), None);
            (limits.time.as_secs(), limits.memory / MEGABYTE)
        };
        let limits =
            |name| ["py", "js", "java", "go", "cs", "cpp"].map(|it| limits_in(name, it, 0));
        assert_eq!(limits_in("baekjoon", "py", 1), (32, 384), "PyPy");
        assert_eq!(limits_in("cses", "cpp", 0), (1, 512));
        let baekjoon = [(32, 288), (32, 2048), (21, 2048), (12, 128), (15, 2048), (10, 128)];
        assert_eq!(limits("baekjoon"), baekjoon);
        let luogu = [(1, 125), (1, 2048), (1, 2048), (1, 125), (1, 2048), (1, 125)];
        assert_eq!(limits("luogu"), luogu);
        assert_eq!(limits("programmers"), [(10, 2048); 6]);
    }

    #[test]
    fn only_a_program_that_sleeps_is_stopped_by_the_clock() {
        let ends = [100, 4, 0].map(|percent| end_at(percent, Duration::from_millis(20)));
        let time = Exceeded::Time(Duration::from_secs(1));
        assert_eq!(ends, [(time, 1), (time, 25), (Exceeded::Asleep, 7)]);
    }

    #[test]
    fn the_time_that_the_judge_is_suspended_does_not_count() {
        let (_, seconds) = end_at(0, Duration::from_secs(3600));
        assert!(seconds > 30 * 3600);
    }
}
