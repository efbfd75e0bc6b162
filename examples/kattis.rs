//! Kattis, Holey N-Queens (Batman): <https://open.kattis.com/problems/holeynqueensbatman>
//!
//! A hole stops no attack, so a holey board's solutions are those of the whole board that miss
//! every hole. Find each size's solutions once; each board then only filters them.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

const MAX_N: usize = 12;
/// Twice the largest legal input, so only endless input meets it.
const MAX_BYTES: u64 = 2_000_000;

/// A set of squares: for each row, its columns as bits.
type Squares = [u16; MAX_N];
type Input = io::Take<io::StdinLock<'static>>;

/// Lists the ways to fill the rows from `row` on. `rightward` and `leftward` are the columns that
/// diagonals attack in that row.
fn search(queens: &mut Squares, row: usize, masks: [u16; 3], found: &mut Vec<Squares>) {
    let [unused, rightward, leftward] = masks;
    if unused == 0 {
        found.push(*queens);
    }
    let mut safe = unused & !(rightward | leftward);
    while safe != 0 {
        let queen = 1 << safe.trailing_zeros();
        safe ^= queen;
        queens[row] = queen;
        let masks = [unused ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1];
        search(queens, row + 1, masks, found);
    }
}

fn solutions(n: usize) -> Vec<Squares> {
    let mut found = Vec::new();
    search(&mut [0; MAX_N], 0, [(1 << n) - 1, 0, 0], &mut found);
    found
}

fn are_disjoint(queens: &Squares, holes: &Squares) -> bool {
    let shared = queens.iter().zip(holes).map(|(a, b)| a & b);
    shared.fold(0, |any, row| any | row) == 0
}

/// Reads the next line that is not blank as two numbers, or `None` at the end of the input.
fn read_pair(input: &mut Input) -> Result<Option<(usize, usize)>, String> {
    let mut line = String::new();
    loop {
        line.clear();
        match input.read_line(&mut line) {
            _ if input.limit() == 0 => return Err(format!("no end within {MAX_BYTES} bytes")),
            Err(error) => return Err(format!("cannot read the input: {error}")),
            Ok(0) => return Ok(None),
            Ok(_) => {}
        }
        let text = line.trim_start_matches('\u{feff}').trim();
        let mut numbers = text.split_whitespace().map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (None, ..) => {}
            (Some(Ok(first)), Some(Ok(second)), None) => return Ok(Some((first, second))),
            _ => {
                let shown = text.escape_debug().to_string();
                return Err(format!("found \"{shown:.20}\"; expected two numbers from 0 up"));
            }
        }
    }
}

/// Reads a board's size and holes, or `None` after the last board, where `0 0` may be left out.
fn read_board(input: &mut Input, number: usize) -> Result<Option<(usize, Squares)>, String> {
    let (n, hole_count) = match read_pair(input)? {
        None if number == 1 => return Err("the input is empty or blank".to_string()),
        None | Some((0, 0)) => return Ok(None),
        Some((n @ 3..=MAX_N, hole_count)) => (n, hole_count),
        Some((n, _)) => return Err(format!("size {n}; expected 3 to {MAX_N}")),
    };
    let mut holes = [0; MAX_N];
    for read in 0..hole_count {
        match read_pair(input)? {
            Some((row, column)) if row < n && column < n => holes[row] |= 1 << column,
            Some(hole) => return Err(format!("hole {hole:?} is off a board of size {n}")),
            None => {
                return Err(format!("the input stops after {read} of {hole_count} holes"));
            }
        }
    }
    Ok(Some((n, holes)))
}

fn solve(input: &mut Input) -> Result<String, String> {
    let mut by_size = HashMap::new();
    let mut output = String::new();
    for number in 1.. {
        let board = read_board(input, number).map_err(|cause| format!("board {number}: {cause}"));
        let (n, holes) = match board? {
            Some(board) => board,
            None => break,
        };
        let all = by_size.entry(n).or_insert_with(|| solutions(n));
        let fitting = all.iter().filter(|queens| are_disjoint(queens, &holes));
        output += &format!("{}\n", fitting.count());
    }
    Ok(output)
}

fn main() -> ExitCode {
    let (code, message) = match solve(&mut io::stdin().lock().take(MAX_BYTES + 1)) {
        Err(cause) => (2, cause),
        Ok(output) => match io::stdout().write_all(output.as_bytes()) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => (1, format!("cannot write the answer: {error}")),
        },
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(code)
}
