//! Builds an answer as a judge would: with the bare compiler, alone in a folder.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::error::Error;
use super::excerpt::shown;
use super::judges::{Judge, Rules, Style, Version};
use super::languages::{Arguments, Language, LanguageId};
use super::limits::Limits;
use super::program::{Origin, Program, SavedAs};
use super::source::Source;
use super::tool::Tool;
use super::{code, process};

const JVM_OPTIONS: [&str; 5] = [
    // Without these, Java writes `?` for every letter that the system's own encoding lacks.
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    // A JVM that is killed would leave its performance data in /tmp.
    "-XX:-UsePerfData",
    // On a large machine, garbage alone would otherwise pass the limit on memory.
    "-XX:MaxNewSize=256m",
];

/// For C and C++. Here the linker sets the size of the stack. On Linux, [`process`] sets it.
const LINKER_FLAGS: &[&str] = if cfg!(windows) {
    // A static program cannot pick up another compiler's DLLs.
    &["-Wl,--stack,0x10000000", "-static"]
} else if cfg!(target_os = "macos") {
    &["-Wl,-stack_size,0x10000000"]
} else {
    &[]
};

/// A source file, with the tools that it needs.
#[derive(Clone)]
pub struct Answer<'a> {
    pub source: Source,
    pub judge: &'a Judge,
    pub version: &'static Version,
    pub compiler: PathBuf,
    pub compiler_arguments: Vec<String>,
    /// `None` if the compiler makes an executable.
    pub runtime: Option<PathBuf>,
    path: String,
}

/// What a compiler did.
pub struct Compiled {
    pub succeeded: bool,
    /// All that it wrote, on stdout and then on stderr.
    pub said: Vec<u8>,
}

impl<'a> Answer<'a> {
    /// In the version of its language that is most usual on the site. Fails if there is nothing to judge,
    /// or nothing to judge it with.
    pub fn read(path: &Path, language: &'static Language, judge: &'a Judge) -> Result<Self, Error> {
        let version = &judge.rules_for(language.id).versions[0];
        Self::new(path, &code::read(path)?, language, judge, version)
    }

    /// The same, for a file that has been read, and in any version.
    pub fn new(
        path: &Path,
        text: &str,
        language: &'static Language,
        judge: &'a Judge,
        version: &'static Version,
    ) -> Result<Self, Error> {
        let mut answer = Self {
            source: Source::new(text, language, judge)?,
            judge,
            version,
            compiler: version.tool.unwrap_or(language.compiler).find()?,
            compiler_arguments: language.flags.iter().map(|&flag| flag.into()).collect(),
            runtime: version.tool.or(language.runtime).map(Tool::find).transpose()?,
            path: shown(path),
        };
        match env::var("NQUEENS_RUSTFLAGS").ok().filter(|_| language.id == LanguageId::Rust) {
            Some(flags) => answer.add_flags(&flags.split_whitespace().collect::<Vec<_>>()),
            None => answer.add_flags(version.standard.unwrap_or(language.standard)),
        }
        answer.add_flags(answer.rules().compile);
        answer.add_flags(answer.arguments().compile);
        match language.id {
            LanguageId::C | LanguageId::Cpp => answer.add_flags(LINKER_FLAGS),
            LanguageId::Java => answer.add_flags(&JVM_OPTIONS.map(|option| format!("-J{option}"))),
            _ => {}
        }
        Ok(answer)
    }

    /// Another text, to be built in the same way.
    pub fn with_text(&self, text: &str) -> Result<Self, Error> {
        Ok(Self { source: Source::new(text, self.language(), self.judge)?, ..self.clone() })
    }

    pub fn language(&self) -> &'static Language {
        self.source.code.language
    }

    pub fn rules(&self) -> &'static Rules {
        self.judge.rules_for(self.language().id)
    }

    /// Adds flags for the compiler, after all the others.
    pub fn add_flags(&mut self, flags: &[impl AsRef<str>]) {
        self.compiler_arguments.extend(flags.iter().map(|flag| flag.as_ref().into()));
    }

    /// Writes the files that the compiler needs to `folder`.
    pub fn write_files(&self, folder: &Path) -> Result<(), Error> {
        self.source.files.iter().try_for_each(|(name, text)| write(&folder.join(name), text))
    }

    /// Writes its files to `folder`, and compiles them there.
    pub fn compile(&self, folder: &Path) -> Result<Compiled, Error> {
        self.write_files(folder)?;
        self.run_compiler(folder, &self.compiler_arguments)
    }

    /// Runs the compiler in `folder`, with only these arguments.
    pub fn run_compiler(
        &self,
        folder: &Path,
        arguments: &[impl AsRef<str>],
    ) -> Result<Compiled, Error> {
        let mut compiler = Command::new(&self.compiler);
        compiler.args(arguments.iter().map(AsRef::as_ref)).current_dir(folder);
        compiler.envs(self.language().environment.iter().copied()).stdin(Stdio::null());
        let run = process::run(compiler, Limits::PATIENT, false, || false)?;
        Ok(Compiled {
            succeeded: run.output.status.success(),
            said: [run.output.stdout, run.output.stderr].concat(),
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
            None => argument.replace("{class}", &self.source.main_class).into(),
        };
        let jvm_options =
            if self.language().id == LanguageId::Java { &JVM_OPTIONS[..] } else { &[] };
        let options = [jvm_options, self.rules().run].concat();
        let executable = self.runtime.clone().unwrap_or(folder.join("answer.exe"));
        let mut program = Program {
            arguments: options.iter().chain(self.arguments().run).map(fill).collect(),
            style: self.judge.style,
            saved_as: Some(self.saved_as(folder)),
            ..Program::new(executable, origin).for_judge(self.judge)
        };
        program.environment.extend(self.language().environment);
        program
    }

    /// Where its copy lies, once it is compiled in `folder`.
    pub fn saved_as(&self, folder: &Path) -> SavedAs {
        SavedAs {
            folder: folder.into(),
            file: self.language().file,
            original: self.path.clone(),
            appended: self.source.appended.clone(),
        }
    }

    fn arguments(&self) -> &'static Arguments {
        match self.judge.style {
            Style::Stdin => &self.language().stdin,
            Style::Function(_) => &self.language().function,
        }
    }
}

/// Writes a file, and makes its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, contents)).map_err(Error::writing(path))
}
