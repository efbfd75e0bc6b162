//! Why an answer gets no verdict.

use std::path::{Path, PathBuf};
use std::{env, io};

use super::excerpt::display_path;
use super::{languages, problems};

/// Something other than a failed case: the file cannot be judged, or this machine cannot judge it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", display_path(path))]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", display_path(path))]
    Write { path: PathBuf, source: io::Error },
    #[error("cannot run {}: {source}", display_path(path))]
    Run { path: PathBuf, source: io::Error },
    #[error("cannot make a scratch folder: {0}")]
    Scratch(io::Error),
    #[error(
        "no program may run in {folder}: {0}; set TMPDIR to a folder that is not mounted `noexec`",
        folder = display_path(&env::temp_dir())
    )]
    NoRunInScratch(io::Error),

    #[error("it is not a regular file")]
    NotAFile,
    #[error("it is longer than any site accepts")]
    SourceTooLong,
    #[error(
        "it has no code, only comments; write the answer, or leave the file out with --exclude"
    )]
    NoCode,
    #[error("{0}; if it is an answer, pass it by name")]
    NotRunBySearch(String),
    #[error("{} is not an executable", display_path(.0))]
    NotExecutable(PathBuf),
    #[error("it is not an executable, and its name ends in none of {}", languages::extensions())]
    NoProgram,
    #[error(
        "the judge lacks this language, and takes only {}; leave the file out with --exclude",
        languages::extensions()
    )]
    UnknownLanguage,
    #[error("cannot find {interpreter}, which the first line of {} names", display_path(path))]
    NoInterpreter { path: PathBuf, interpreter: String },
    #[error("cannot tell which problem it is for ({0}); choose one with --as: {names}", names = problems::names())]
    UnclearProblem(String),
    #[error("{0}; to judge it as one of ours, add --as")]
    OtherProblem(String),
    #[error(
        "its title is not that of {0}, so it may be for another problem; \
         judge it by its name or with --as, or leave it out with --exclude"
    )]
    OtherTitle(&'static str),
    #[error(
        "it has no function `{name}(n)`, which {problem} calls; for another problem use --as, \
         such as `--as baekjoon` for a program that reads stdin"
    )]
    NoFunction { name: &'static str, problem: &'static str },
    #[error("found `{found}`; the site calls `{name}`, so rename it")]
    MisspeltFunction { found: String, name: &'static str },
    #[error("{problem} wants `{name}` inside `{keyword} Solution`")]
    NoClass { name: &'static str, problem: &'static str, keyword: &'static str },

    #[error("cannot find {name}; install it, or name another in {variable}")]
    NoTool { name: String, variable: &'static str },
    #[error("cannot find {name}, which {variable} names")]
    NoNamedTool { name: String, variable: &'static str },
    #[error(
        "{tool} does not work: it fails on a correct program too; \
         repair it, or name another in {variable}\n{output}"
    )]
    BrokenTool { tool: String, variable: &'static str, output: String },

    #[error(
        "found no answer to an N-Queens problem (other source files: {others}; excluded: {excluded}); \
         to have a file judged, name it, or put its problem's number in its name"
    )]
    NoAnswer { others: usize, excluded: usize },
    #[error("there is no case for {0}")]
    NoCase(String),
    #[error("--cases {}: not a folder", display_path(.0))]
    NoCaseFolder(PathBuf),
    #[error("some of the cases cannot be run:{0}")]
    BadCases(String),
    #[error("{}: longer than a program may write", display_path(.0))]
    ExpectedTooLong(PathBuf),
    #[error("{}: not a list of boards, such as [[\"Q\"]]", display_path(.0))]
    ExpectedNoBoards(PathBuf),
}

impl Error {
    /// Makes the error for a failed read of `path`, for use in `map_err`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }

    /// Makes the error for a failed write to `path`, for use in `map_err`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }
}
