//! The `nqueens-count` command. `docs/command.md` is its manual.

mod args;
mod failure;
mod input;
mod journal;
mod list;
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
    match perform(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            log(format_args!("error: {failure}"));
            failure.exit_code()
        }
    }
}

fn perform(Args { count, command }: Args) -> Result<(), Failure> {
    let refuse = |message: &str| Err(Failure::Refused(message.into()));
    let answer = match command {
        None => run::count(&count)?,
        Some(Command::Merge { .. }) if count.asks_for_a_count() => {
            return refuse("`merge` takes only journals and --unique");
        }
        Some(Command::Merge { journals }) => merge::merge(&journals, count.unique)?.to_string(),
        Some(Command::List(_)) if count.asks_for_a_count() || count.unique => {
            return refuse("`list` takes only N, --limit and --boards");
        }
        Some(Command::List(args)) => return list::list(&args),
    };
    writeln!(io::stdout(), "{answer}").map_err(|error| Failure::unwritten(&error))
}

/// Writes a line to stderr in one piece, since jobs may share a log. A broken log stops nothing.
fn log(line: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
