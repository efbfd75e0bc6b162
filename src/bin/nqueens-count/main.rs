//! The `nqueens-count` command. `docs/command.md` is its manual.

mod args;
mod count;
mod failure;
mod import;
mod input;
mod journal;
mod ledger;
mod list;
mod log;
mod merge;
mod progress;
mod ranges;
mod recheck;
mod shard;
mod status;
mod version1;
mod words;
mod work;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::{Args, Command};
use failure::Failure;

fn main() -> ExitCode {
    match parse_args().and_then(perform) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            log::line(format_args!("error: {failure}"));
            failure.exit_code()
        }
    }
}

fn parse_args() -> Result<Args, Failure> {
    let matches = Args::command().get_matches();
    if matches.subcommand().is_some() && matches.args_present() {
        return Err(Failure::Refused(
            "a command comes first, and its own arguments after it".into(),
        ));
    }
    Ok(Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

fn perform(Args { count, command }: Args) -> Result<(), Failure> {
    let answer = match command {
        None => count::count(&count)?,
        Some(Command::Merge(args)) => merge::merge(&args)?.to_string(),
        Some(Command::Status { paths, ignored }) => status::status(&paths, &ignored)?,
        Some(Command::Recheck(args)) => recheck::recheck(&args)?,
        Some(Command::List(args)) => return list::list(&args),
    };
    writeln!(io::stdout(), "{answer}").map_err(|error| Failure::unwritten(&error))
}
