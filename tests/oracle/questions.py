#!/usr/bin/env python3
"""Asks the real Claude Code each question in tests/recordings/questions.json again, and rewrites the answers.

To add a question, add a row with any answer. Its command RUNS, so keep it harmless.
"""

import json
import tempfile
from pathlib import Path

from common import Json, Scenario, write
from observe import run_apart

RECORDING = Path(__file__).parent.parent / "recordings/questions.json"
MARKER = "Marker of the probe."


def call(name: str, fields: str, body: str, beside: dict[str, str]) -> Json:
    """A session in which the user calls the project's skill `name`."""
    files = beside | {f".claude/skills/{name}/SKILL.md": f"---\ndescription: A probe.\n{fields}\n---\n{body}\n"}
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files.items():
            write(Path(folder, path), text)
        return run_apart("claude-code", Path(folder), None, Scenario(placement="project", skill=name, by="user"))


def command(row: Json) -> Json:
    run = call(
        "probe", f"allowed-tools: {json.dumps(row['allowed'])}", f"```!\n{row['command']}\n```", {"a.txt": "a\n"}
    )
    return row | {"refused": "permission check failed" in run["output"]}


def name(row: Json) -> Json:
    return row | {"replaces": MARKER in json.dumps(call(row["name"], "", MARKER, {})["requests"])}


def tool(row: Json) -> Json:
    subagent = f"---\nname: clerk\ndescription: A probe.\ntools: {row['tool']}\n---\n{MARKER}\n"
    run = call("probe", "context: fork\nagent: clerk", "Go.", {".claude/agents/clerk.md": subagent})
    return row | {"known": "unrecognized [" not in run["output"]}


def main() -> None:
    recording = json.loads(RECORDING.read_text())
    sections = []
    for key, ask in {"commands": command, "names": name, "tools": tool}.items():
        rows = ",\n".join(f"    {json.dumps(ask(row))}" for row in recording[key])
        sections.append(f'  "{key}": [\n{rows}\n  ]')
    RECORDING.write_text("{\n" + ",\n".join(sections) + "\n}\n")


if __name__ == "__main__":
    main()
