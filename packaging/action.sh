#!/usr/bin/env bash
# The GitHub Action, whose inputs are in action.yml.
set -euo pipefail

version=${INPUT_VERSION:-$(awk -F'"' '/^version = / { print $2; exit }' "$GITHUB_ACTION_PATH/Cargo.toml")}
base=$INPUT_BASE
tools=$RUNNER_TEMP/skillpeek

# Away from the checkout, whose .npmrc a pull request may have changed.
mkdir -p "$tools"
(cd "$tools" && npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error "skillpeek@${version#v}")
PATH=$(cd "$tools/node_modules/.bin" && pwd):$PATH
echo "$tools/node_modules/.bin" >>"$GITHUB_PATH"

# A push that makes a branch has no commit before it.
[[ ! $base =~ ^0+$ ]] || base=

# A pull request is checked out merged into its target, which may have moved on since the event's base.
if [[ -n $base && $base == "$PULL_REQUEST_BASE" && $GITHUB_REF == refs/pull/*/merge ]] &&
  [[ $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
  base=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
fi

if [[ -n $base ]] && ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
  # A depth would cut short a whole history that later steps may need.
  depth=--no-tags
  [[ $(git rev-parse --is-shallow-repository) != true ]] || depth=--depth=1
  if git fetch --quiet "$depth" --end-of-options origin "$base"; then
    base=$(git rev-parse FETCH_HEAD)
  else
    echo "::warning title=Skillpeek::The base could not be fetched, so old findings count too. Check out with fetch-depth: 0."
    base=
  fi
fi

# What is wrong with a skill decides the status once, at the end, after the summary is written.
if [[ -n $base ]]; then
  skillpeek diff --base "$base" --format markdown -- "$INPUT_PATH" >>"$GITHUB_STEP_SUMMARY" || [[ $? == 1 ]]
  skillpeek diff --base "$base" --format github -- "$INPUT_PATH"
else
  skillpeek report -- "$INPUT_PATH" >>"$GITHUB_STEP_SUMMARY"
  skillpeek lint --format github -- "$INPUT_PATH"
fi
