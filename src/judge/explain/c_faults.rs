//! Asks the compiler and its sanitizers what is wrong with an answer in C or C++.

use std::time::Duration;

use crate::judge::answer::{self, Answer};
use crate::judge::code::regex;
use crate::judge::program::Origin;
use crate::judge::verdict::{self, Outcome, Verdict};
use crate::judge::{Error, cleanup};

use crate::judge::toolchain;

/// The optimiser would remove some faults, and blur the lines of others.
const SANITIZERS: &[&str] =
    &["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Sections for the compiler's warnings, and for the line that a sanitizer names.
pub fn find(answer: &Answer, failure: &mut Outcome, time_limit: Duration) -> Result<String, Error> {
    // On LeetCode, the sanitizer has run already. Its report is long, and one line of it matters.
    let mut fault = sanitizer_section(answer, &failure.output.stderr);
    if fault.is_some() {
        let stderr = String::from_utf8_lossy(&failure.output.stderr);
        let start = regex(r"(?m)^(={20}|AddressSanitizer:|.*: runtime error: )").find(&stderr);
        failure.output.stderr = stderr[..start.map_or(stderr.len(), |start| start.start())].into();
    } else if failure.verdict != Verdict::TimeLimit && toolchain::check(answer, SANITIZERS).is_ok()
    {
        fault = run_sanitized(answer, failure, time_limit)?;
    }
    Ok(warnings(answer)? + &fault.unwrap_or_default())
}

/// Compiles the answer without its driver, which would cause warnings of its own.
fn warnings(answer: &Answer) -> Result<String, Error> {
    let scratch = cleanup::scratch_folder()?;
    let folder = scratch.path();
    answer.write_files(folder)?;
    answer::write(&folder.join("implied.h"), answer.source.implied)?;
    let mut arguments: Vec<_> = answer.compiler_arguments.iter().map(String::as_str).collect();
    arguments
        .retain(|flag| ["-O", "-std", "-Wall", "-D"].iter().any(|kept| flag.starts_with(kept)));
    arguments.extend(["-idirafter", ".", "-include", "implied.h", "-c", answer.language().file]);
    let said = answer.run_compiler(folder, &arguments)?.said;
    Ok(if said.is_empty() {
        String::new()
    } else {
        answer.saved_as(folder).section("warnings", &said)
    })
}

fn run_sanitized(
    answer: &Answer,
    failure: &Outcome,
    time_limit: Duration,
) -> Result<Option<String>, Error> {
    let (mut sanitized, folder) = (answer.clone(), cleanup::scratch_folder()?);
    sanitized.add_flags(SANITIZERS);
    if !sanitized.compile(folder.path())?.succeeded {
        return Ok(None);
    }
    let mut program = sanitized.program(folder.path(), Origin::Outside);
    // A fault inside a header of the library then leads back to the author's line.
    program.environment.push(("UBSAN_OPTIONS", "print_stacktrace=1"));
    // Such a build is several times slower.
    let outcome = verdict::judge(&program, &failure.case, time_limit.max(Duration::from_secs(10)))?;
    Ok(sanitizer_section(answer, &outcome.output.stderr))
}

/// The fault that a sanitizer reports, with the first of the author's lines that it names.
fn sanitizer_section(answer: &Answer, stderr: &[u8]) -> Option<String> {
    let report = String::from_utf8_lossy(stderr);
    let fault = regex(r"(?mR)^.*(?:: runtime error: (.*)|ERROR: AddressSanitizer: (\S+))")
        .captures(&report)?;
    let (what, rest) = (fault.get(1).or(fault.get(2))?.as_str(), &report[fault.get(0)?.start()..]);
    let line = regex(r"\banswer\.c(?:pp)?:(\d+)")
        .captures(rest)
        .and_then(|found| found[1].parse::<usize>().ok());
    let text = match line
        .and_then(|line| Some((line, answer.source.code.text.lines().nth(line.checked_sub(1)?)?)))
    {
        Some((line, text)) => {
            format!("{}:{line}: {what}\n{line:5} | {text}", answer.language().file)
        }
        None => what.into(),
    };
    Some(answer.saved_as("built".as_ref()).section("sanitizer", text.as_bytes()))
}
