#!/usr/bin/env bash
# Checks the release build on boards too slow for `cargo test`, and runs the campaign of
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

# step HEADING: the commands under that heading.
step() {
    awk -v heading="## $1" '
        /^## / { is_under = $0 == heading }
        /^```/ { is_code = $0 == "```sh"; next }
        is_under && is_code { sub(/^n=[0-9]+/, "n=18"); print }
    ' "$root/docs/cluster.md"
}
cd "$scratch"
eval "$(step Plan; step Run)"
# As if one shard had been killed, and another had never started.
truncate --size=-30 first/3.journal
rm first/5.journal
expect Watch "$(eval "$(step Watch)" | grep -o 'unfinished.*')" "unfinished: 3; not started: 5"
eval "$(step Re-split)"
expect Recheck "$(eval "$(step Recheck)" | grep -o 'compared [0-9]*')" "compared 30"
expect "Counted twice" "$(nqueens-count status first second | grep -o 'twice *[0-9]*' | tr -s ' ')" "twice 30"
expect Merge "$(eval "$(step Merge)")" "$(published 18)"
