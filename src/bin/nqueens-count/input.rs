//! Reads N by the judge program's rules. That file is pasted alone, so it has its own copy.

use std::io::BufRead;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use nqueens::MAX_N;

/// N's line must end within this many bytes of input, so endless input is refused.
const MAX_BYTES: u64 = 4096;
const SHOWN_CHARACTERS: usize = 12;

/// Reads N from the first line that is not blank, and reads no further.
pub fn read_n(input: impl BufRead) -> Result<usize, String> {
    let mut input = input.take(MAX_BYTES + 1);
    let cause = loop {
        let mut line = String::new();
        let read = input.read_line(&mut line);
        let text = line.trim_start_matches('\u{feff}');
        match read {
            _ if input.limit() == 0 => break format!("no N line within {MAX_BYTES} bytes"),
            Err(error) => break format!("cannot read the input: {error}"),
            Ok(0) => break "the input is empty or blank".to_owned(),
            Ok(_) if text.trim().is_empty() => {}
            Ok(_) => return parse_n(text),
        }
    };
    Err(refusal(&cause))
}

pub fn parse_n(text: &str) -> Result<usize, String> {
    let text = text.trim();
    let fault = match text.parse::<i64>() {
        Ok(n) if (1..=MAX_N as i64).contains(&n) => return Ok(n as usize),
        Err(error) if !matches!(error.kind(), PosOverflow | NegOverflow) => "not a whole number",
        _ => "out of range",
    };
    let start: String = text.chars().take(SHOWN_CHARACTERS).collect();
    let more = if start == text { "" } else { "..." };
    Err(refusal(&format!("{start:?}{more} is {fault}")))
}

fn refusal(cause: &str) -> String {
    format!("{cause}; expected N from 1 to {MAX_N}")
}
