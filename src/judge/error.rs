//! Why an answer gets no verdict.

use std::io;
use std::path::{Path, PathBuf};

use super::layout::shown;

/// Something other than a failed case: the file cannot be judged, or this machine cannot judge it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", shown(path))]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", shown(path))]
    Write { path: PathBuf, source: io::Error },
    #[error("cannot run {}: {source}", shown(path))]
    Run { path: PathBuf, source: io::Error },
    #[error("cannot make a scratch folder: {0}")]
    Scratch(io::Error),
    #[error("{}: not a regular file", shown(.0))]
    NotAFile(PathBuf),
    #[error("{}: longer than any judge accepts", shown(.0))]
    SourceTooLong(PathBuf),
    #[error("{}: longer than a program may write", shown(.0))]
    ExpectedTooLong(PathBuf),
    #[error("{}: not a list of boards, such as [[\"Q\"]]", shown(.0))]
    ExpectedNoBoards(PathBuf),
    #[error("cannot run {}: it is not an executable", shown(.0))]
    NotExecutable(PathBuf),
    #[error("cannot find {interpreter}, which the first line of {} names", shown(path))]
    NoInterpreter { path: PathBuf, interpreter: String },
    #[error(
        "{}: no function `{name}(n)`, which {judge} calls; for another judge use --as, \
         such as `--as baekjoon` for a program that reads stdin",
        shown(path)
    )]
    NoFunction { path: PathBuf, name: &'static str, judge: &'static str },
    #[error("{}: {judge} wants `{name}` inside `{keyword} Solution`", shown(path))]
    NoClass { path: PathBuf, name: &'static str, judge: &'static str, keyword: &'static str },
    #[error("cannot find {name}; install it, or name another in {variable}")]
    NoTool { name: String, variable: &'static str },
    #[error("cannot find {name}, which {variable} names")]
    NoNamedTool { name: String, variable: &'static str },
    #[error(
        "{tool} does not work: it fails on a correct program too; \
         repair it, or name another in {variable}{said}"
    )]
    BrokenTool { tool: String, variable: String, said: String },
}

impl Error {
    /// For `map_err`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Read { path: path.into(), source }
    }

    /// For `map_err`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }
}
