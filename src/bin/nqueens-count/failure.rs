//! Why the command gives no answer, and the exit code that says so.

use std::io;
use std::path::Path;
use std::process::ExitCode;

/// A message for the user. Each variant has its own exit code.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The system failed; the same command may work later.
    #[error("{0}")]
    System(String),
    /// An argument, the input or a journal is wrong.
    #[error("{0}")]
    Refused(String),
    /// Some pieces have yet to be counted.
    #[error("{0}")]
    Incomplete(String),
}

impl Failure {
    /// The answer could not be written to stdout.
    pub fn unwritten(error: &io::Error) -> Self {
        Self::System(format!("cannot write the answer: {error}"))
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::System(format!("cannot read {}: {error}", path.display()))
    }

    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::System(format!("cannot write {}: {error}", path.display()))
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::System(_) => 1,
            Self::Refused(_) => 2,
            Self::Incomplete(_) => 3,
        })
    }
}

impl From<nqueens::Error> for Failure {
    fn from(error: nqueens::Error) -> Self {
        match error {
            nqueens::Error::Threads(_) => Self::System(error.to_string()),
            _ => Self::Refused(error.to_string()),
        }
    }
}
