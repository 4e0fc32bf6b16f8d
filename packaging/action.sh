#!/usr/bin/env bash
# The GitHub Action, whose inputs are in action.yml.
set -euo pipefail

version=${INPUT_VERSION:-$(awk -F'"' '/^version = / { print $2; exit }' "$GITHUB_ACTION_PATH/Cargo.toml")}
base=$INPUT_BASE
path=${INPUT_PATH:-.}
tools=$RUNNER_TEMP/skillpeek

# Away from the checkout, whose .npmrc a pull request may have changed.
mkdir -p "$tools"
(cd "$tools" && npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error "skillpeek@${version#v}")
PATH=$(cd "$tools/node_modules/.bin" && pwd):$PATH
echo "$tools/node_modules/.bin" >>"$GITHUB_PATH"

# The checkout may lie below the workspace, and annotations name files from its top.
if ! git rev-parse 2>/dev/null && top=$(git -C "$path" rev-parse --show-toplevel 2>/dev/null); then
  path=$(git -C "$path" rev-parse --show-prefix)
  path=${path:-.}
  cd "$top"
fi

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }
# If it fails, the base is still tried by itself.
deepen() { ! is_shallow || git fetch --quiet --no-tags "$1" origin "$(git rev-parse HEAD)" || true; }

# A push that makes a branch has no commit before it.
if [[ $base =~ ^0+$ ]]; then
  base=
  [[ $GITHUB_REF != refs/heads/* || $GITHUB_REF == "refs/heads/$DEFAULT_BRANCH" ]] || base=$DEFAULT_BRANCH
fi

if [[ -n $base ]]; then
  if [[ $base == "$PULL_REQUEST_BASE" && $GITHUB_REF == refs/pull/*/merge && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
    # A pull request is checked out merged into its target, which may have moved on since the event's base.
    base=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
    deepen --deepen=1
  elif [[ $base == "$PULL_REQUEST_BASE" || ! $base =~ ^[0-9a-f]{40,}$ ]]; then
    # Only the history shows where this branch left another. What that one has mended since would count as broken here.
    deepen --unshallow
  fi
fi

if [[ -n $base ]] && ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
  # A depth would cut short a whole history that later steps may need.
  depth=--no-tags
  ! is_shallow || depth=--depth=1
  if git fetch --quiet "$depth" --end-of-options origin "${base#origin/}"; then
    base=$(git rev-parse FETCH_HEAD)
  else
    echo "::warning title=Skillpeek::The base could not be fetched, so old findings count too. Check its name, or check out with fetch-depth: 0."
    base=
  fi
fi

# The second command decides the status, after the summary is written.
if [[ -n $base ]]; then
  skillpeek diff --base "$base" --format markdown -- "$path" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
  skillpeek diff --base "$base" --format github -- "$path"
else
  skillpeek report -- "$path" >>"$GITHUB_STEP_SUMMARY"
  skillpeek lint --format github -- "$path"
fi
