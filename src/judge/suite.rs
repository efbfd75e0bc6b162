//! The cases to judge on: the built-in ones, those of the checkout, or the user's own.

use std::env;
use std::path::Path;

use crate::judge::case::Case;
use crate::judge::judges::{Judge, Style};
use crate::judge::project::{Project, Scope};
use crate::judge::{Error, cleanup};
use include_dir::Dir;
use tempfile::TempDir;

use crate::judge::failure::Failure;

pub struct Suite {
    pub project: Project,
    is_users_own: bool,
    /// Where the built-in cases lie while the command runs.
    _unpacked: Option<TempDir>,
}

/// The cases for one answer.
pub struct Selection {
    /// The smallest first.
    pub cases: Vec<Case>,
    /// How many of the user's own cases have an N that the judge never gives.
    pub left_out: usize,
}

impl Suite {
    pub fn built_in(cases: &Dir) -> Result<Self, Failure> {
        let folder = cleanup::scratch_folder()?;
        cases.extract(&folder).map_err(Error::writing(folder.path()))?;
        let project = Project::of_cases(folder.path());
        Ok(Self { project, is_users_own: false, _unpacked: Some(folder) })
    }

    pub fn of_checkout() -> Result<Self, Failure> {
        // Read at run time, since a copied `target` folder would keep the old path.
        let root = env::var_os("CARGO_MANIFEST_DIR").ok_or(Failure::NoCheckout)?;
        Ok(Self::new(Project::discover(root.as_ref())))
    }

    pub fn own(folder: &Path) -> Result<Self, Failure> {
        if !folder.is_dir() {
            return Err(Failure::NoCaseFolder(folder.into()));
        }
        Ok(Self { is_users_own: true, ..Self::new(Project::of_cases(folder)) })
    }

    fn new(project: Project) -> Self {
        Self { project, is_users_own: false, _unpacked: None }
    }

    /// What `judge` would send to an answer in this style.
    pub fn select(&self, judge: &Judge, style: Style) -> Selection {
        let project = &self.project;
        let pairs = || project.cases.iter().filter(|case| case.is_for_anyone());
        let mut scope = Scope { style, ..Scope::of(judge, judge.name) };
        // Someone who keeps the cases of only one judge needs no folder for them.
        scope.is_plain |=
            self.is_users_own && pairs().all(|case| project.folder_of(case) != Some(judge.name));
        let mut cases: Vec<_> =
            pairs().filter(|case| project.is_in_scope(case, &scope)).cloned().collect();
        cases.sort_by_key(|case| case.n);

        let any_size = Scope { sizes: 0..=u32::MAX, style: Style::Stdin, ..scope };
        let of_its_format = pairs().filter(|case| project.is_in_scope(case, &any_size)).count();
        Selection {
            left_out: if self.is_users_own { of_its_format - cases.len() } else { 0 },
            cases,
        }
    }
}
