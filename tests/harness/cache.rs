//! Builds each of our source files once for each content, compiler and set of flags.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;
use std::process::Command;

use crate::judging::answer::Answer;
use crate::judging::judges::Judge;
use crate::judging::languages::Language;
use crate::judging::layout::shown;
use crate::judging::program::{Origin, Program};
use crate::judging::verdict::Verdict;

pub fn program(path: &Path, judge: &Judge) -> Result<Program, String> {
    let language = Language::of(path).expect("the file is in a known language");
    let answer = Answer::read(path, language, judge)?;
    let version = Command::new(&answer.compiler).arg("--version").output();
    let mut hasher = DefaultHasher::new();
    (&answer.source.files, &answer.compiler_arguments).hash(&mut hasher);
    version.map(|output| output.stdout).ok().hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{:016x}", hasher.finish()));
    let failed = |error: io::Error| format!("{}: {error}", folder.display());

    // A lock on a file, since nextest gives every test a process of its own.
    fs::create_dir_all(&folder).map_err(failed)?;
    let lock = File::create(folder.join("lock")).map_err(failed)?;
    lock.lock().map_err(failed)?;
    let finished = folder.join("finished");
    if !finished.exists() {
        let outcome = answer.compile(&folder)?;
        if outcome.verdict != Verdict::Ok {
            return Err(outcome.report(&shown(path)));
        }
        File::create(finished).map_err(failed)?;
    }
    Ok(answer.program(&folder, Origin::Ours))
}
