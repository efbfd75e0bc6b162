// LeetCode 51, N-Queens: https://leetcode.com/problems/n-queens/
//
// The board is one array, with the row as index and the column as value. Fill the rows in order,
// step back when one has no safe square, and draw the board each time that it is full.

impl Solution {
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> {
        let mut boards = Vec::new();
        search(n as usize, &mut Vec::new(), &mut boards);
        boards
    }
}

fn search(n: usize, queens: &mut Vec<usize>, boards: &mut Vec<Vec<String>>) {
    if queens.len() == n {
        let draw = |&column: &usize| ".".repeat(column) + "Q" + &".".repeat(n - 1 - column);
        boards.push(queens.iter().map(draw).collect());
        return;
    }
    for column in 0..n {
        if !is_attacked(queens, column) {
            queens.push(column);
            search(n, queens, boards);
            queens.pop();
        }
    }
}

/// Whether a queen attacks this column of the next row. Two queens share a diagonal when their rows
/// and their columns differ by the same amount.
fn is_attacked(queens: &[usize], column: usize) -> bool {
    let mut above = queens.iter().rev().zip(1..);
    above.any(|(&other, rows_apart)| other == column || other.abs_diff(column) == rows_apart)
}
