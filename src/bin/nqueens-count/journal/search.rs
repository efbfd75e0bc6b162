//! Finds the journals in a folder. One that goes unread may hold the only evidence of a miscount.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use nqueens::Backend;
use walkdir::WalkDir;

use super::format::{Header, MAGIC, RUN};
use super::scanner::{Scanned, Scanner};
use super::{Job, Shard, Task};
use crate::failure::Failure;

/// The files in `folder` and below it that are meant as journals, and a failure for each that may be one.
pub fn search(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Failure>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() || is_autosave(entry.path()) => None,
        Ok(entry) if is_named_as_journal(entry.path()) => Some(Ok(entry.into_path())),
        Ok(entry) if !entry.file_type().is_file() => None,
        Ok(entry) => match starts_as_journal(entry.path()) {
            Ok(is_journal) => is_journal.then(|| Ok(entry.into_path())),
            Err(error) => unless_gone(entry.path(), &error).map(Err),
        },
        // A loop of links has no error of its own. It leads to a folder that is being read already.
        Err(error) => unless_gone(error.path().unwrap_or(folder), error.io_error()?).map(Err),
    })
}

/// Where a count that was given no journal saves its work.
pub fn autosave_path(Job { n, task }: Job, backend: Backend) -> PathBuf {
    let shard = match task {
        Task::Shard(Shard::WHOLE) | Task::Recheck => String::new(),
        Task::Shard(Shard { number, parts }) => format!("-shard-{number}-of-{parts}"),
    };
    format!("nqueens-{n}{shard}-{backend}.autosave").into()
}

/// Whether the file is named like an autosave. Such a file is private to one count, which may be of
/// any board.
fn is_autosave(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with("nqueens-") && name.ends_with(".autosave")
}

/// The failure to report for a file that cannot be opened. `None` for a temporary file that has
/// just been removed, and for an editor's lock, which is a hidden link.
fn unless_gone(path: &Path, error: &io::Error) -> Option<Failure> {
    if error.kind() != io::ErrorKind::NotFound {
        return Some(Failure::unreadable(path, error));
    }
    let refusal = || Failure::Refused(format!("{}: a link that points nowhere", path.display()));
    (path.is_symlink() && !name_of(path).starts_with('.')).then(refusal)
}

/// Whether the file has a name such as `1.journal` or `1.journal.gz`. Hidden names do not count,
/// because macOS keeps a journal's attributes in `._1.journal`.
fn is_named_as_journal(path: &Path) -> bool {
    let name = name_of(path);
    let ends_a_word = |rest: &str| !rest.starts_with(char::is_alphabetic);
    !name.starts_with('.') && name.split(".journal").skip(1).any(ends_a_word)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether the file's first lines are those of a journal, even if the header is damaged or lost, or
/// an editor has saved it as UTF-16.
fn starts_as_journal(path: &Path) -> io::Result<bool> {
    let mut scanner = Scanner::new(File::open(path)?);
    let mut next_line = || {
        let (Scanned::Complete(line) | Scanned::Unended(line) | Scanned::TooLong(line)) =
            scanner.next()?;
        io::Result::Ok(line.replace(['\0', char::REPLACEMENT_CHARACTER], ""))
    };
    let lines = [next_line()?, next_line()?];
    let has_header = lines[0].find(MAGIC).is_some_and(|at| Header::is_debris(&lines[0][..at]));
    let is_run =
        |line: &String| line.starts_with(&format!("{RUN}id=")) && line.contains("backend=");
    Ok(has_header || lines.iter().any(is_run))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_is_known_by_its_name_whatever_was_added_to_it() {
        let is_named = |name| is_named_as_journal(Path::new(name));
        assert!(["1.journal", "r.JOURNAL", "r.journal.gz", "r.journal~"].into_iter().all(is_named));
        assert!(!["._1.journal", "journal", "q.journals.tar", "1.log"].into_iter().any(is_named));
    }
}
