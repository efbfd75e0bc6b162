#!/usr/bin/env bash
# Counts a random sample of a large board's shards on one thread, and scales up their counts and
# times. Fails unless the estimate lies within three standard errors of the published total.
# Usage: scripts/sample.sh N SHARDS SAMPLE_SIZE [SEED]      Needs GNU time.
set -euo pipefail
n=${1:?usage: sample.sh N SHARDS SAMPLE_SIZE [SEED]} shards=${2:?} size=${3:?} seed=${4:-1}
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
total=$(published "$n")

awk -v shards="$shards" -v size="$size" -v seed="$seed" \
    'BEGIN { srand(seed); while (size--) print 1 + int(rand() * shards) }' |
    while read -r shard; do
        answer=$(env time -o "$scratch/used" -f '%e %M' nqueens-count "$n" --threads 1 --shard "$shard/$shards")
        echo "${answer#* } $(<"$scratch/used")"
    done |
    awk -v n="$n" -v shards="$shards" -v total="$total" '
        { sum += $1; squares += $1 * $1; seconds += $2; if ($3 > peak) peak = $3 }
        END {
            mean = sum / NR
            error = shards * sqrt((squares / NR - mean * mean) / (NR - 1))
            off = (shards * mean - total) / error
            printf "N = %d: %.4g +- %.2g, %+.2f standard errors from %.4g; %.3g s in all; peak %d MB\n",
                n, shards * mean, error, off, total, shards * seconds / NR, peak * 1.024 / 1000
            exit off * off > 9
        }'
