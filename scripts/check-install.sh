#!/usr/bin/env bash
# Installs the judge from the packaged crate with the README's command, deletes that source, and
# judges our own answers from another folder. Then does the same with `cargo judge`.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cargo package --locked --quiet --no-verify --allow-dirty --target-dir "$scratch"
tar -x -f "$scratch"/package/nqueens-*.crate -C "$scratch"
install=$(grep -m 1 '^cargo install .*nqueens-judge' README.md)
(cd "$scratch"/nqueens-*/ && CARGO_INSTALL_ROOT=$scratch eval "$install")
# A new case must arrive when the judge is installed again.
(cd "$scratch"/nqueens-*/ && echo 5 >cases/added.in && echo 10 >cases/added.out && CARGO_INSTALL_ROOT=$scratch eval "$install")
rm -r "$scratch"/nqueens-*/

cp -r examples "$scratch/answers"
cp src/main.rs "$scratch/answers/9663.rs"
summary="$(find "$scratch/answers" -type f | wc -l) files passed"
(cd "$scratch" && bin/nqueens-judge answers | tee report)
grep -q "of $summary$" "$scratch/report"

"$scratch/bin/nqueens-judge" "$scratch/answers/9663.rs" | grep '^added  *ok'

cd "$root/examples"
cargo judge ../src/main.rs --as baekjoon
