// Calls the answer with the N in its arguments, and writes down what comes back.

// An answer that declares its own `Solution` shadows this one.
#[allow(dead_code)]
mod judge {
    pub struct Solution;
}
#[allow(unused_imports)]
use self::judge::*;

fn main() {
    let n = std::env::args().nth(1).unwrap().parse().unwrap();
    let result = FUNCTION(n);
    std::fs::write("returned", format!("{result:?}")).unwrap();
}
