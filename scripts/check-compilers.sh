#!/usr/bin/env bash
# Builds each pasteable Rust file without warnings and runs its cases, on Rust 1.63 and on the
# current compiler, in each edition from 2021 on.
# Usage: scripts/check-compilers.sh PATH_TO_RUSTC_1.63
set -euo pipefail
old=$(realpath "${1:?give the path of rustc 1.63}")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

if [[ $("$old" --version) != "rustc 1.63."* ]]; then
    echo "$old is not rustc 1.63" >&2
    exit 2
fi

check() {
    local rustc=$1 edition
    for edition in "${@:2}"; do
        echo "$("$rustc" --version), edition $edition"
        "$rustc" -O --edition "$edition" -D warnings src/main.rs --out-dir "$scratch"
        NQUEENS_BIN=$scratch/main cargo test --locked --quiet --test cases
        NQUEENS_RUSTC=$rustc NQUEENS_RUSTFLAGS="--edition $edition -D warnings" \
            cargo test --locked --quiet --test programs -- --skip harness:: --skip count::
    done
}
check "$old" 2021
check rustc 2021 2024
