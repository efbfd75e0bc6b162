#!/usr/bin/env bash
# Follows the README's lines that take the harness to another problem, and shows that it can pass and fail there.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cd "$scratch"
ln -s "$root" nqueens
# shellcheck disable=SC2016 # The backticks are Markdown's.
eval "$(sed -n '/^cargo new /,/^```/ { /^```/!p; }' "$root/README.md")"
cmp tests/cases.rs "$root/tests/cases.rs"

cat >src/main.rs <<'RUST'
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}
RUST
echo 1 2 >cases/small.in
echo 3 >cases/small.out
printf '100\n200\n' >cases/large.in
echo 300 >cases/large.out
cargo test --quiet | tee report
grep -q '^test result: ok\. 2 passed' report

echo 2 2 >cases/wrong.in
echo 5 >cases/wrong.out
if cargo test --quiet &>report; then
    echo "a wrong pair passed" >&2
    exit 1
fi
grep '^---- .*::wrong ----$' report
grep -q '^test result: FAILED\. 2 passed; 1 failed' report
