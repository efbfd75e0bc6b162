//! Tests the programs for boards with blocked squares against a brute-force count.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use libtest_mimic::{Failed, Trial};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::cache;
use nqueens::judge::judges::UNLISTED;

#[derive(Clone, Debug)]
struct Board {
    n: usize,
    /// Row and column; a square may be listed twice.
    holes: Vec<(usize, usize)>,
}

impl Board {
    fn brute_force(&self, queens: &mut Vec<usize>) -> u64 {
        let row = queens.len();
        if row == self.n {
            return 1;
        }
        let mut total = 0;
        for column in 0..self.n {
            let attacks = |(r, &c): (usize, &usize)| c == column || c.abs_diff(column) == row - r;
            if !queens.iter().enumerate().any(attacks) && !self.holes.contains(&(row, column)) {
                queens.push(column);
                total += self.brute_force(queens);
                queens.pop();
            }
        }
        total
    }
}

fn board(n: usize) -> impl Strategy<Value = Board> {
    vec((0..n, 0..n), 0..=n * n / 2).prop_map(move |holes| Board { n, holes })
}

fn cses_input(boards: &[Board]) -> String {
    let mut rows = [*b"........\n"; 8];
    for &(row, column) in &boards[0].holes {
        rows[row][column] = b'*';
    }
    String::from_utf8(rows.concat()).unwrap()
}

fn kattis_input(boards: &[Board]) -> String {
    let mut pairs = Vec::new();
    for board in boards {
        pairs.push((board.n, board.holes.len()));
        pairs.extend(&board.holes);
    }
    pairs.push((0, 0));
    pairs.iter().map(|(a, b)| format!("{a} {b}\n")).collect()
}

fn check(
    source: &str,
    inputs: impl Strategy<Value = Vec<Board>>,
    spell: fn(&[Board]) -> String,
) -> Result<(), Failed> {
    let program = cache::program(Path::new(source), &UNLISTED)?.executable;
    let mut runner = TestRunner::new(Config {
        cases: 32,
        rng_seed: RngSeed::Fixed(1624),
        failure_persistence: None,
        ..Config::default()
    });
    runner.run(&inputs, |boards| {
        let count = |board: &Board| format!("{}\n", board.brute_force(&mut Vec::new()));
        let mut command = Command::new(&program);
        command.timeout(Duration::from_secs(60)).write_stdin(spell(&boards));
        command.assert().code(0).stdout(boards.iter().map(count).collect::<String>());
        Ok(())
    })?;
    Ok(())
}

pub fn trials() -> [Trial; 2] {
    [
        Trial::test("property::cses", || check("examples/cses.rs", vec(board(8), 1), cses_input)),
        Trial::test("property::kattis", || {
            let boards = vec((3..=12usize).prop_flat_map(board), 1..6);
            check("examples/kattis.rs", boards, kattis_input)
        }),
    ]
}
