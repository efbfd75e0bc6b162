//! Asks the compiler and its sanitizers what is wrong with an answer in C or C++.

use std::time::Duration;

use crate::judge::answer::{self, Answer};
use crate::judge::code::regex;
use crate::judge::error::Error;
use crate::judge::judges::Style;
use crate::judge::limits::{Limits, MOST_MEMORY, TimeLimit};
use crate::judge::program::Origin;
use crate::judge::verdict::{self, Outcome, Verdict};
use crate::judge::{cleanup, toolchain};

/// The optimiser would remove some faults, and blur the lines of others.
const SANITIZERS: &[&str] =
    &["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Sections for the compiler's warnings, and for the line that a sanitizer names.
pub fn find(answer: &Answer, failure: &Outcome, limits: Limits) -> Result<String, Error> {
    // On LeetCode, the sanitizers have run already.
    let mut fault = sanitizer_section(answer, &failure.output.stderr);
    let may_be_fault = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    if fault.is_none() && may_be_fault && toolchain::check(answer, SANITIZERS, "").is_ok() {
        fault = run_sanitized(answer, failure, limits)?;
    }
    Ok(warnings(answer)? + &fault.unwrap_or_default())
}

/// A sanitizer's report is long, and [`find`] gives the one line of it that matters.
pub fn without_sanitizer_report(stderr: &[u8]) -> Vec<u8> {
    let stderr = String::from_utf8_lossy(stderr);
    let start =
        regex(r"(?m)^(={20,}\n==\d+==|AddressSanitizer:|.*: runtime error: )").find(&stderr);
    stderr[..start.map_or(stderr.len(), |start| start.start())].into()
}

/// Compiles the answer without its driver, which would cause warnings of its own.
fn warnings(answer: &Answer) -> Result<String, Error> {
    let scratch = cleanup::scratch_folder()?;
    let folder = scratch.path();
    // The site's own file, if it has one, takes the place of this.
    answer::write(&folder.join("implied.h"), "")?;
    answer.write_files(folder)?;
    let mut arguments: Vec<_> = answer.compiler_arguments.iter().map(String::as_str).collect();
    arguments.retain(|flag| {
        ["-O", "-std", "-Wall", "-Wno-", "-D"].iter().any(|kept| flag.starts_with(kept))
    });
    arguments.extend(["-idirafter", ".", "-include", "implied.h", "-c", answer.language().file]);
    arguments.extend((answer.judge.style != Style::Stdin).then_some("-Dmain=leftover_main"));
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
    limits: Limits,
) -> Result<Option<String>, Error> {
    let (mut sanitized, folder) = (answer.clone(), cleanup::scratch_folder()?);
    sanitized.add_flags(SANITIZERS);
    if !sanitized.compile(folder.path())?.succeeded {
        return Ok(None);
    }
    let mut program = sanitized.program(folder.path(), Origin::Outside);
    // A fault inside a header of the library then leads back to the author's line.
    program.environment.push(("UBSAN_OPTIONS", "print_stacktrace=1"));
    // Such a build is several times as slow, and as large.
    let time = TimeLimit::Processor(limits.time().max(Duration::from_secs(10)));
    let outcome = verdict::judge(&program, &failure.case, Limits { time, memory: MOST_MEMORY })?;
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
