//! Runs a program that is ready.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::capture::MAX_OUTPUT_BYTES;
use super::case::{self, Case};
use super::error::Error;
use super::judges::{Format, Judge, Style};
use super::limits::Limits;
use super::process::{self, Run};
use super::{cleanup, environment, excerpt};

/// Whose program it is, which decides what input it gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Gets each input byte for byte.
    Ours,
    /// Gets clean input, as from a judge.
    Outside,
}

/// A command that answers cases.
#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, &'static str)>,
    pub style: Style,
    pub format: Format,
    pub origin: Origin,
    /// Whether it runs in an empty folder, and with few variables. If not, it has those of this process.
    pub is_isolated: bool,
    pub saved_as: Option<SavedAs>,
    /// Holds the clean copy of a script that was saved with CRLF or a byte-order mark.
    pub copy_of_script: Option<Arc<TempDir>>,
}

/// Where the copy of a source file lies, and what its author calls it.
#[derive(Clone)]
pub struct SavedAs {
    pub folder: PathBuf,
    pub file: &'static str,
    pub original: String,
    /// The line that the copy has after the last of the original.
    pub appended: String,
}

impl SavedAs {
    /// Shows what a tool wrote, with the author's file in place of the copy.
    pub fn section(&self, title: &str, bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes)
            .replace(&format!("{}{MAIN_SEPARATOR}", self.folder.display()), "")
            .replace(&format!(".{MAIN_SEPARATOR}{}", self.file), self.file)
            .replace(&self.appended, "");
        excerpt::message(title, text.replace(self.file, &self.original).as_bytes())
    }
}

impl Program {
    /// A program that reads stdin, and whose output is compared by line.
    pub fn new(executable: PathBuf, origin: Origin) -> Self {
        Self {
            executable,
            arguments: Vec::new(),
            environment: Vec::new(),
            style: Style::Stdin,
            format: Format::Other,
            origin,
            is_isolated: true,
            saved_as: None,
            copy_of_script: None,
        }
    }

    /// With this judge's environment and its way to compare output.
    #[must_use]
    pub fn for_judge(self, judge: &Judge) -> Self {
        Self { environment: judge.environment.into(), format: judge.format, ..self }
    }

    /// Runs one process. Only a function can take more than one case, and each gets the time anew.
    /// Also gives what a function returned, for each call that ended.
    pub fn run(&self, cases: &[Case], limits: Limits) -> Result<(Run, Vec<Vec<u8>>), Error> {
        let scratch = cleanup::scratch_folder()?;
        let mut command = Command::new(&self.executable);
        if self.is_isolated {
            let empty = scratch.path().join("work");
            fs::create_dir(&empty).map_err(Error::writing(&empty))?;
            command.current_dir(empty).env_clear().envs(environment::inherited());
        }
        command.args(&self.arguments).envs(self.environment.iter().copied());
        let caps_stdout = self.style == Style::Stdin;
        match self.style {
            Style::Stdin => command.stdin(self.input(&cases[0], scratch.path())?),
            Style::Function(_) => {
                let sizes = cases.iter().filter_map(|case| case.n).map(|n| n.to_string());
                command.args(sizes).stdin(Stdio::null())
            }
        };
        let returned = |call: usize| scratch.path().join(format!("returned.{call}"));
        let mut calls = 0;
        let next_case_begins = || {
            let begins = calls + 1 < cases.len() && returned(calls).exists();
            calls += usize::from(begins);
            begins
        };
        let run = process::run(command, limits, caps_stdout, next_case_begins)?;
        let read = |call| case::start_of(&returned(call), 2 * MAX_OUTPUT_BYTES).ok();
        Ok((run, (0..cases.len()).map_while(read).collect()))
    }

    /// A file and not a pipe, since answers open `/dev/stdin`.
    fn input(&self, case: &Case, scratch: &Path) -> Result<File, Error> {
        let failed = Error::reading(&case.input);
        if self.origin == Origin::Ours {
            return File::open(&case.input).map_err(failed);
        }
        let path = scratch.join("stdin");
        case.write_clean_input(File::create(&path).map_err(Error::writing(&path))?)
            .map_err(&failed)?;
        File::open(path).map_err(failed)
    }

    /// Shows the start of the input that the program gets for this case.
    pub fn input_section(&self, case: &Case) -> String {
        let given = match (self.style, self.origin, case.n) {
            (Style::Function(_), _, Some(n)) => n.to_string().into(),
            (_, Origin::Ours, _) => case.start_of_input(),
            (_, Origin::Outside, _) => case.start_of_clean_input(),
        };
        excerpt::data("input", &given)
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
