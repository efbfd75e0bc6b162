//! The `nqueens-count` command. `docs/command.md` is its manual.

mod args;
mod commands;
mod failure;
mod input;
mod journal;
mod ledger;
mod output;
mod ranges;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::Args;
use failure::Failure;

fn main() -> ExitCode {
    #[cfg(unix)]
    survive_file_size_limit();
    match parse_args().and_then(commands::perform) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::log(format_args!("error: {failure}"));
            failure.exit_code()
        }
    }
}

fn parse_args() -> Result<Args, Failure> {
    // The shells of Windows leave it to the program to expand `*`.
    let matches = Args::command().get_matches_from(wild::args_os());
    if matches.subcommand().is_some() && matches.args_present() {
        return Err(Failure::Refused("a command comes first, and its arguments after it".into()));
    }
    Ok(Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

/// A write past `ulimit -f` raises a signal that would kill the count. If that is caught, the write just fails.
#[cfg(unix)]
fn survive_file_size_limit() {
    use std::sync::atomic::AtomicBool;

    static IS_RAISED: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &IS_RAISED)
        .expect("it may be caught");
}
