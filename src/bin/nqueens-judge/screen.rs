//! Writes lines that fit a terminal. A pipe gets the same lines, but no colour and no line of progress.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

pub const COLUMNS: usize = 80;

pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a line on stdout. A closed pipe is no error, because the exit code still gives the
/// result.
pub fn say(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// Says a sentence after a label, such as `hint`.
pub fn remark(label: &str, text: impl Display) {
    say(paragraph(label, text));
}

/// Says a sentence after a label, on stderr.
pub fn complain(label: &str, text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", paragraph(label, text));
}

/// Wraps the first line of a labelled text. The other lines stay as they are, since they may be a
/// drawing or a tool's message.
fn paragraph(label: &str, text: impl Display) -> String {
    let text = format!("{label}: {text}");
    let (sentence, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let options = Options::new(COLUMNS).subsequent_indent("  ").break_words(false);
    textwrap::fill(sentence, options.word_splitter(WordSplitter::NoHyphenation)) + rest.trim_end()
}

pub fn painted(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Pads a text to `width` columns. Korean and Chinese letters take two columns each, and colours
/// take none.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

/// Drops a path's first folders until it fits in `width` columns, or only the file's name is left.
pub fn shortened(path: &str, width: usize) -> String {
    let tails = path.match_indices('/').map(|(at, _)| format!("...{}", &path[at..]));
    let spellings: Vec<_> = [path.to_owned()].into_iter().chain(tails).collect();
    let fitting = spellings.iter().find(|spelling| display_width(spelling) <= width);
    fitting.or(spellings.last()).cloned().unwrap_or_default()
}

/// Shows what is running, in place of the last such line. An empty text clears it.
pub fn show_progress(text: &str) {
    // A longer line could wrap, and then could not be overwritten.
    const WIDTH: usize = COLUMNS - 1;
    if io::stdout().is_terminal() {
        let mut text = text.to_owned();
        while display_width(&text) > WIDTH {
            text.pop();
        }
        let _ = write!(io::stdout(), "\r{}\r", padded(&text, WIDTH))
            .and_then(|()| io::stdout().flush());
    }
}
