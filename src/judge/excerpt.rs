//! Shows texts in a report, briefly and with the terminal's control codes escaped.

use std::path::{MAIN_SEPARATOR, Path};

const DATA_LINES: usize = 20;
const DATA_COLUMNS: usize = 100;
/// How many lines are shown from each end of a message. A traceback's last lines matter as much as
/// its first.
const MESSAGE_LINES: usize = 30;
const MESSAGE_COLUMNS: usize = 1000;

/// A path as reports spell it on every system.
pub fn display_path(path: &Path) -> String {
    escaped(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/")).replace('\t', "\\t")
}

/// One line of a user's text, with no character that a terminal would obey but the tab.
pub fn escaped(line: &str) -> String {
    let turns_text_round = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let escape = |c: char| match c {
        _ if (c.is_control() && c != '\t') || turns_text_round(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    line.chars().map(escape).collect()
}

/// A section of the report with the start of an input or an output. It is escaped, so that texts
/// that differ also look different.
pub fn data(title: &str, bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let show = |line| {
        let visible = cut(line, DATA_COLUMNS).escape_debug().to_string();
        visible.replace("\\'", "'").replace("\\\"", "\"")
    };
    let mut lines: Vec<_> = text.lines().take(DATA_LINES + 1).map(show).collect();
    if let Some(more) = lines.get_mut(DATA_LINES) {
        *more = "...".into();
    }
    section(title, &lines)
}

/// A section of the report with what a tool wrote, and only its control characters escaped. Empty
/// if the tool wrote nothing.
pub fn message(title: &str, bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return String::new();
    }
    let text = String::from_utf8_lossy(bytes);
    let mut lines: Vec<_> = text.trim_end().lines().collect();
    if lines.len() > 2 * MESSAGE_LINES + 1 {
        lines.splice(MESSAGE_LINES..lines.len() - MESSAGE_LINES, ["..."]);
    }
    let show = |line| escaped(&cut(line, MESSAGE_COLUMNS));
    section(title, &lines.into_iter().map(show).collect::<Vec<_>>())
}

fn cut(line: &str, columns: usize) -> String {
    match line.char_indices().nth(columns) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    }
}

fn section(title: &str, lines: &[String]) -> String {
    (lines.iter()).fold(format!("--- {title}\n"), |text, line| text + line + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_steer_the_terminal() {
        let name = display_path(Path::new("퀸\x1b[2J\r\n\t\u{9b}\u{202e}.py"));
        assert_eq!(name, r"퀸\u{1b}[2J\r\n\t\u{9b}\u{202e}.py");
    }
}
