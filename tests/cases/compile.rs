//! Compiles a submission as a judge would: with the bare compiler, alone in a scratch folder.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use libtest_mimic::Failed;

use crate::case::shown;
use crate::submission::Submission;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
}

impl Language {
    pub fn of(source: &Path) -> Option<Self> {
        match source.extension()?.to_str()? {
            "rs" => Some(Self::Rust),
            "cpp" => Some(Self::Cpp),
            _ => None,
        }
    }

    /// Whether this machine lacks the compiler, and is allowed to.
    pub fn may_be_skipped(self) -> bool {
        let is_linux_ci = cfg!(target_os = "linux") && env::var_os("CI").is_some();
        self == Self::Cpp && !is_linux_ci && self.compiler_version().is_none()
    }

    fn compiler(self) -> Command {
        let setting = |name, default: &str| env::var(name).unwrap_or_else(|_| default.into());
        Command::new(match self {
            Self::Rust => setting("NQUEENS_RUSTC", "rustc"),
            Self::Cpp => setting("NQUEENS_CXX", "c++"),
        })
    }

    fn flags(self) -> String {
        match (self, env::var("NQUEENS_RUSTFLAGS")) {
            (Self::Rust, Ok(flags)) => format!("-O {flags}"),
            (Self::Rust, Err(_)) => "-O --edition 2021".into(),
            (Self::Cpp, _) => "-O2".into(),
        }
    }

    fn compiler_version(self) -> Option<&'static [u8]> {
        static VERSIONS: [OnceLock<Option<Vec<u8>>>; 2] = [OnceLock::new(), OnceLock::new()];
        let ask = || {
            let output = self.compiler().arg("--version").output().ok()?;
            output.status.success().then_some(output.stdout)
        };
        VERSIONS[self as usize].get_or_init(ask).as_deref()
    }
}

/// The submission's executable, built once for each content, compiler and set of flags.
pub fn executable(submission: &Submission) -> Result<PathBuf, Failed> {
    let language = submission.language;
    let mut sources = vec![submission.source.clone()];
    sources.extend(submission.driver());
    let texts = sources
        .iter()
        .map(fs::read)
        .collect::<Result<Vec<_>, _>>()?;

    let mut hasher = DefaultHasher::new();
    (&texts, language.compiler_version(), language.flags()).hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("submissions");
    let name = format!("{}-{:016x}", submission.judge, hasher.finish());
    let executable = folder.join(format!("{name}{EXE_SUFFIX}"));

    // A lock on a file, since nextest gives every test a process of its own.
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join(format!("{name}.lock")))?;
    lock.lock()?;
    if executable.exists() {
        return Ok(executable);
    }

    // The files keep their relative places, so that a driver finds the file that it includes.
    let scratch = tempfile::tempdir_in(&folder)?;
    for (source, text) in sources.iter().zip(texts) {
        let copy = scratch.path().join(source);
        fs::create_dir_all(copy.parent().unwrap())?;
        fs::write(copy, text)?;
    }
    let built = scratch.path().join(format!("built{EXE_SUFFIX}"));
    let mut compiler = language.compiler();
    compiler
        .current_dir(&scratch)
        .args(language.flags().split_whitespace());
    compiler.args(sources.last()).arg("-o").arg(&built);
    let output = compiler
        .output()
        .map_err(|error| format!("cannot run {:?}: {error}", compiler.get_program()))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("compile error: {}\n{errors}", shown(&submission.source)).into());
    }
    fs::rename(built, &executable)?;
    Ok(executable)
}
