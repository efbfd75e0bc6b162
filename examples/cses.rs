//! CSES 1624, Chessboard and Queens: <https://cses.fi/problemset/task/1624>
//!
//! Fill the rows in order, with sets of columns as bits. A queen needs a square that is free, in
//! an unused column, and on no diagonal of an earlier queen. A blocked square stops no attack.

use std::io::{self, Read, Write};
use std::process::ExitCode;

const N: usize = 8;
/// Longer input is refused, so endless input is too.
const MAX_BYTES: u64 = 4096;

/// `rows` has the free squares of each row left to fill. `rightward` and `leftward` are the columns
/// that diagonals attack in the first of them.
fn count(rows: &[u8], used: u8, rightward: u8, leftward: u8) -> u32 {
    if rows.is_empty() {
        return 1;
    }
    let mut total = 0;
    let mut safe = rows[0] & !(used | rightward | leftward);
    while safe != 0 {
        let queen = 1 << safe.trailing_zeros();
        safe ^= queen;
        let (rightward, leftward) = ((rightward | queen) << 1, (leftward | queen) >> 1);
        total += count(&rows[1..], used | queen, rightward, leftward);
    }
    total
}

fn free_squares(row: &str) -> Result<u8, String> {
    let mut free = 0;
    for square in row.chars() {
        match square {
            '.' => free = (free << 1) | 1,
            '*' => free <<= 1,
            _ => return Err(format!("unknown square {square:?}; expected '.' or '*'")),
        }
    }
    match row.len() {
        N => Ok(free),
        length => Err(format!("{length} squares; expected {N}")),
    }
}

fn read_board(input: impl Read) -> Result<Vec<u8>, String> {
    let mut text = String::new();
    match input.take(MAX_BYTES + 1).read_to_string(&mut text) {
        Ok(length) if length as u64 <= MAX_BYTES => {}
        Ok(_) => return Err(format!("the input is over {MAX_BYTES} bytes")),
        Err(error) => return Err(format!("cannot read the input: {error}")),
    }
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        rows.push(free_squares(line).map_err(|cause| format!("line {number}: {cause}"))?);
    }
    match rows.len() {
        N => Ok(rows),
        length => Err(format!("{length} rows; expected {N}")),
    }
}

fn main() -> ExitCode {
    let (code, message) = match read_board(io::stdin()) {
        Err(cause) => (2, cause),
        Ok(rows) => match writeln!(io::stdout(), "{}", count(&rows, 0, 0, 0)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (1, format!("cannot write the answer: {error}")),
        },
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(code)
}
