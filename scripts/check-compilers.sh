#!/usr/bin/env bash
# Builds each pasteable Rust file without warnings and runs its cases, on Rust 1.63 and on the
# current compiler, in every edition that each has.
# Usage: scripts/check-compilers.sh PATH_TO_RUSTC_1.63
set -euo pipefail
old=$(realpath "${1:?give the path of rustc 1.63}")
cd "$(dirname "$0")/.."

if [[ $("$old" --version) != "rustc 1.63."* ]]; then
    echo "$old is not rustc 1.63" >&2
    exit 2
fi

check() {
    local rustc=$1 edition
    for edition in "${@:2}"; do
        echo "$("$rustc" --version), edition $edition"
        NQUEENS_RUSTC=$rustc NQUEENS_RUSTFLAGS="--edition $edition -D warnings" \
            cargo test --locked --quiet --test cases -- --skip harness:: --skip count::
    done
}
check "$old" 2015 2018 2021
check rustc 2015 2018 2021 2024
