name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast
      - name: Run the slow cases
        if: runner.os == 'Linux'
        run: cargo test --locked --test cases -- --ignored

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # A fixed version, because each new one brings new warnings.
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 1.63 --profile minimal --component clippy,rustfmt --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/lint.sh
      - name: Build the program with an old compiler, as a judge may
        run: rustc +1.63 --edition 2021 -D warnings src/main.rs --out-dir target
