#!/usr/bin/env bash
# Runs rustfmt, clippy and rustdoc with warnings denied, on the files that cargo does not see too.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt --check
rustfmt --check --edition 2024 examples/*.rs tests/harness/{drivers/driver,self_test/misbehave}.rs
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --no-default-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --document-private-items

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
sed 's/FUNCTION/Solution::total_n_queens/' examples/leetcode.rs tests/harness/drivers/driver.rs \
    >"$scratch/leetcode.rs"
for file in examples/*.rs tests/harness/self_test/misbehave.rs; do
    if [[ $file == */leetcode.rs ]]; then file=$scratch/leetcode.rs; fi
    clippy-driver --edition 2024 -D warnings --emit=metadata --out-dir "$scratch" "$file"
done
