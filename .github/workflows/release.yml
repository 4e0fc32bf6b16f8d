# A tag such as v0.1.0 makes a draft release, which publish.yml takes on from there. Run by hand, it only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Only for a site that is not this repository's GitHub Pages.
  SITE: ${{ vars.SITE }}

defaults:
  run:
    shell: bash

jobs:
  command-line:
    needs: notices
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The vocabularies and examples must stay byte for byte on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - name: Install a C compiler for musl, which the allocator needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install --requirement packaging/requirements.txt
      - run: python packaging/addresses.py "$GITHUB_REPOSITORY" "$SITE"
      - uses: actions/download-artifact@v8
        with:
          name: notices
      - run: python packaging/pack.py packages --target "$TARGET" --notices NOTICES.txt
      - name: Install the wheel and the npm packages, and try each on an example
        run: |
          python -m pip install --no-index packages/*.whl
          skillpeek report public/examples/payments
          npm install --prefix tried --offline ./packages/*.tgz
          tried/node_modules/.bin/skillpeek report public/examples/payments
      - name: Keep one copy of the npm package that all platforms share
        if: matrix.target != 'x86_64-unknown-linux-musl'
        run: rm packages/skillpeek-[0-9]*.tgz
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: packages/*

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
          package-manager-cache: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/build
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          version=${GITHUB_REF_NAME#v}
          test "$(target/release/skillpeek --version)" = "skillpeek $version"
          # pre-commit and Claude Code take theirs from the checkout.
          grep -F "\"skillpeek==$version\"" pyproject.toml
          grep -F "\"version\": \"$version\"" packaging/claude-code/.claude-plugin/plugin.json
      - run: mv dist skillpeek-site && tar -czf skillpeek-site.tar.gz skillpeek-site
      - uses: actions/upload-artifact@v7
        with:
          name: release-site
          path: skillpeek-site.tar.gz

  notices:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: npm ci
      - name: Gather the licences of the command line's crates
        run: npx tsx --eval 'import { commandLineNotices } from "./scripts/notices.ts"; console.log(commandLineNotices())' > NOTICES.txt
      - uses: actions/upload-artifact@v7
        with:
          name: notices
          path: NOTICES.txt

  draft:
    if: github.ref_type == 'tag'
    needs: [command-line, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: packaging/addresses.py "$GITHUB_REPOSITORY" "$SITE"
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          path: packages
          merge-multiple: true
      - run: cd packages && sha256sum skillpeek-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --verify-tag --notes-file packaging/README.md --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
