//! Builds an answer as its site would: with the bare compiler, alone in a folder.

mod toolchain;

use std::env;
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;

use crate::judge::error::Error;
use crate::judge::excerpt::display_path;
use crate::judge::files;
use crate::judge::languages::{Arguments, Language, Tool};
use crate::judge::problems::{NO_RULES, Problem, Rules, Style, Version};
use crate::judge::run::{self, Program, Run, SavedAs, scratch_folder};
use crate::judge::source::Source;

/// A source file, with the tools that it needs.
#[derive(Clone)]
pub struct Submission {
    pub source: Source,
    pub problem: Problem,
    pub version: &'static Version,
    pub compiler: PathBuf,
    pub compiler_arguments: Vec<String>,
    /// The interpreter or virtual machine. `None` if the compiler makes an executable.
    pub runtime: Option<PathBuf>,
    path: String,
}

/// A submission after its compiler has run, in a scratch folder.
pub struct Build {
    pub program: Program,
    /// What the compiler wrote, if it failed. The program then cannot run.
    pub compile_error: Option<Vec<u8>>,
}

impl Submission {
    /// Reads an answer, for the version of its language that is most usual on the site. Fails if
    /// the file is no answer, or if a tool is missing.
    pub fn read(
        path: &Path,
        language: &'static Language,
        problem: &Problem,
    ) -> Result<Self, Error> {
        let mut version = &problem.rules_for(language.id).versions[0];
        // For a site that has only PyPy, CPython gives the same results, only more slowly.
        if version.tool.is_some_and(|tool| matches!(tool.find(), Err(Error::NoTool { .. }))) {
            version = &NO_RULES.versions[0];
        }
        Self::new(display_path(path), &files::read_source(path)?, language, problem, version)
    }

    /// The same file, in another version of its language.
    pub fn in_version(&self, version: &'static Version) -> Result<Self, Error> {
        let text = &self.source.code.text;
        let other = Self::new(self.path.clone(), text, self.language(), &self.problem, version)?;
        let compiler = version.tool.map_or(&self.compiler, |_| &other.compiler).clone();
        Ok(Self { compiler, ..other })
    }

    fn new(
        path: String,
        text: &str,
        language: &'static Language,
        problem: &Problem,
        version: &'static Version,
    ) -> Result<Self, Error> {
        let mut submission = Self {
            source: Source::new(text, language, problem)?,
            problem: problem.clone(),
            version,
            compiler: version.tool.unwrap_or(language.compiler).find()?,
            compiler_arguments: language.flags.iter().map(|&flag| flag.into()).collect(),
            runtime: version.tool.or(language.runtime).map(Tool::find).transpose()?,
            path,
        };
        let users_flags = language.standard_variable.and_then(|name| env::var(name).ok());
        match &users_flags.unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
            [] => submission.add_flags(version.standard.unwrap_or(language.standard)),
            flags => submission.add_flags(flags),
        }
        submission.add_flags(submission.rules().compile);
        submission.add_flags(submission.arguments().compile);
        submission.add_flags(language.machine.compile);
        Ok(submission)
    }

    /// A submission of another text, which is built in the same way as this one.
    pub fn with_text(&self, text: &str) -> Result<Self, Error> {
        Ok(Self { source: Source::new(text, self.language(), &self.problem)?, ..self.clone() })
    }

    pub fn language(&self) -> &'static Language {
        self.source.code.language
    }

    pub fn rules(&self) -> &'static Rules {
        self.problem.rules_for(self.language().id)
    }

    /// The name of the function that the site calls, if it calls one.
    pub fn function_name(&self) -> Option<&'static str> {
        match self.problem.style {
            Style::Stdin => None,
            Style::Function(signature) => Some(self.language().function_name(signature)),
        }
    }

    /// Adds flags for the compiler, after all the others.
    pub fn add_flags(&mut self, flags: &[impl AsRef<str>]) {
        self.compiler_arguments.extend(flags.iter().map(|flag| flag.as_ref().into()));
    }

    /// Compiles the answer in a new scratch folder, which lasts as long as the program.
    pub fn build(&self) -> Result<Build, Error> {
        let folder = scratch_folder()?;
        let compile_error = self.compile(folder.path())?;
        let program = self.program(folder.path());
        Ok(Build { program: Program { folder: Some(Arc::new(folder)), ..program }, compile_error })
    }

    /// Compiles the answer in `folder`. Gives what the compiler wrote, if it failed.
    pub fn compile(&self, folder: &Path) -> Result<Option<Vec<u8>>, Error> {
        let (status, output) = self.run_compiler(folder, &self.compiler_arguments)?;
        Ok((!status.success()).then_some(output))
    }

    /// Writes the answer's files to `folder`, and runs the compiler there with only these
    /// arguments.
    pub fn run_compiler(
        &self,
        folder: &Path,
        arguments: &[impl AsRef<str>],
    ) -> Result<(ExitStatus, Vec<u8>), Error> {
        for (name, text) in &self.source.files {
            files::write(&folder.join(name), text)?;
        }
        let mut compiler = Command::new(&self.compiler);
        compiler.args(arguments.iter().map(AsRef::as_ref)).current_dir(folder);
        compiler.envs(self.language().environment.iter().copied());
        let Run { output, stopped_by, .. } = run::run_tool(compiler)?;
        let stop = stopped_by.map_or(String::new(), |it| format!("error: the compiler was {it}\n"));
        Ok((output.status, [stop.into(), output.stdout, output.stderr].concat()))
    }

    /// The command that runs the answer, once it is compiled in `folder`.
    pub fn program(&self, folder: &Path) -> Program {
        let fill = |argument: &&str| match argument.strip_prefix("{folder}") {
            Some(rest) => {
                let mut path = OsString::from(folder);
                path.push(rest.replace('/', MAIN_SEPARATOR_STR));
                path
            }
            None => argument.replace("{class}", &self.source.changes.main_class).into(),
        };
        let options = [self.language().machine.run, self.rules().run].concat();
        let executable = self.runtime.clone().unwrap_or(folder.join("answer.exe"));
        let mut program = Program {
            arguments: options.iter().chain(self.arguments().run).map(fill).collect(),
            style: self.problem.style,
            saved_as: Some(self.saved_as(folder)),
            ..Program::new(executable).for_problem(&self.problem)
        };
        program.environment.extend(self.language().environment);
        program
    }

    /// Where the answer's copy lies, once it is compiled in `folder`.
    pub fn saved_as(&self, folder: &Path) -> SavedAs {
        SavedAs {
            folder: folder.into(),
            file: self.language().file,
            original: self.path.clone(),
            appended: self.source.changes.last_line.clone(),
        }
    }

    fn arguments(&self) -> &'static Arguments {
        match self.problem.style {
            Style::Stdin => &self.language().stdin,
            Style::Function(_) => &self.language().function,
        }
    }
}
