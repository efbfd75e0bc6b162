//! Finds out what the tools of this machine can do, by trying them on a program that is correct.

use std::path::Path;
use std::time::Duration;

use crate::judge::answer::{self, Answer};
use crate::judge::case::Case;
use crate::judge::code::regex;
use crate::judge::judges::{Format, Judge, Style};
use crate::judge::languages::LanguageId;
use crate::judge::layout::shown;
use crate::judge::program::Origin;
use crate::judge::verdict::{self, Verdict};
use crate::judge::{Error, cleanup, excerpt};

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The older name of C++23, which more versions of GCC and Clang accept.
const CPP_23: &[&str] = &["-std=gnu++2b"];
/// `bounds` also finds a read past an array that lies inside an object.
const ADDRESS_SANITIZER: &[&str] =
    &["-g", "-fsanitize=address,bounds", "-fno-sanitize-recover=bounds"];

/// Fails if the answer's tools cannot build and run the simplest program, with these further flags.
pub fn check(answer: &Answer, flags: &[&str]) -> Result<(), Error> {
    let language = answer.language();
    let judge = Judge { style: Style::Stdin, format: Format::Count, sizes: 1..=1, ..*answer.judge };
    let mut simplest = Answer::new(Path::new(language.file), language.simplest, language, &judge)?;
    simplest.add_flags(flags);
    let broken = |tool: &Path, variable: &str, said: &[u8]| Error::BrokenTool {
        tool: shown(tool),
        variable: variable.into(),
        said: match said.trim_ascii() {
            [] => String::new(),
            said => format!("\n{}", excerpt::message("its message", said).trim_end()),
        },
    };
    let broken_compiler = |said: &[u8]| broken(&answer.compiler, language.compiler.variable, said);

    let folder = cleanup::scratch_folder()?;
    let compiled = simplest.compile(folder.path())?;
    if !compiled.succeeded {
        return Err(broken_compiler(&compiled.said));
    }
    let one = folder.path().join("one");
    answer::write(&one, "1")?;
    let case = Case::new(String::new(), one.clone(), Some(one));
    let said = match verdict::judge(
        &simplest.program(folder.path(), Origin::Outside),
        &case,
        TIME_LIMIT,
    ) {
        Ok(outcome) if outcome.verdict == Verdict::Ok => return Ok(()),
        Ok(outcome) => [outcome.output.stdout, outcome.output.stderr].concat(),
        Err(_) => Vec::new(),
    };
    let made_no_class =
        language.id == LanguageId::Java && !folder.path().join("Main.class").exists();
    Err(match answer.runtime.as_ref().zip(language.runtime) {
        Some((path, tool)) if !made_no_class => broken(path, tool.variable, &said),
        _ => broken_compiler(&said),
    })
}

/// Adds the flags that LeetCode builds C and C++ with. Gives a note for each that the compiler lacks.
pub fn add_leetcode_flags(answer: &mut Answer) -> Result<Vec<String>, Error> {
    let mut notes = Vec::new();
    let features = [
        (answer.language().id == LanguageId::Cpp, CPP_23, "C++23, so C++20 is used"),
        (
            answer.language().is_c_or_cpp(),
            ADDRESS_SANITIZER,
            "AddressSanitizer, so a bad index may go unnoticed",
        ),
    ];
    for (_, flags, lack) in features.into_iter().filter(|&(is_used, ..)| is_used) {
        if check(answer, flags).is_ok() {
            answer.add_flags(flags);
        } else {
            check(answer, &[])?;
            notes.push(format!("unlike LeetCode's, this compiler has no {lack}"));
        }
    }
    Ok(notes)
}

/// A note on the first line that Programmers' version of the language cannot take. The answer must
/// have compiled in `folder`.
pub fn too_new(answer: &Answer, folder: &Path) -> Result<Option<String>, Error> {
    let Some((version, arguments)) = answer.language().old_version else {
        return Ok(None);
    };
    // A compiler that does not know the old version names no line.
    let said = answer.run_compiler(folder, arguments)?.said;
    let said = String::from_utf8_lossy(&said);
    let error = regex(r"(?mR)^answer\.\w+:(\d+): (?:[^:\r\n]+: )?(.*)")
        .captures_iter(&said)
        .find(|found| !found[0].contains("warning"));
    let symbol =
        regex(r"(?mR)^ +symbol: +(.*)").captures(&said).map(|found| format!("no {}", &found[1]));
    Ok(error.map(|found| {
        let cause = symbol.filter(|_| found[2].ends_with("symbol")).unwrap_or(found[2].into());
        format!(
            "line {} is too new for {version}, which {} has ({cause}); rewrite it before you submit",
            &found[1], answer.judge.title
        )
    }))
}
