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
        # macOS runs on Arm.
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/lint.sh

  languages:
    # The runner has Python, Java, C, C++, .NET, Node and Go.
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: pipx install ruff && pipx install mypy
      - run: GOBIN=~/.cargo/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
      - run: scripts/lint-languages.sh
      - run: cargo test --locked --test cases --test judge -- --include-ignored
      - run: scripts/check-install.sh

  large-boards:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: sudo apt-get update && sudo apt-get install -y parallel
      - run: scripts/check-large.sh
      - run: scripts/check-cluster.sh

  declared-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.89 --profile minimal --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo +1.89 build --locked --all-targets
      - run: cargo +1.89 build --locked --no-default-features

  old-compiler:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.63 --profile minimal --no-self-update
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/check-compilers.sh "$(rustup which --toolchain 1.63 rustc)"
