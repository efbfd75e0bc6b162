//! Puts an answer in Go into the package `main`, and adds the imports that LeetCode supplies.

use super::Changes;
use super::code::{Code, regex};
use crate::judge::problems::{Problem, Style};

/// LeetCode imports whichever of these an answer uses.
const IMPLIED_PACKAGES: &str =
    "bytes container/heap container/list fmt math math/bits slices sort strconv strings";

/// Adds to `changes` what the answer needs before it builds alone.
pub fn prepare(code: &Code, problem: &Problem, changes: &mut Changes) {
    let package = changes.remove_package(code, problem);
    if problem.style == Style::Stdin && package.is_none_or(|package| package.name != "main") {
        changes.edits.push(format!("{} wants the first line `package main`", problem.title));
    }
    changes.prefix += "package main; ";
    if problem.style.is_leetcode() {
        changes.prefix += &missing_imports(code);
    }
}

/// Only the imports that the code uses and lacks, because Go refuses any other.
fn missing_imports(code: &Code) -> String {
    let is_missing = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        regex(&format!(r"[^.\w]{name}\.[A-Z]")).is_match(&code.bare)
            && !code.uncommented.contains(&format!("\"{path}\""))
    };
    let missing = IMPLIED_PACKAGES.split(' ').filter(is_missing);
    missing.map(|path| format!("import \"{path}\"; ")).collect()
}
