//! Messages on stderr.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

/// Writes a line in one piece, since jobs may share a log. A broken log stops nothing.
pub fn line(line: impl Display) {
    // The name of a file may hold codes that a terminal would obey.
    let escape = |c: char| {
        if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() }
    };
    let text: String = format!("{line}\n").chars().map(escape).collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Gives each warning once, though some journals are read twice.
pub fn warn(warning: impl Display) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.to_string()) {
        line(format_args!("warning: {warning}"));
    }
}
