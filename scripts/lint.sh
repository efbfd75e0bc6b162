#!/usr/bin/env bash
# Runs rustfmt, clippy and rustdoc with warnings denied, on the files that cargo does not see too.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt --check
rustfmt --check --edition 2024 examples/*.rs tests/drivers/*.rs tests/fixtures/*.rs
cargo clippy --locked --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --document-private-items

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
for file in examples/*.rs tests/fixtures/*.rs; do
    driver=tests/drivers/$(basename "$file")
    if [[ -f $driver ]]; then file=$driver; fi
    clippy-driver --edition 2024 -D warnings --emit=metadata --out-dir "$scratch" "$file"
done
c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only tests/drivers/*.cpp
