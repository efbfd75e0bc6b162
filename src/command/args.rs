//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::Backend;

use crate::input::parse_n;
use crate::shard::Shard;

/// Counts the ways to place N queens on an N×N board so that no two attack each other
#[derive(clap::Parser)]
#[command(name = "nqueens-count", version)]
#[command(disable_help_subcommand = true)]
pub struct Args {
    #[command(flatten)]
    pub count: CountArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(clap::Args)]
pub struct CountArgs {
    /// The size of the board [default: the first line of stdin that is not blank]
    #[arg(value_parser = parse_n, allow_negative_numbers = true)]
    pub n: Option<usize>,

    /// Count the solutions that are distinct up to rotation and reflection
    #[arg(long, global = true)]
    pub unique: bool,

    /// How many threads to use [default: one for each available core]
    #[arg(long, value_name = "T", value_parser = parse_threads, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,

    /// Which vector instructions to use [default: the widest that the CPU has]
    #[arg(long, value_parser = backend_parser())]
    pub backend: Option<Backend>,

    /// Count only part I of K, with I from 1, and print `I/K COUNT`
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,

    /// Record finished work in FILE, and carry on from what it holds
    #[arg(long, value_name = "FILE")]
    pub journal: Option<PathBuf>,

    /// How often to write to the journal
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "5",
        requires = "journal"
    )]
    #[arg(value_parser = parse_seconds, allow_negative_numbers = true)]
    pub save_every: Duration,
}

impl CountArgs {
    /// Whether any is given that makes no sense for a subcommand.
    pub fn asks_for_a_count(&self) -> bool {
        self.n.is_some()
            || self.threads.is_some()
            || self.backend.is_some()
            || self.shard.is_some()
            || self.journal.is_some()
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the total from the journals of all shards
    Merge {
        /// The journals, in any order
        #[arg(value_name = "FILE", required = true)]
        journals: Vec<PathBuf>,
    },
    /// Print the solutions in lexicographic order, each as its queens' columns from 1
    List(ListArgs),
}

#[derive(clap::Args)]
pub struct ListArgs {
    /// The size of the board
    #[arg(value_parser = parse_n, allow_negative_numbers = true)]
    pub n: usize,

    /// Stop after K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<u64>,

    /// Draw each solution as a board
    #[arg(long)]
    pub boards: bool,
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    let backends = || Backend::ALL.iter().copied();
    PossibleValuesParser::new(backends().map(Backend::name)).try_map(move |name| {
        backends()
            .find(|backend| backend.name() == name)
            .ok_or("unknown")
    })
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.trim()
        .parse()
        .or(Err("expected a whole number from 1 up"))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds from 0 up")
}
