#!/usr/bin/env python3
"""Installs our plugin in the real Claude Code, from this repository as a marketplace, and has the stand-in model write
files. It fails unless the skill is listed, and the hook's findings reach the model for a faulty skill and nothing else."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import HERE, HOME, INSTALL, PROJECT, Scenario, strings
from mock_model import MockModel
from observe import UNSHARE, adapter, execute, move_in

TOP = HERE.parent.parent
SOUND = "---\nname: tides\ndescription: Reads tide tables. Use when asked about tides.\n---\n# Steps\n"
# A file, what is written to it, and the rule that the model should then hear of.
WRITES = [
    ("skills/tides/SKILL.md", SOUND.replace("Use when", "Use when:"), "error[invalid-yaml]"),
    ("skills/tides/SKILL.md", SOUND, None),
    ("src/main.rs", "fn main() {}\n", None),
]


def session(marketplace: Path, home: Path, path: str, content: str, rule: str | None) -> None:
    harness, scenario = adapter("claude-code"), Scenario(placement="plugin")
    cwd = move_in("claude-code", marketplace, home, scenario)
    model = MockModel(("Write", {"file_path": str(PROJECT / path), "content": content}))
    launch = harness.launch(model.url, scenario)
    env = launch.env | {"PATH": f"{HOME}/bin:{INSTALL}/node_modules/.bin:{INSTALL}/node/bin:/usr/bin:/bin"}
    output = "".join(execute(argv, env, cwd) for argv in [*launch.before, [*launch.argv, "Write"]])
    if not (PROJECT / path).exists() or "skillpeek:checking-skills" not in harness.catalog(model.requests):
        sys.exit(f"The file was not written, or the plugin's skill is not listed:\n{output}")
    heard = "\n".join(text for text in strings(model.requests[-1]["messages"]) if "PostToolUse" in text)
    print(f"After writing {path}, the model heard: {heard or 'nothing'}", flush=True)
    if (rule not in heard) if rule else heard:
        sys.exit(f"It should have heard of {rule or 'nothing'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skillpeek", type=Path, help="the command line")
    parser.add_argument("--isolated", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.isolated is None:
        for number in range(len(WRITES)):
            argv = [*UNSHARE, sys.executable, "-B", __file__, str(args.skillpeek), f"--isolated={number}"]
            subprocess.run(argv, check=True)
        return
    with tempfile.TemporaryDirectory() as work:
        marketplace, home = Path(work, "marketplace"), Path(work, "home")
        for folder in ".claude-plugin", "packaging/claude-code":
            shutil.copytree(TOP / folder, marketplace / folder)
        (home / "bin").mkdir(parents=True)
        shutil.copy(args.skillpeek, home / "bin/skillpeek")
        session(marketplace, home, *WRITES[args.isolated])


if __name__ == "__main__":
    main()
