name: Harnesses

# Fails when the newest release of a harness sends something other than our recordings hold.
on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      harnesses: ${{ steps.list.outputs.harnesses }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: list
        working-directory: tests/oracle
        run: python3 -c 'import common, json; print("harnesses=" + json.dumps(common.HARNESSES))' >> "$GITHUB_OUTPUT"

  record:
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        harness: ${{ fromJSON(needs.list.outputs.harnesses) }}
    env:
      HARNESS: ${{ matrix.harness }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: sudo apt-get update && sudo apt-get install --yes tmux ripgrep
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --locked --release --package skillpeek
      - name: Record the newest release
        run: sudo env "PATH=$PATH" SKILL_ORACLE_HOME=/opt/skill-oracle tests/oracle/record.py --newest --harness "$HARNESS"
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: recording-${{ matrix.harness }}
          path: tests/recordings/**/${{ matrix.harness }}.json
