name: wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: [crates/gridpath-py/**, .github/workflows/wheels.yml]

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/gridpath-py/Cargo.toml --out wheels
          manylinux: auto
      - run: pip install wheels/*.whl pytest scipy && pytest crates/gridpath-py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path crates/gridpath-py/Cargo.toml --out wheels
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: wheels
