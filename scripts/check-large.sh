#!/usr/bin/env bash
# Checks optimised builds on boards too slow for `cargo test`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

cargo test --locked --quiet --manifest-path "$root/Cargo.toml" --profile thorough --lib --test counter -- --include-ignored
for name in count:: property::; do
    cargo test --locked --quiet --manifest-path "$root/Cargo.toml" --profile thorough --test programs -- --include-ignored $name
done

backends=()
for backend in avx512 avx2 neon portable; do
    if nqueens-count 1 --backend $backend &>/dev/null; then backends+=("$backend"); fi
done

for n in 17 18; do
    expect "N = $n" "$(nqueens-count $n)" "$(published $n)"
    expect "N = $n, portable" "$(nqueens-count $n --backend portable)" "$(published $n)"
    expect "N = $n, unique" "$(nqueens-count $n --unique)" "$(published $n unique)"
done

grep -v '^#' "$root/tests/large-pieces.tsv" | while read -r n shard count; do
    for backend in "${backends[@]}" plain; do
        expect "N = $n, $backend" "$(nqueens-count "$n" --shard "$shard" --backend "$backend")" "$shard $count"
    done
done
