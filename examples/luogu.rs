//! Luogu P1219: <https://www.luogu.com.cn/problem/P1219>
//!
//! Prints the first three solutions, then the count. A depth-first search that tries each row's
//! columns from left to right meets the solutions in lexicographic order. Sets of columns are bits.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

const SHOWN: u32 = 3;
/// N's line must end within this many bytes of input, so endless input is refused.
const MAX_BYTES: u64 = 4096;

struct Search {
    /// The column of each row's queen, from 1.
    queens: Vec<u32>,
    found: u32,
    listing: String,
}

impl Search {
    /// `rightward` and `leftward` are the columns that diagonals attack in `row`.
    fn place(&mut self, row: usize, unused: u32, rightward: u32, leftward: u32) {
        if unused == 0 {
            self.found += 1;
            if self.found <= SHOWN {
                let columns: Vec<String> = self.queens.iter().map(u32::to_string).collect();
                self.listing += &(columns.join(" ") + "\n");
            }
            return;
        }
        let mut safe = unused & !(rightward | leftward);
        while safe != 0 {
            let column = safe.trailing_zeros();
            let queen = 1 << column;
            safe ^= queen;
            self.queens[row] = column + 1;
            let (rightward, leftward) = ((rightward | queen) << 1, (leftward | queen) >> 1);
            self.place(row + 1, unused ^ queen, rightward, leftward);
        }
    }
}

fn solve(n: usize) -> String {
    let mut search = Search { queens: vec![0; n], found: 0, listing: String::new() };
    search.place(0, (1 << n) - 1, 0, 0);
    format!("{}{}", search.listing, search.found)
}

/// Reads N from the first line that is not blank.
fn read_n(input: impl BufRead) -> Result<usize, String> {
    let mut input = input.take(MAX_BYTES + 1);
    let mut line = String::new();
    loop {
        let read = input.read_line(&mut line);
        let text = line.trim_start_matches('\u{feff}').trim();
        match (read, text.parse()) {
            _ if input.limit() == 0 => return Err(format!("no N line within {MAX_BYTES} bytes")),
            (Err(error), _) => return Err(format!("cannot read the input: {error}")),
            (Ok(0), _) => return Err("the input is empty or blank".to_string()),
            (_, Ok(n @ 6..=13)) => return Ok(n),
            _ if text.is_empty() => {}
            _ => return Err(format!("found \"{:.20}\"", text.escape_debug().to_string())),
        }
    }
}

fn main() -> ExitCode {
    let (code, message) = match read_n(io::stdin().lock()) {
        Err(cause) => (2, format!("{cause}; expected N from 6 to 13")),
        Ok(n) => match writeln!(io::stdout(), "{}", solve(n)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (1, format!("cannot write the answer: {error}")),
        },
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(code)
}
