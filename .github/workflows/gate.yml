name: gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  counters:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: cargo test --locked --workspace
      - run: cargo build --locked --release --bin gridpath
      - run: target/release/gridpath gate --baseline reports/baseline.json --summary "$GITHUB_STEP_SUMMARY" --out gate
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: gate
          path: gate

  time:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      # Both builds are made in the same folder, so that only the change differs between them.
      - name: Build the base and the pull request
        run: |
          git checkout --quiet HEAD^1
          cargo build --locked --release --bin gridpath
          cp target/release/gridpath "$RUNNER_TEMP/base"
          git checkout --quiet "$GITHUB_SHA"
          cargo build --locked --release --bin gridpath
      - name: Time them in turns
        run: |
          status=0
          target/release/gridpath gate --against "$RUNNER_TEMP/base" --summary "$GITHUB_STEP_SUMMARY" || status=$?
          if [ "$status" -eq 4 ]; then
            echo "::warning::The runner was too noisy to tell whether this change is slower."
            status=0
          fi
          exit "$status"
