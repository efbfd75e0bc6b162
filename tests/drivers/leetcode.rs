//! Plays LeetCode: declares `Solution`, and calls the submission with the N on stdin.

use std::io::{self, Read};

struct Solution;

include!("../../examples/leetcode.rs");

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.trim_start_matches('\u{feff}').split_whitespace();
    let n = words.next().unwrap().parse().unwrap();
    println!("{}", Solution::total_n_queens(n));
}
