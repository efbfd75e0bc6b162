//! The `nqueens-judge` command, which `cargo judge` also runs. `docs/judges.md` is its manual.

mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser};
use nqueens::judge::judges::{self, JUDGES, Judge, parse_seconds};

use include_dir::{Dir, include_dir};
use nqueens::judge::failure::Failure;
use nqueens::judge::folders;
use nqueens::judge::grade::Grader;
use nqueens::judge::suite::Suite;
use report::Status;

/// `build.rs` makes Cargo notice a new file there.
static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// Checks your answers to the N-Queens problems of online judges, as those judges would
#[derive(Parser)]
#[command(name = "nqueens-judge", version)]
#[command(
    after_help = "Exit code: 0 if all passed, 1 if an answer failed, 2 if something could not be judged"
)]
struct Args {
    /// An answer, or a folder to look for answers in. An answer is a file in Python, Java, C, C++, C#,
    /// JavaScript, Rust or Go, or any executable that reads stdin
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The judge whose rules and cases to use; in a folder, other judges' answers are skipped [default: detected from each file and its path]
    #[arg(long = "as", value_name = "JUDGE", value_parser = judge_parser(), ignore_case = true)]
    judge: Option<&'static Judge>,

    /// The time for each case [default: the judge's, for that language]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Use the cases in this folder, and not the built-in ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// The alias `cargo judge` passes this, to use the cases of the checkout as they are now
    #[arg(long, hide = true)]
    from_cargo: bool,
}

fn judge_parser() -> impl TypedValueParser<Value = &'static Judge> {
    PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name))
        .try_map(|name| judges::named(&name.to_lowercase()).ok_or("unknown"))
}

fn main() -> ExitCode {
    let mut command = Args::command();
    if std::env::args_os().any(|word| word == "--from-cargo") {
        command = command.bin_name("cargo judge");
    }
    let args = Args::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    let status = judge(&args).unwrap_or_else(|failure| {
        report::warn(format_args!("error: {failure}"));
        Status::NotJudged
    });
    ExitCode::from(status as u8)
}

fn judge(args: &Args) -> Result<Status, Failure> {
    let suite = match &args.cases {
        Some(folder) => Suite::own(folder)?,
        None if args.from_cargo => Suite::of_checkout()?,
        None => Suite::built_in(&CASES)?,
    };
    for fault in &suite.project.faults {
        report::warn(format_args!("warning: {}: {}", fault.path, fault.problem));
    }
    let grader = Grader { suite, judge: args.judge, time_limit: args.time_limit };
    match &args.paths[..] {
        [file] if !file.is_dir() => report::one(&grader, file),
        paths => report::several(&grader, &folders::search(paths, args.judge)),
    }
}
