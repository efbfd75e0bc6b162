//! Runs a program that is ready, on one case.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::case::Case;
use super::judges::Style;
use super::layout::shown;
use super::process::{self, Limits, Run};
use super::{cleanup, excerpt};

/// Whose program it is, which decides how strictly it is held.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Gets each input byte for byte, and may write nothing but its answer.
    Ours,
    /// Gets clean input, as from a judge, and may write to stderr.
    Outside,
}

#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub style: Style,
    pub origin: Origin,
    /// If not, it runs in the harness's own folder.
    pub runs_in_scratch: bool,
    pub saved_as: Option<SavedAs>,
}

/// Where the copy of a source file lies, and what its author calls it.
#[derive(Clone)]
pub struct SavedAs {
    pub folder: PathBuf,
    pub file: String,
    pub original: String,
    /// The line that the copy has after the last of the original.
    pub appended: String,
}

impl SavedAs {
    /// Shows what a tool wrote, with the author's file in place of the copy.
    pub fn section(&self, title: &str, bytes: &[u8]) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.display());
        let text = String::from_utf8_lossy(bytes).replace(&folder, "").replace(&self.appended, "");
        excerpt::message(title, text.replace(&self.file, &self.original).as_bytes())
    }
}

impl Program {
    pub fn executable(executable: PathBuf, origin: Origin) -> Self {
        Self {
            executable,
            arguments: Vec::new(),
            style: Style::Stdin,
            origin,
            runs_in_scratch: true,
            saved_as: None,
        }
    }

    /// Someone's own executable, or why it is none.
    pub fn outside(path: &Path) -> Result<Self, String> {
        let failed =
            |cause: &dyn ToString| format!("cannot run {}: {}", shown(path), cause.to_string());
        let absolute = path::absolute(path).map_err(|error| failed(&error))?;
        match (which::which(&absolute), fs::metadata(&absolute)) {
            (Ok(executable), _) => Ok(Self::executable(executable, Origin::Outside)),
            (_, Ok(_)) => Err(failed(&"it is not an executable")),
            (_, Err(error)) => Err(failed(&error)),
        }
    }

    /// Gives the run, and what a function returned if it did.
    pub fn run(&self, case: &Case, time: Duration) -> Result<(Run, Option<Vec<u8>>), String> {
        let scratch = cleanup::scratch_folder()?;
        let input = self
            .input(case, scratch.path())
            .map_err(|error| format!("{}: {error}", shown(&case.input)))?;
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).stdin(input);
        if self.runs_in_scratch {
            command.current_dir(&scratch);
        }
        let caps_stdout = self.style == Style::Stdin;
        if self.style != Style::Stdin {
            command.args(case.n.map(|n| n.to_string()));
        }
        let run = process::run(command, Limits { time, caps_stdout })?;
        Ok((run, fs::read(scratch.path().join("returned")).ok()))
    }

    /// A file, since answers open `/dev/stdin`. A function gets nothing there.
    fn input(&self, case: &Case, scratch: &Path) -> io::Result<Stdio> {
        if self.style != Style::Stdin {
            return Ok(Stdio::null());
        }
        if self.origin == Origin::Ours {
            return Ok(File::open(&case.input)?.into());
        }
        let path = scratch.join("stdin");
        case.write_clean_input(File::create(&path)?)?;
        Ok(File::open(path)?.into())
    }

    /// Shows what the program wrote beside its answer, unless that is nothing.
    pub fn section(&self, title: &str, bytes: &[u8]) -> String {
        match &self.saved_as {
            _ if bytes.is_empty() => String::new(),
            Some(saved_as) => saved_as.section(title, bytes),
            None => excerpt::message(title, bytes),
        }
    }
}
