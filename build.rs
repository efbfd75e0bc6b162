//! `nqueens-judge` has `cases/` built in, and Cargo would not notice a new file there.

use std::env;

fn main() {
    // Only an install needs this. A test build reads `cases/` as it runs, and should not be built again.
    let is_install = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let has_judge = env::var_os("CARGO_FEATURE_JUDGE").is_some();
    let watched = if is_install && has_judge { "cases" } else { "build.rs" };
    println!("cargo::rerun-if-changed={watched}");
}
