//! The `nqueens-count` command. `docs/command.md` is its manual.

mod args;
mod failure;
mod input;
mod journal;
mod merge;
mod progress;
mod ranges;
mod run;
mod shard;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use failure::Failure;

fn main() -> ExitCode {
    let Args { count, command } = Args::parse();
    let answer = match command {
        None => run::count(&count),
        Some(Command::Merge { .. }) if count.asks_for_a_count() => Err(Failure::Refused(
            "`merge` takes only journals and --unique".into(),
        )),
        Some(Command::Merge { journals }) => {
            merge::merge(&journals, count.unique).map(|total| total.to_string())
        }
    };
    let print = |answer| {
        writeln!(io::stdout(), "{answer}")
            .map_err(|error| Failure::System(format!("cannot write the answer: {error}")))
    };
    match answer.and_then(print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            log(format_args!("error: {failure}"));
            failure.exit_code()
        }
    }
}

/// Writes a line to stderr in one piece, since jobs may share a log. A broken log stops nothing.
fn log(line: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
