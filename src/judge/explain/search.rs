//! Counts boards under the true rules, and under the rules of a program that forgets some.

use std::collections::HashMap;
use std::ops::Range;

/// The largest board that is searched. A larger one would keep the user waiting.
pub const MAX_N: usize = 12;

/// An empty board.
#[derive(Clone, PartialEq)]
pub struct Board {
    pub n: usize,
    /// The rows and columns of the squares that take no queen.
    pub blocked: Vec<(usize, usize)>,
}

/// Against which earlier queens a program tests one kind of line.
#[derive(Clone, Copy)]
pub enum Tested {
    Never,
    RowBefore,
    Always,
}

/// For columns, for diagonals that run down to the right, and for those that run down to the left.
pub type Rules = [Tested; 3];

pub const TRUE_RULES: Rules = [Tested::Always; 3];

impl Board {
    /// How many ways `rules` allow, with the first row's queen in one of `first_columns`.
    pub fn count(&self, rules: Rules, first_columns: Range<usize>) -> u64 {
        // Partial boards that forbid the same squares are counted together, so even N! is quick.
        let mut ways = HashMap::from([([0_u32; 3], 1)]);
        for row in 0..self.n {
            let mut columns: Vec<_> =
                if row == 0 { first_columns.clone() } else { 0..self.n }.collect();
            columns.retain(|&column| !self.blocked.contains(&(row, column)));
            let mut longer = HashMap::new();
            for (forbidden, count) in ways {
                let free = !(forbidden[0] | forbidden[1] | forbidden[2]);
                for queen in
                    columns.iter().map(|column| 1 << column).filter(|queen| queen & free != 0)
                {
                    let [down, right, left] = [0, 1, 2].map(|line| match rules[line] {
                        Tested::Never => 0,
                        Tested::RowBefore => queen,
                        Tested::Always => forbidden[line] | queen,
                    });
                    *longer.entry([down, (right << 1) % (1 << self.n), left >> 1]).or_default() +=
                        count;
                }
            }
            ways = longer;
        }
        ways.into_values().sum()
    }
}

/// How many solutions are distinct up to rotation and reflection.
pub fn count_distinct(n: usize) -> u64 {
    fn complete(n: usize, queens: &mut Vec<usize>) -> u64 {
        let row = queens.len();
        if row == n {
            return is_least_image(queens).into();
        }
        let mut count = 0;
        for column in 0..n {
            if queens.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r)
            {
                queens.push(column);
                count += complete(n, queens);
                queens.pop();
            }
        }
        count
    }
    complete(n, &mut Vec::new())
}

fn is_least_image(queens: &[usize]) -> bool {
    let mut image = queens.to_vec();
    // Transposing and flipping in turn passes through all eight images.
    (0..8).all(|step| {
        if step % 2 == 0 {
            image.clone().into_iter().enumerate().for_each(|(row, column)| image[column] = row);
        } else {
            image.reverse();
        }
        queens <= &image[..]
    })
}
