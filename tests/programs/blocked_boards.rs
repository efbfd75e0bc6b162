//! Tests the programs for boards with blocked squares against a brute-force count.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use fastrand::Rng;
use libtest_mimic::{Failed, Trial};

use crate::support::cache;
use nqueens::judge::problems::UNLISTED;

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

fn board(n: usize, random: &mut Rng) -> Board {
    let holes = 0..random.usize(..=n * n / 2);
    Board { n, holes: holes.map(|_| (random.usize(..n), random.usize(..n))).collect() }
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
    draw: fn(&mut Rng) -> Vec<Board>,
    spell: fn(&[Board]) -> String,
) -> Result<(), Failed> {
    let program = cache::program(Path::new(source), &UNLISTED)?.executable;
    let mut random = Rng::with_seed(1624);
    for _ in 0..32 {
        let boards = draw(&mut random);
        let count = |board: &Board| format!("{}\n", board.brute_force(&mut Vec::new()));
        let mut command = Command::new(&program);
        command.timeout(Duration::from_secs(60)).write_stdin(spell(&boards));
        command.assert().code(0).stdout(boards.iter().map(count).collect::<String>());
    }
    Ok(())
}

pub fn trials() -> [Trial; 2] {
    const LARGEST: usize = if cfg!(debug_assertions) { 8 } else { 12 };
    let one = |random: &mut Rng| vec![board(8, random)];
    let several = |random: &mut Rng| {
        (0..random.usize(1..6)).map(|_| board(random.usize(3..=LARGEST), random)).collect()
    };
    [
        Trial::test("property::cses", move || check("examples/cses.rs", one, cses_input)),
        Trial::test("property::kattis", move || check("examples/kattis.rs", several, kattis_input)),
    ]
}
