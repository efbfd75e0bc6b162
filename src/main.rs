//! N-Queens for online judges: reads N from stdin and prints the number of ways to place N queens
//! on an N×N board so that no two attack each other. Submit this file as it is.

use std::io::{self, BufRead, Write};
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::process::ExitCode;

const MAX_N: usize = 16;
/// N's line must end within this many bytes of input, so endless input is refused.
const MAX_BYTES: u64 = 4096;

/// Idea 1: the board is a one-dimensional array. `board[row]` is the column of that row's queen.
/// It is always a permutation, so no two queens share a row or a column.
type Board = [i8; MAX_N];

/// Counts the ways to place `n` queens on an `n`×`n` board. Panics if `n` is over 16.
pub fn solution(n: usize) -> u64 {
    let mut total = 0;
    // A solution's mirror image is one too, so try only the left half of the first row.
    for column in 0..n - n / 2 {
        let mut board: Board = std::array::from_fn(|row| row as i8);
        board.swap(0, column);
        let images = if 2 * column + 1 == n { 1 } else { 2 };
        total += images * search(&mut board, 1, n);
    }
    total
}

/// Idea 2: two queens share a diagonal when |Δrow| = |Δcolumn|.
fn is_attacked(board: &Board, row: i8, column: i8) -> bool {
    // With a fixed width and no early exit, the compiler tests all the rows at once.
    let mut attacked = false;
    for (other_row, other_column) in (0..MAX_N as i8).zip(board) {
        attacked |= (other_row < row) & (row - other_row == (column - other_column).abs());
    }
    attacked
}

/// Idea 3: a depth-first search, which leaves a branch as soon as it fails.
/// The rows before `row` have their queens; `board[row..n]` holds the unused columns.
fn search(board: &mut Board, row: usize, n: usize) -> u64 {
    if row == n {
        return 1;
    }
    let mut total = 0;
    for unused in row..n {
        if !is_attacked(board, row as i8, board[unused]) {
            board.swap(row, unused);
            total += search(board, row + 1, n);
            board.swap(row, unused);
        }
    }
    total
}

/// Reads N from the first line that is not blank, or says why it cannot.
fn read_n(input: impl BufRead) -> Result<usize, String> {
    let mut input = input.take(MAX_BYTES + 1);
    loop {
        let mut line = String::new();
        let read = input.read_line(&mut line);
        let text = line.trim_start_matches('\u{feff}').trim();
        match read {
            _ if input.limit() == 0 => return Err(format!("no N line within {MAX_BYTES} bytes")),
            Err(error) => return Err(format!("cannot read the input: {error}")),
            Ok(0) => return Err("the input is empty or blank".to_string()),
            Ok(_) if text.is_empty() => {}
            Ok(_) => return parse_n(text),
        }
    }
}

fn parse_n(text: &str) -> Result<usize, String> {
    let fault = match text.parse::<i64>() {
        Ok(n) if (1..=MAX_N as i64).contains(&n) => return Ok(n as usize),
        Err(error) if ![PosOverflow, NegOverflow].contains(error.kind()) => "not a whole number",
        _ => "out of range",
    };
    let start: String = text.chars().take(12).collect();
    let more = if start == text { "" } else { "..." };
    Err(format!("{start:?}{more} is {fault}"))
}

fn main() -> ExitCode {
    let (code, message) = match read_n(io::stdin().lock()) {
        Err(cause) => (2, format!("{cause}; expected N from 1 to {MAX_N}")),
        Ok(n) => match writeln!(io::stdout(), "{}", solution(n)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (1, format!("cannot write the answer: {error}")),
        },
    };
    // Unlike `eprintln!`, this does not panic when stderr is broken too.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(code)
}
