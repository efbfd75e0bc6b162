//! The command line.

use std::num::{IntErrorKind, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::{Backend, Counter};

use crate::input::parse_n;
use crate::journal::{JournalArgs, Shard};
use crate::ledger::Ignored;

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
    #[arg(long)]
    pub unique: bool,

    #[command(flatten)]
    pub threads: Threads,

    /// The back end to count with; `plain` is slow, and is for checking the others [default: the fastest for this CPU]
    #[arg(long, value_parser = backend_parser())]
    pub backend: Option<Backend>,

    /// Count only the solutions whose black queens use exactly these rows; bit r of the hexadecimal MASK is row r
    #[arg(long, value_name = "MASK", value_parser = parse_mask, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["unique", "shard", "journal", "import"])]
    pub rows: Option<u32>,

    /// Count only part I of K, with I from 1, and print `I/K COUNT`
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,

    /// Record finished work in FILE; if FILE has some already, resume
    #[arg(long, value_name = "FILE")]
    pub journal: Option<PathBuf>,

    /// Reuse the pieces that this journal, or folder of journals, has finished; may be repeated
    #[arg(long, value_name = "PATH")]
    pub import: Vec<PathBuf>,

    #[command(flatten)]
    pub ignored: Ignored,

    #[command(flatten)]
    pub journal_args: JournalArgs,

    /// When a count without a journal starts to save its work. Only tests change it
    #[arg(long, hide = true, default_value = "60", value_parser = nqueens::seconds::parse)]
    pub autosave_after: Duration,
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each available core]
    #[arg(long, value_name = "T", value_parser = parse_positive, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
}

impl Threads {
    /// A counter with this number of threads.
    pub fn counter(&self, n: usize, backend: Option<Backend>) -> Result<Counter, nqueens::Error> {
        let mut counter = Counter::new(n)?;
        if let Some(threads) = self.threads {
            counter = counter.with_threads(threads);
        }
        match backend {
            Some(backend) => counter.with_backend(backend),
            None => Ok(counter),
        }
    }
}

/// The journals that a command reads.
#[derive(clap::Args)]
pub struct Inputs {
    /// Journals, or folders of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub ignored: Ignored,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the total, from journals that cover every piece
    Merge(MergeArgs),
    /// Report how far a count has come, and estimate its total and the time left
    Status(Inputs),
    /// Count a random sample of the recorded pieces again, and compare
    Recheck(RecheckArgs),
    /// Print the solutions in lexicographic order, each as its queens' columns from 1
    List(ListArgs),
}

#[derive(clap::Args)]
pub struct MergeArgs {
    #[command(flatten)]
    pub inputs: Inputs,

    /// Count the solutions that are distinct up to rotation and reflection
    #[arg(long)]
    pub unique: bool,

    #[command(flatten)]
    pub threads: Threads,
}

#[derive(clap::Args)]
pub struct RecheckArgs {
    #[command(flatten)]
    pub inputs: Inputs,

    /// How many pieces to count again; those that only one run has counted come first
    #[arg(long, value_name = "S", value_parser = parse_positive, allow_negative_numbers = true)]
    pub sample: NonZeroUsize,

    /// Take the sample only from part I of K
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,

    /// Record the new counts in FILE; if FILE has some already, resume
    #[arg(long, value_name = "FILE")]
    pub journal: PathBuf,

    /// The same seed takes the same sample from the same journals [default: a random one]
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub threads: Threads,

    /// The back end to count with [default: a fast one, other than the one that first counted the piece]
    #[arg(long, value_parser = backend_parser())]
    pub backend: Option<Backend>,

    #[command(flatten)]
    pub journal_args: JournalArgs,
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
    PossibleValuesParser::new(backends().map(Backend::name))
        .try_map(move |name| backends().find(|backend| backend.name() == name).ok_or("unknown"))
}

fn parse_mask(text: &str) -> Result<u32, &'static str> {
    let text = text.trim().to_lowercase();
    u32::from_str_radix(text.strip_prefix("0x").unwrap_or(&text), 16).map_err(|error| {
        match error.kind() {
            IntErrorKind::PosOverflow => "it has a row that is off the board",
            _ => "expected hexadecimal digits, such as 0aa9555b",
        }
    })
}

fn parse_positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.trim().parse().or(Err("expected a whole number from 1 up"))
}
