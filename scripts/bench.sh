#!/usr/bin/env bash
# Times `nqueens-count N` on one thread beside any other commands, and checks every answer.
# Usage: [ROUNDS=5] scripts/bench.sh N [COMMAND...]
# Each COMMAND is a shell line that prints the count somewhere in its output; {n} stands for N.
set -euo pipefail
n=${1:?usage: bench.sh N [COMMAND...]}
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
total=$(published "$n")
commands=("nqueens-count $n --threads 1" "${@:2}")

# The commands take turns, so that a slow spell of the machine falls on all of them.
for ((round = 0; round < ${ROUNDS:-5}; round++)); do
    for i in "${!commands[@]}"; do
        hyperfine --runs 1 --style none --output "$scratch/output" --command-name "$i" \
            --export-csv "$scratch/run.csv" "${commands[i]//'{n}'/$n}"
        if ! grep -qw "$total" "$scratch/output"; then
            echo "${commands[i]}: did not print $total" >&2
            exit 1
        fi
        awk -F, 'NR == 2 { printf "%.6f\n", $2 }' "$scratch/run.csv" >>"$scratch/times.$i"
    done
done

median() {
    sort -n "$scratch/times.$1" | awk '{ t[NR] = $1 } END { print (t[int((NR + 1) / 2)] + t[int(NR / 2) + 1]) / 2 }'
}
printf '%10s %8s  %s\n' "median, s" ratio "N = $n"
for i in "${!commands[@]}"; do
    awk -v t="$(median "$i")" -v ours="$(median 0)" 'BEGIN { printf "%10.4f %8.2f  ", t, t / ours }'
    echo "${commands[i]}"
done
