//! `list`: prints the solutions themselves.

use std::io::{self, ErrorKind, Write};

use nqueens::Solution;

use crate::args::ListArgs;
use crate::failure::Failure;

pub fn list(args: &ListArgs) -> Result<(), Failure> {
    let numbers = 0..args.limit.unwrap_or(u64::MAX);
    let mut stdout = io::stdout().lock();
    // Each solution is written at once, since on a large board the next may take long to find.
    let written = numbers.zip(nqueens::solutions(args.n)?).try_for_each(|(number, solution)| {
        let text = match (args.boards, number) {
            (false, _) => columns(&solution),
            (true, 0) => board(&solution),
            (true, _) => format!("\n{}", board(&solution)),
        };
        stdout.write_all(text.as_bytes())
    });
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::unwritten(&error)),
        _ => Ok(()),
    }
}

fn columns(solution: &Solution) -> String {
    let from_one = solution.columns().iter().map(|column| (column + 1).to_string());
    from_one.collect::<Vec<_>>().join(" ") + "\n"
}

fn board(solution: &Solution) -> String {
    let row = |&column: &u8| {
        let mut squares = vec!["."; solution.columns().len()];
        squares[usize::from(column)] = "Q";
        squares.join(" ") + "\n"
    };
    solution.columns().iter().map(row).collect()
}
