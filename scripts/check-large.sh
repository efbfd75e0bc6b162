#!/usr/bin/env bash
# Checks the release build on boards too slow for `cargo test`, and runs the GNU parallel recipe of
# docs/cluster.md as it is written there, on a small board.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

expect() {
    echo "$1: $2"
    if [[ $2 != "$3" ]]; then
        echo "expected $3" >&2
        exit 1
    fi
}

for n in 17 18; do
    expect "N = $n" "$(nqueens-count $n)" "$(published $n)"
    expect "N = $n, portable" "$(nqueens-count $n --backend portable)" "$(published $n)"
    expect "N = $n, unique" "$(nqueens-count $n --unique)" "$(published $n unique)"
done

grep -v '^#' "$root/tests/journals/v1/large-pieces.tsv" | while read -r n shard count; do
    expect "N = $n" "$(nqueens-count "$n" --shard "$shard")" "$shard $count"
    expect "N = $n, portable" "$(nqueens-count "$n" --shard "$shard" --backend portable)" "$shard $count"
done

recipe=$(sed -n '/^## GNU parallel/,/^```$/p' "$root/docs/cluster.md" |
    sed -e '1,/^...sh$/d' -e '$ d' -e 's/^n=[0-9]* /n=16 /')
cd "$scratch"
for run in first second; do
    expect "GNU parallel, $run run" "$(sh -ec "$recipe" | tail -n 1)" "$(published 16)"
done
