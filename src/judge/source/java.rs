//! Lets an answer in Java build and run, whatever its package and its file's name.

use super::Changes;
use super::classes::{self, SOLUTION};
use super::code::{Code, regex};
use crate::judge::excerpt::escaped;
use crate::judge::problems::{Problem, Style};

/// Adds to `changes` what the answer needs before it builds alone.
pub fn prepare(code: &Code, problem: &Problem, changes: &mut Changes) {
    if let Some(package) = changes.remove_package(code, problem)
        && problem.main_class.is_some()
    {
        let (site, line) = (problem.title, package.line);
        changes.edits.push(format!("{site} cannot run a class in a package; delete line {line}"));
    }
    hide_public(code, problem, changes);
    if problem.style == Style::Stdin {
        changes.main_class = main_class(code, problem, changes);
    }
}

/// The name of the class that has `main`, as `java` takes it.
fn main_class(code: &Code, problem: &Problem, changes: &mut Changes) -> String {
    let main = regex(r"\bvoid\s+main\b").find(&code.bare).map_or(usize::MAX, |main| main.start());
    let nesting = classes::find(code, problem.main_class, main, problem, changes);
    let names: Vec<_> = nesting.iter().map(|class| class.name.as_str()).collect();
    if names.iter().all(|name| name.is_ascii()) {
        return if names.is_empty() { "Main".into() } else { names.join("$") };
    }
    // Windows may lose letters outside ASCII from a command line, so a class of ours calls the
    // answer's.
    let main = "public static void main(String[] words) throws Throwable";
    changes.last_line =
        format!("class JudgeMain {{ {main} {{ {}.main(words); }} }}", names.join("."));
    "JudgeMain".into()
}

/// Lets the file have any name, since javac wants a public class in a file of the same name.
fn hide_public(code: &Code, problem: &Problem, changes: &mut Changes) {
    let mut outermost = code.classes();
    let mut end = 0;
    outermost.retain(|class| {
        let is_outermost = class.span.start >= end;
        end = end.max(class.span.end);
        is_outermost
    });
    let Some((public, name)) = outermost.iter().find_map(|it| Some((it.public?, &it.name))) else {
        return;
    };
    changes.blanked.push(public..public + "public".len());
    // The sites that call a function do not publish how they name the file.
    let (wanted, list) = match problem.style {
        Style::Stdin => (problem.main_class, &mut changes.edits),
        Style::Function(_) => (Some(SOLUTION), &mut changes.notes),
    };
    if outermost.iter().any(|class| Some(&*class.name) == wanted && class.name != *name) {
        let fault = format!("does not compile a public class `{}`", escaped(name));
        list.push(format!("{} {fault}; delete its `public`", problem.title));
    }
}
