//! The `nqueens-count` command. `docs/command.md` is its manual.

mod args;
mod count;
mod failure;
mod import;
mod input;
mod journal;
mod ledger;
mod list;
mod merge;
mod progress;
mod ranges;
mod recheck;
mod shard;
mod status;
mod version1;
mod work;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::Parser;

use args::{Args, Command};
use failure::Failure;

const COMMAND_FIRST: &str = "a command comes first, and its own arguments after it";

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
        None => count::count(&count)?,
        Some(_) if !count.ignored.is_empty() => return refuse(COMMAND_FIRST),
        Some(Command::Merge(_)) if count.asks_for_a_count() => {
            return refuse(
                "`merge` takes only journals, --unique, --threads and the options that ignore records",
            );
        }
        Some(Command::Merge(mut args)) => {
            // These two may also come before the word `merge`.
            args.unique |= count.unique;
            args.threads.threads = args.threads.threads.or(count.threads.threads);
            merge::merge(&args)?.to_string()
        }
        Some(_) if count.asks_for_a_count() || count.unique || count.threads.threads.is_some() => {
            return refuse(COMMAND_FIRST);
        }
        Some(Command::Status { paths, ignored }) => status::status(&paths, &ignored)?,
        Some(Command::Recheck(args)) => recheck::recheck(&args)?,
        Some(Command::List(args)) => return list::list(&args),
    };
    writeln!(io::stdout(), "{answer}").map_err(|error| Failure::unwritten(&error))
}

/// Writes a line to stderr in one piece, since jobs may share a log. A broken log stops nothing.
fn log(line: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Some journals are read twice, and each of their faults should still get one warning.
fn warn_once(warning: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.clone()) {
        log(format_args!("warning: {warning}"));
    }
}
