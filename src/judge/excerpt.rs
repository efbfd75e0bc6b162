//! Shows texts in a report, briefly and with the terminal's control codes escaped.

const DATA_LINES: usize = 20;
const DATA_COLUMNS: usize = 100;
/// From each end, since a compiler's first lines matter most, and a traceback's last.
const MESSAGE_LINES: usize = 30;
const MESSAGE_COLUMNS: usize = 1000;

/// The start of an input or an answer, escaped so that texts that differ also look different.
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

/// What a tool wrote, with only its control characters escaped.
pub fn message(title: &str, bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut lines: Vec<_> = text.trim_end().lines().collect();
    if lines.len() > 2 * MESSAGE_LINES + 1 {
        lines.splice(MESSAGE_LINES..lines.len() - MESSAGE_LINES, ["..."]);
    }
    let escape = |character: char| match character {
        '\t' => "\t".into(),
        _ if character.is_control() => character.escape_debug().to_string(),
        _ => character.to_string(),
    };
    let show = |line| cut(line, MESSAGE_COLUMNS).chars().map(escape).collect();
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
