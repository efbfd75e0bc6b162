//! Runs one process under limits, and measures it.

mod cleanup;
mod environment;
mod executable;
mod group;
mod limits;
mod meter;
mod process;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

pub use cleanup::scratch_folder;
pub use limits::{Exceeded, Limits, MEGABYTE, MOST_FILE_BYTES};
pub use process::{Run, run_tool, too_small_stack};

use crate::judge::cases::Case;
use crate::judge::error::Error;
use crate::judge::excerpt;
use crate::judge::files::{self, MAX_OUTPUT_BYTES};
use crate::judge::problems::{Format, Problem, Style};

/// A command that answers cases.
#[derive(Clone)]
pub struct Program {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, &'static str)>,
    pub style: Style,
    pub format: Format,
    /// Whether the program gets each input byte for byte. If not, it gets clean input, as from a
    /// site.
    pub gets_raw_input: bool,
    pub saved_as: Option<SavedAs>,
    /// The scratch folder with what was built, or with the clean copy of a script.
    pub folder: Option<Arc<TempDir>>,
}

/// Where the copy of a source file lies, and what its author calls it.
#[derive(Clone)]
pub struct SavedAs {
    pub folder: PathBuf,
    pub file: &'static str,
    pub original: String,
    /// The line that the judge has added at the end of the copy.
    pub appended: String,
}

impl SavedAs {
    /// A section of the report with what a tool wrote, and with the author's file named in place of
    /// the copy.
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
    pub fn new(executable: PathBuf) -> Self {
        Self {
            executable,
            arguments: Vec::new(),
            environment: Vec::new(),
            style: Style::Stdin,
            format: Format::Other,
            gets_raw_input: false,
            saved_as: None,
            folder: None,
        }
    }

    /// Gives the program this site's environment, and its way to compare output.
    #[must_use]
    pub fn for_problem(self, problem: &Problem) -> Self {
        Self { environment: problem.environment.into(), format: problem.format, ..self }
    }

    /// Runs one process. Only a function can take more than one case, and each gets the time anew.
    /// Also gives what a function returned, for each call that ended.
    ///
    /// The process is stopped as soon as `is_late` says so. That is called often, with what was returned so far.
    pub fn run(
        &self,
        cases: &[Case],
        limits: Limits,
        mut is_late: impl FnMut(&[Vec<u8>]) -> bool,
    ) -> Result<(Run, Vec<Vec<u8>>), Error> {
        let scratch = scratch_folder()?;
        let mut command = Command::new(&self.executable);
        let empty = scratch.path().join("work");
        fs::create_dir(&empty).map_err(Error::writing(&empty))?;
        command.current_dir(empty).env_clear().envs(environment::inherited());
        // Otherwise .NET maps its code through a huge file, and cannot start under the limit on a file's size.
        command.env("DOTNET_EnableWriteXorExecute", "0");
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
        let read = |call| files::start_of(&returned(call), 2 * MAX_OUTPUT_BYTES).ok();
        let results = || (0..cases.len()).map_while(read).collect::<Vec<_>>();
        let run =
            process::run(command, limits, caps_stdout, next_case_begins, || is_late(&results()))?;
        Ok((run, results()))
    }

    /// Opens the case's input for stdin. It is a file and not a pipe, because answers open
    /// `/dev/stdin`.
    fn input(&self, case: &Case, scratch: &Path) -> Result<File, Error> {
        let failed = Error::reading(&case.input);
        if self.gets_raw_input {
            return File::open(&case.input).map_err(failed);
        }
        let path = scratch.join("stdin");
        case.write_clean_input(File::create(&path).map_err(Error::writing(&path))?)
            .map_err(&failed)?;
        File::open(path).map_err(failed)
    }

    /// Shows the start of the input that the program gets for this case.
    pub fn input_section(&self, case: &Case) -> String {
        let given = match (self.style, case.n) {
            (Style::Function(_), Some(n)) => n.to_string().into(),
            _ if self.gets_raw_input => case.start_of_input(),
            _ => case.start_of_clean_input(),
        };
        excerpt::data("input", &given)
    }

    /// Shows what the program wrote beside its answer, unless that is nothing.
    pub fn section(&self, title: &str, bytes: &[u8]) -> String {
        match &self.saved_as {
            Some(saved_as) => saved_as.section(title, bytes),
            None => excerpt::message(title, bytes),
        }
    }
}
