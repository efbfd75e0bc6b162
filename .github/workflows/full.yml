name: Full checks

# ci.yml checks src/main.rs and the cases, so a change to only those does not start these jobs.
on:
  push:
    branches: [main]
    paths:
      - .cargo/**
      - .github/workflows/**
      - Cargo.*
      - README.md
      - build.rs
      - docs/cluster.md
      - docs/judges.md
      - examples/**
      - scripts/**
      - src/**
      - "!src/main.rs"
      - tests/**
      - "!tests/snapshots/rejected/**"
  pull_request:
    paths:
      - .cargo/**
      - .github/workflows/**
      - Cargo.*
      - README.md
      - build.rs
      - docs/cluster.md
      - docs/judges.md
      - examples/**
      - scripts/**
      - src/**
      - "!src/main.rs"
      - tests/**
      - "!tests/snapshots/rejected/**"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  languages:
    # The runner has Python, Java, C, C++, .NET, Node, Go and conda.
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - name: Install a Mac's C++ compiler
        run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          clang-19 libc++-19-dev libc++abi-19-dev libclang-rt-19-dev llvm-19
      - name: Install Python 2, which LeetCode still offers
        run: |
          "$CONDA/bin/conda" create -q -y -p "$RUNNER_TEMP/python2" --override-channels -c conda-forge python=2.7
          echo "NQUEENS_PYTHON2=$RUNNER_TEMP/python2/bin/python2" >>"$GITHUB_ENV"
      - run: pipx install ruff==0.16.9 && pipx install mypy==2.3.0
      - run: GOBIN=~/.cargo/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
      - run: scripts/lint-languages.sh
      - run: cargo test --locked --no-fail-fast --test programs --test judge -- --include-ignored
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

  avx512:
    runs-on: ubuntu-latest
    container: rust:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: >-
          apt-get update && apt-get install -y --no-install-recommends
          bochs bochs-term bochsbios busybox-static cpio genisoimage isolinux syslinux-common vgabios
      - run: scripts/check-avx512.sh

  slurm:
    runs-on: ubuntu-latest
    container:
      image: rust:bookworm
      # The script makes a network namespace.
      options: --cap-add SYS_ADMIN --cap-add NET_ADMIN
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: >-
          apt-get update && apt-get install -y --no-install-recommends
          iproute2 munge slurm-client slurmctld slurmd
      - run: scripts/check-slurm.sh

  declared-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.89 --profile minimal --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo +1.89 build --locked --all-targets
      - run: cargo +1.89 build --locked --no-default-features

  next-problem:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: scripts/check-next-problem.sh

  old-compiler:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.63 --profile minimal --no-self-update
      - run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/check-compilers.sh "$(rustup which --toolchain 1.63 rustc)"
