#!/usr/bin/env bash
# Lints the answers and drivers that are not in Rust, with warnings denied.
# Needs ruff, mypy, javac, c++, dotnet and npm.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Each driver beside our answer, filled in as for Programmers.
for file in tests/harness/drivers/*; do
    sed -e 's/FUNCTION(Integer/new Solution().solution(Integer/' \
        -e 's/FUNCTION/solution/; s/IMPLIED//' "$file" >"$scratch/${file##*/}"
done
for extension in py cpp cs js; do
    cp "examples/programmers.$extension" "$scratch/answer.$extension"
done
cp examples/programmers.java "$scratch/Solution.java"
cd "$scratch"

ruff check --quiet --line-length 100 --select B,BLE,E,F,I,RUF,S102,UP ./*.py
ruff format --quiet --check ./*.py
# The judge fixes the signature of `solution`, which has no types.
mypy --strict --allow-untyped-defs answer.py
mypy --strict driver.py

javac -Xlint:all -Werror ./*.java
c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only driver.cpp

# The judge fixes that `solution` is an instance method (CA1822) outside any namespace (CA1050).
DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 dotnet build --disable-build-servers --verbosity quiet \
    -warnaserror -p:AnalysisMode=Recommended -p:NoWarn='"CA1050;CA1822"'

npm install --silent --no-audit --no-fund --prefix . eslint@9 @eslint/js@9
cat >eslint.config.mjs <<'END'
import js from "@eslint/js";

const calledByTheJudge = { varsIgnorePattern: "^solution$" };
export default [js.configs.recommended, { rules: { "no-unused-vars": ["error", calledByTheJudge] } }];
END
npx eslint --max-warnings 0 answer.js driver.mjs
