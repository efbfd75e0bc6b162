//! Finds compilers and interpreters.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::error::Error;
use super::limits::Limits;
use super::process;

/// A compiler or an interpreter.
#[derive(Clone, Copy)]
pub struct Tool {
    /// The environment variable that names another.
    pub variable: &'static str,
    /// Its usual names, the most usual first.
    pub names: &'static [&'static str],
}

impl Tool {
    /// Its absolute path, which also works from a scratch folder.
    pub fn find(self) -> Result<PathBuf, Error> {
        let Self { variable, names } = self;
        if let Some(name) = env::var_os(variable).filter(|name| !name.is_empty()) {
            let missing = |_| Error::NoNamedTool { name: name.display().to_string(), variable };
            return which::which(&name).map_err(missing);
        }
        let found: Vec<_> = names.iter().filter_map(|name| which::which(name).ok()).collect();
        // The `python` that comes with Windows only opens the Microsoft Store, while `py` may work.
        let working = found.iter().find(|path| found.len() > 1 && tells_its_version(path));
        let missing = || Error::NoTool { name: names.join(" or "), variable };
        working.or(found.first()).cloned().ok_or_else(missing)
    }
}

fn tells_its_version(path: &PathBuf) -> bool {
    let mut command = Command::new(path);
    command.arg("--version").stdin(Stdio::null());
    process::run(command, Limits::PATIENT, false, || false)
        .is_ok_and(|run| run.output.status.success())
}
