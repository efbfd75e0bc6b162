//! Builds an answer as a judge would: with the bare compiler, alone in a folder.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use super::judges::{Judge, Style};
use super::languages::{Arguments, Language, Tool};
use super::layout::shown;
use super::process::{self, Limits};
use super::program::{Origin, Program, SavedAs};
use super::source::Source;
use super::verdict::{Outcome, Verdict};

/// Only a compiler that is stuck takes so long.
const COMPILE_LIMITS: Limits = Limits { time: Duration::from_secs(300), caps_stdout: false };

/// A source file, with the tools that it needs.
pub struct Answer {
    pub source: Source,
    pub compiler: PathBuf,
    pub compiler_arguments: Vec<String>,
    runtime: Option<PathBuf>,
    arguments: &'static Arguments,
    style: Style,
    path: String,
}

impl Answer {
    /// Fails if there is nothing to judge, or nothing to judge it with.
    pub fn read(path: &Path, language: &'static Language, judge: &Judge) -> Result<Self, String> {
        let bytes = fs::read(path);
        let path = shown(path);
        let bytes = bytes.map_err(|error| format!("cannot read {path}: {error}"))?;
        let source =
            Source::new(&bytes, language, judge).map_err(|cause| format!("{path}: {cause}"))?;
        let arguments = match judge.style {
            Style::Stdin => &language.stdin,
            Style::Function(_) => &language.function,
        };
        let more = language.more_flags.map_or(String::new(), |(variable, default)| {
            env::var(variable).unwrap_or(default.into())
        });
        let compiler_arguments = (language.flags.iter().copied())
            .chain(more.split_whitespace())
            .chain(arguments.compile.iter().copied())
            .map(|argument| argument.replace("{source}", &source.files[0].0))
            .collect();
        Ok(Self {
            source,
            compiler: language.compiler.find()?,
            compiler_arguments,
            runtime: language.runtime.map(Tool::find).transpose()?,
            arguments,
            style: judge.style,
            path,
        })
    }

    /// Compiles it in `folder`. The verdict is `Ok` or `CompileError`.
    pub fn compile(&self, folder: &Path) -> Result<Outcome, String> {
        for (name, text) in &self.source.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(&path, text))
                .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        let mut compiler = Command::new(&self.compiler);
        compiler.args(&self.compiler_arguments).current_dir(folder);
        compiler.stdin(Stdio::null());
        compiler.envs([("DOTNET_NOLOGO", "1"), ("DOTNET_CLI_TELEMETRY_OPTOUT", "1")]);
        let run = process::run(compiler, COMPILE_LIMITS)?;

        if run.output.status.success() {
            return Ok(Outcome::new(Verdict::Ok, run.time));
        }
        let said = [run.output.stdout, run.output.stderr].concat();
        Ok(Outcome {
            messages: self.saved_as(folder).section("compiler", &said),
            ..Outcome::new(Verdict::CompileError, run.time)
        })
    }

    /// What runs it, once it is compiled in `folder`.
    pub fn program(&self, folder: &Path, origin: Origin) -> Program {
        let fill = |argument: &&str| match argument.strip_prefix("{folder}") {
            Some(rest) => {
                let mut path = OsString::from(folder);
                path.push(rest.replace('/', MAIN_SEPARATOR_STR));
                path
            }
            None => argument.replace("{class}", &self.source.class).into(),
        };
        let executable = self.runtime.clone().unwrap_or(folder.join("answer.exe"));
        Program {
            arguments: self.arguments.run.iter().map(fill).collect(),
            style: self.style,
            saved_as: Some(self.saved_as(folder)),
            ..Program::executable(executable, origin)
        }
    }

    fn saved_as(&self, folder: &Path) -> SavedAs {
        SavedAs {
            folder: folder.into(),
            file: self.source.files[0].0.clone(),
            original: self.path.clone(),
            appended: self.source.appended.clone(),
        }
    }
}
