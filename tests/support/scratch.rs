//! A folder for one test's files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

/// A new folder, which is removed when this is dropped.
pub struct Scratch(TempDir);

impl Scratch {
    /// Takes the path and the text of each file.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (path, text) in files {
            folder.write(path, text);
        }
        folder
    }

    /// The full path of a file in the folder. `""` gives the folder itself.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, and makes the folders above it.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }
}
