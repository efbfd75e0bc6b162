//! The `nqueens-judge` command, which `cargo judge` also runs. `docs/judges.md` is its manual.

mod report;
mod screen;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser};
use glob::Pattern;
use include_dir::{Dir, include_dir};
use nqueens::judge::cases::Suite;
use nqueens::judge::detect;
use nqueens::judge::error::Error;
use nqueens::judge::grade::Grader;
use nqueens::judge::problems::{self, PROBLEMS, Problem};
use nqueens::judge::run::scratch_folder;

use report::Status;

/// The cases that are built in. `build.rs` makes Cargo notice a new file among them.
static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// Checks your answers to the N-Queens problems of online judges, as those sites would
#[derive(Parser)]
#[command(name = "nqueens-judge", version)]
#[command(
    after_help = "Exit code: 0 if every answer passes as saved, 1 if the site would fail one, 2 if one is not judged"
)]
struct Args {
    /// An answer, or a folder to look for answers in. An answer is a file in Python, Java, C, C++, C#,
    /// JavaScript, Rust or Go, or any executable that reads stdin
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The problem whose rules and cases to use; in a folder, the answers to other problems are only listed [default: detected from each file and its path]
    #[arg(long = "as", value_name = "PROBLEM", value_parser = judge_parser(), ignore_case = true)]
    problem: Option<&'static Problem>,

    /// The time for each case [default: the site's, for that language]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time_limit)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Use the cases in this folder, and not the built-in ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// Leave out the files and folders whose name or path matches; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = parse_glob)]
    exclude: Vec<Pattern>,

    /// Accept a file that needs an edit as you paste it, such as a new name for its class
    #[arg(long)]
    allow_edits: bool,

    /// The alias `cargo judge` passes this, to use the cases of the checkout as they are now
    #[arg(long, hide = true)]
    from_cargo: bool,
}

fn judge_parser() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name))
        .try_map(|name| problems::named(&name.to_lowercase()).ok_or("unknown"))
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    let time = nqueens::seconds::parse(text).ok().filter(|time| !time.is_zero());
    time.ok_or("expected a number of seconds above 0")
}

fn parse_glob(text: &str) -> Result<Pattern, glob::PatternError> {
    Pattern::new(text.trim_start_matches("./").trim_end_matches('/'))
}

fn main() -> ExitCode {
    let mut command = Args::command();
    if env::args_os().any(|word| word == "--from-cargo") {
        command = command.bin_name("cargo judge");
    }
    // The shells of Windows expand no `*`.
    let matches = command.get_matches_from(wild::args_os());
    let args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = judge(&args).unwrap_or_else(|error| {
        screen::complain("error", error);
        Status::NotJudged
    });
    ExitCode::from(status as u8)
}

fn judge(args: &Args) -> Result<Status, Error> {
    // Read at run time, since a copied `target` folder would keep the old path.
    let checkout = env::var_os("CARGO_MANIFEST_DIR").filter(|_| args.from_cargo);
    let suite = match (&args.cases, checkout) {
        (Some(folder), _) => Suite::own(folder)?,
        (None, Some(root)) => Suite::of_checkout(root.as_ref())?,
        (None, None) => Suite::built_in(&CASES, scratch_folder()?)?,
    };
    for warning in suite.warnings() {
        screen::complain("warning", warning);
    }
    let grader = Grader {
        suite,
        problem: args.problem,
        time_limit: args.time_limit,
        allows_edits: args.allow_edits,
    };
    let found = detect::search(&args.paths, args.problem, &args.exclude);
    match &args.paths[..] {
        [file] if !file.is_dir() && found.excluded == 0 => report::one(&grader, file),
        _ => report::several(&grader, found),
    }
}
