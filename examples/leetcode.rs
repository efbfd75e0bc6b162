// LeetCode 52, N-Queens II: https://leetcode.com/problems/n-queens-ii/
//
// Fill the rows in order, and keep three sets of columns as bits: those still unused, and those
// that a diagonal attacks in this row, from either side. A diagonal moves one column per row.

impl Solution {
    pub fn total_n_queens(n: i32) -> i32 {
        count_from((1 << n) - 1, 0, 0)
    }
}

fn count_from(unused: u32, rightward: u32, leftward: u32) -> i32 {
    if unused == 0 {
        return 1;
    }
    let mut total = 0;
    let mut safe = unused & !(rightward | leftward);
    while safe != 0 {
        let queen = 1 << safe.trailing_zeros();
        safe ^= queen;
        total += count_from(unused ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1);
    }
    total
}
