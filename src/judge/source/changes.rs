//! What must change in a source file before it builds here.

use std::ops::Range;

use crate::judge::code::blank;

/// Each offset is into the file as it was saved, so the order of the changes does not matter.
#[derive(Default)]
pub struct Changes {
    pub blanked: Vec<Range<usize>>,
    /// Goes before the answer on its first line, so that line numbers stay.
    pub prefix: String,
    /// Goes on a line after the answer.
    pub last_line: String,
    /// The edits without which the site refuses the file.
    pub edits: Vec<String>,
    /// Those that it is only reported to need.
    pub notes: Vec<String>,
}

impl Changes {
    pub fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for range in &self.blanked {
            text.replace_range(range.clone(), &blank(&text[range.clone()]));
        }
        format!("{}{}\n{}", self.prefix, text.trim_end(), self.last_line)
    }
}
