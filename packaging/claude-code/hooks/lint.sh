#!/usr/bin/env bash
# Claude Code gives the event on standard input. Nothing is downloaded here.

if command -v skillpeek >/dev/null; then
  # Status 2 would tell the model that its edit was at fault. With 1, the user sees what stopped the check.
  skillpeek hook || exit 1
elif grep -Eq '"file_path": *"[^"]*SKILL\.md"'; then
  echo '{"systemMessage": "The skill was not checked, since skillpeek is not on PATH. Install it with: npm install --global skillpeek"}'
fi
