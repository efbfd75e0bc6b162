//! The cases to judge on: the built-in ones, those of the checkout, or the user's own.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::Dir;
use tempfile::TempDir;

use super::Case;
use super::layout::{Fault, FaultKind};
use super::project::{Project, Scope};
use crate::judge::error::Error;
use crate::judge::languages::Language;
use crate::judge::problems::{Format, Problem, Style};

/// The cases of all the problems, from which [`select`](Self::select) takes those of one.
pub struct Suite {
    project: Project,
    is_users_own: bool,
    /// Where the built-in cases lie while the command runs.
    _unpacked: Option<TempDir>,
}

/// The cases for one answer.
pub struct Selection {
    /// The cases, from the smallest board to the largest.
    pub cases: Vec<Case>,
    /// Which of the user's own cases are left out, and why.
    pub notes: Vec<String>,
}

impl Suite {
    /// Unpacks `cases` into `folder`.
    pub fn built_in(cases: &Dir, folder: TempDir) -> Result<Self, Error> {
        cases.extract(&folder).map_err(Error::writing(folder.path()))?;
        let project = Project::of_cases(folder.path());
        Ok(Self { project, is_users_own: false, _unpacked: Some(folder) })
    }

    /// The cases of the checkout at `root`. Fails if one of them cannot be run.
    pub fn of_checkout(root: &Path) -> Result<Self, Error> {
        Self::checked(Project::discover(root), false)
    }

    /// The user's own cases, from `--cases`. Fails if one of them cannot be run.
    pub fn own(folder: &Path) -> Result<Self, Error> {
        if !folder.is_dir() {
            return Err(Error::NoCaseFolder(folder.into()));
        }
        Self::checked(Project::of_cases(folder), true)
    }

    fn checked(project: Project, is_users_own: bool) -> Result<Self, Error> {
        let mut broken: Vec<_> =
            project.faults.iter().filter(|it| it.kind == FaultKind::Broken).cloned().collect();
        for case in project.cases.iter().filter(|case| case.is_for_anyone()) {
            if case.start_of_clean_input().is_empty() {
                broken.push(Fault::new(&case.input, "the input is empty"));
            } else if case.expected()?.trim().is_empty() {
                broken.push(Fault::new(&case.input, "its expected output is empty"));
            }
        }
        refuse(broken)?;
        Ok(Self { project, is_users_own, _unpacked: None })
    }

    /// A warning for each file or folder that is left out. A source file gets none, because people
    /// keep their answer beside its cases.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let is_answer = |fault: &&Fault| {
            fault.kind == FaultKind::Stray && Language::of(fault.path.as_ref()).is_some()
        };
        let faults = self.project.faults.iter().filter(move |fault| !is_answer(fault));
        faults.map(|fault| format!("{} is left out: it is {}", fault.path, fault.reason))
    }

    /// The cases that `problem` would send to an answer in this style. Fails if there are none.
    pub fn select(&self, problem: &Problem, style: Style) -> Result<Selection, Error> {
        let project = &self.project;
        let mut scope = Scope { style, ..Scope::of(problem, problem.name) };
        // Someone who keeps the cases of only one site needs no folder for them.
        scope.is_plain |= self.is_users_own
            && project.cases.iter().all(|case| project.folder_of(case) != Some(problem.name));
        if self.is_users_own && !matches!(problem.format, Format::Drawn | Format::ManyBoards) {
            let any_input = Scope { style: Style::Stdin, sizes: scope.sizes.clone(), ..scope };
            let lack_n =
                project.cases_in(&any_input).filter(|it| it.is_for_anyone() && it.n.is_none());
            refuse(
                lack_n.map(|it| Fault::new(&it.input, "its first line is not N alone")).collect(),
            )?;
        }
        let is_taken = |case: &&Case| case.is_for_anyone() && project.is_in_scope(case, &scope);
        let (mut cases, mut left_out): (Vec<_>, Vec<_>) = project.cases.iter().partition(is_taken);
        cases.sort_by_key(|case| case.n);
        // Our own cases are for all the problems, so it is no news that some are left out.
        if !self.is_users_own {
            left_out.clear();
        }

        let (least, most) = problem.sizes.clone().into_inner();
        let mut by_reason = BTreeMap::<_, usize>::new();
        for case in left_out {
            let reason = match project.folder_of(case) {
                _ if !case.is_pair() => "no site sends what is in `rejected`".into(),
                _ if !case.is_for_anyone() => "no site sends what is in `spellings`".into(),
                Some(folder) if folder != problem.name => {
                    format!("the folder `{folder}` is for another problem")
                }
                None if !scope.is_plain => {
                    format!("they lie outside the folder `{}`", problem.name)
                }
                _ => format!("{} gives only an N from {least} to {most}", problem.title),
            };
            *by_reason.entry(reason).or_default() += 1;
        }
        let note = |(reason, cases)| format!("{cases} of your cases left out: {reason}");
        let notes: Vec<_> = by_reason.into_iter().map(note).collect();
        if cases.is_empty() {
            return Err(Error::NoCase([&[problem.title.into()], &notes[..]].concat().join("; ")));
        }
        Ok(Selection { cases: cases.into_iter().cloned().collect(), notes })
    }
}

fn refuse(faults: Vec<Fault>) -> Result<(), Error> {
    let lines: String = faults.iter().map(|it| format!("\n{}: {}", it.path, it.reason)).collect();
    if faults.is_empty() { Ok(()) } else { Err(Error::BadCases(lines)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::files::write;
    use crate::judge::problems::BAEKJOON;

    /// Each file holds 4, unless its name says otherwise.
    fn own(files: &str) -> Result<Suite, Error> {
        let folder = TempDir::with_prefix(".tests").unwrap();
        for name in files.split_whitespace() {
            let text = match name {
                "large.in" => "15",
                "word.in" => "n = 8",
                "empty.in" | "silent.out" => "\u{feff}\r\n",
                _ => "4",
            };
            write(&folder.path().join(name), text)?;
        }
        Suite::own(folder.path())
    }

    #[test]
    fn each_file_that_is_left_out_gets_a_warning_or_a_note() {
        let pairs = ["a", "large", "cses/a", "spellings/a", ".old/a"]
            .map(|name| format!("{name}.in {name}.out "));
        let suite = own(&(pairs.concat() + "rejected/a.in mine.py notes")).unwrap();
        let Selection { cases, notes } = suite.select(&BAEKJOON, Style::Stdin).unwrap();
        assert_eq!(cases.len(), 1);
        let lines: Vec<_> = suite.warnings().chain(notes).collect();
        let words = [".old is left", "notes is left", "1 to 14", "rejected", "spellings", "cses"];
        assert_eq!(lines.len(), words.len(), "{lines:?}");
        assert!(lines.iter().zip(words).all(|(line, word)| line.contains(word)), "{lines:?}");
    }

    #[test]
    fn a_case_that_cannot_be_run_is_an_error() {
        for (files, reason) in [
            ("b.in", "b.in: an input without a .out or .ans file"),
            ("empty.in empty.out", "empty.in: the input is empty"),
            ("silent.in silent.out", "silent.in: its expected output is empty"),
            ("word.in word.out", "word.in: its first line is not N alone"),
        ] {
            let select = |suite: Suite| suite.select(&BAEKJOON, Style::Stdin);
            let error = own(&format!("a.in a.out {files}")).and_then(select).err().unwrap();
            assert!(error.to_string().ends_with(reason), "{error}");
        }
    }
}
