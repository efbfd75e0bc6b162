//! Why the command judges nothing.

use std::path::PathBuf;

use crate::judge::judges::JUDGES;
use crate::judge::layout::shown;
use crate::judge::{Error, languages};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Judging(#[from] Error),
    #[error("{0}, nor one of {known}", known = languages::extensions())]
    UnknownLanguage(Error),
    #[error("{}: cannot tell which judge it is for; choose one with --as: {}", shown(.0), choices())]
    UnknownJudge(PathBuf),
    #[error("there is no case for {0}")]
    NoCase(&'static str),
    #[error("--cases {}: no such folder", shown(.0))]
    NoCaseFolder(PathBuf),
    #[error(
        "found no answer to an N-Queens problem (source files passed over: {0}); \
         to have a file judged, name it, or put its problem's number in its name"
    )]
    NoAnswer(usize),
    #[error("--from-cargo is only for `cargo judge`")]
    NoCheckout,
}

fn choices() -> String {
    JUDGES.iter().map(|judge| judge.name).collect::<Vec<_>>().join(", ")
}
