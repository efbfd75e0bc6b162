//! Prepares a user's executable, or a script with a `#!` line, to be run.

use std::path::{self, Path};
use std::sync::Arc;

use super::Program;
use super::cleanup::scratch_folder;
use crate::judge::error::Error;
use crate::judge::excerpt::escaped;
use crate::judge::files;

/// How much of a file is read to find its `#!` line. No system reads more.
const START_BYTES: usize = 1024;

impl Program {
    /// The program at `path`, which the user has built. Fails if it is not an executable, or if its
    /// interpreter is missing.
    pub fn outside(path: &Path) -> Result<Self, Error> {
        let failed = |source| Error::Run { path: path.into(), source };
        let absolute = path::absolute(path).map_err(failed)?;
        // On Windows, `which` adds a missing `.exe`, but also accepts a file of any extension.
        let found =
            which::which(&absolute).ok().filter(|found| is_executable::is_executable(found));
        let Some(executable) = found else {
            absolute.metadata().map_err(failed)?;
            return Err(Error::NotExecutable(path.into()));
        };
        // A program may be executable without being readable.
        let start = files::start_of(&executable, START_BYTES).unwrap_or_default();
        let text = files::text_of(&start);
        let Some(line) = text.strip_prefix("#!").and_then(|rest| rest.lines().next()) else {
            return Ok(Self::new(executable));
        };
        let words: Vec<_> = line.split_whitespace().collect();
        let find = |name: &str| {
            which::which(name)
                .map_err(|_| Error::NoInterpreter { path: path.into(), interpreter: escaped(name) })
        };
        let interpreter = find(words.first().unwrap_or(&"an interpreter"))?;
        if interpreter.ends_with("env") {
            let named =
                words[1..].iter().find(|word| !word.starts_with('-') && !word.contains('='));
            named.map(|name| find(name)).transpose()?;
        }
        if start.starts_with(format!("#!{line}\n").as_bytes()) {
            return Ok(Self::new(executable));
        }
        // The system cannot run a script with a CR or a byte-order mark in its first line, so a clean copy runs.
        let folder = scratch_folder()?;
        let copy = folder.path().join(executable.file_name().unwrap_or_default());
        files::write(&copy, files::read_source(&executable)?)?;
        Ok(Self {
            arguments: words[1..].iter().map(Into::into).chain([copy.into()]).collect(),
            folder: Some(Arc::new(folder)),
            ..Self::new(interpreter)
        })
    }
}
