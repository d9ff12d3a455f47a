name: Build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # Fixed, so that a new lint or a change in Cargo cannot fail a commit that passed.
  RUST_VERSION: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A fixed Ubuntu, because the packages need a C library as new as the one they are built with.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - name: Keep line ends as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --component clippy,rustfmt --no-self-update
          rustup default "$RUST_VERSION"
      - name: Run every check, with a real window
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked -- --include-ignored
      - name: Package
        run: scripts/package
      - name: Test sound, and play the packages
        if: runner.os == 'Linux'
        run: |
          cargo clippy --locked --all-targets --features sound -- -D warnings
          cargo test --locked --lib --features sound sound
          scripts/check-installs archive deb
      - uses: actions/upload-artifact@v4
        with:
          name: outmarch-${{ runner.os }}
          path: target/packages/
          if-no-files-found: error
