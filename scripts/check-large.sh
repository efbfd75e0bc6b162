#!/usr/bin/env bash
# Checks the release build on boards too slow for `cargo test`, and runs the campaign and the repair of
# docs/cluster.md as they are written there, on a small board.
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

cargo test --locked --quiet --manifest-path "$root/Cargo.toml" --lib -- --ignored the_largest_boards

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
expect Publish "$(eval "$(step Publish)" | grep -o 'confirmed *[0-9]*' | tr -s ' ')" "confirmed 3"

# miscount JOURNAL: adds 8 to its last record, under a valid checksum.
miscount() {
    local piece count time checksum
    read -r piece count time _ < <(tail -n 1 "$1")
    local record="$piece $((count + 8)) $time"
    # gzip ends with the CRC-32 of its input.
    checksum=$({ head -n 2 "$1" | sed 's/ [^ ]*$//' | tr -d '\n' && printf %s "$record"; } |
        gzip | tail -c 8 | od -An -N 4 -t x4 | tr -d ' ')
    sed -i "\$c$record $checksum" "$1"
}
mkdir repair
cd repair
eval "$(step Plan; step Run)" >/dev/null
miscount first/2.journal
eval "$(step Re-split)" >/dev/null
expect Miscounted "$(eval "$(step Merge)")" $(($(published 18) + 8))
# A sample of all the pieces cannot miss it.
if eval "$(step Recheck | sed 's/--sample 30/--sample 999/')"; then exit 1; fi
if message=$(eval "$(step Merge)" 2>&1); then exit 1; fi
expect "Files named" "$(grep -c '^  .* has ' <<<"$message")" 3
third_count=$(eval "$(grep -o 'nqueens-count .* plain' <<<"$message")")
# shellcheck disable=SC2034 # The documented commands use it.
bad_run=$(grep -F "$third_count" <<<"$message" | grep -o '[^ ]*$')
expect Repair "$(eval "$(step Repair)" | tail -n 1)" "$(published 18)"
