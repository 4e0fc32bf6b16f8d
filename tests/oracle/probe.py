#!/usr/bin/env python3
"""Installs our probes in the real harnesses, and records which leave their marker and at what moment.

`cargo test -p skillpeek-checks --test audit` then checks that the audit lists each under that moment. The user is taken to
have said yes to whatever a harness asks once, such as whether to trust the folder.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cases import write_out
from cases.probes import CASES, MARKER, touch
from common import HARNESSES, HERE, HOME, PLUGIN, PROJECT, Launch, Scenario, ToolCall, in_terminal, write
from installing import install
from mock_model import MockModel
from observe import UNSHARE, adapter, execute, move_in, version

RECORDING = HERE.parent / "recordings/probes/probes.json"
MOMENTS = ["session", "load", "unasked"]


@dataclass(frozen=True)
class Trial:
    """A marker belongs to the earliest moment of the trials that leave it."""

    harness: str
    case: str
    moment: str = "session"
    # What the user starts by name.
    skill: str | None = None
    # What the model calls.
    call: ToolCall | None = None
    options: tuple[str, ...] = ()
    in_terminal: bool = False


def writing(name: str) -> ToolCall:
    return "Write", {"file_path": str(PROJECT / name), "content": "a"}


def shell(command: str) -> ToolCall:
    return "Bash", {"command": command}


ALLOWING = ("--allowedTools", "Bash,Write")
DELEGATING = "Agent", {"subagent_type": "helper", "description": "Help", "prompt": "hi", "run_in_background": False}

TRIALS = [
    Trial("claude-code", "plugin", call=shell("probe-tool"), options=ALLOWING),
    Trial("claude-code", "plugin", call=writing("a.txt"), options=ALLOWING),
    Trial("claude-code", "plugin", call=writing("a.text"), options=ALLOWING),
    Trial("claude-code", "plugin", in_terminal=True),
    # Without the skill, the call must be refused.
    Trial("claude-code", "plugin", call=shell(touch("allowed-tool")), options=("--permission-mode", "default")),
    Trial("claude-code", "plugin", "load", "probe:sort"),
    Trial("claude-code", "plugin", "load", "probe:sort", in_terminal=True),
    Trial("claude-code", "plugin", "load", "probe:filed"),
    Trial("claude-code", "plugin", "load", "probe:written"),
    Trial(
        "claude-code",
        "plugin",
        "unasked",
        "probe:trusted",
        shell(touch("allowed-tool")),
        ("--permission-mode", "default"),
    ),
    Trial("claude-code", "marketplace"),
    Trial("claude-code", "project"),
    Trial("claude-code", "project", in_terminal=True),
    Trial("claude-code", "project", "load", call=DELEGATING),
    Trial("claude-code", "project", "unasked", None, shell(touch("allowed-tool")), ("--permission-mode", "default")),
    *(Trial(harness, "plugin") for harness in ["codex", "copilot"]),
    *(Trial(harness, "marketplace") for harness in ["codex", "copilot"]),
    *(Trial(harness, "plain-plugin") for harness in ["codex", "copilot"]),
    *(Trial(harness, "own-manifests") for harness in ["codex", "gemini", "pi"]),
    *(Trial("copilot", case, in_terminal=True) for case in ["own-manifests", "project"]),
    *(Trial(harness, "project") for harness in ["codex", "gemini"]),
    Trial("gemini", "project", "load", "probe"),
    Trial("gemini", "project", "unasked", call=("run_shell_command", {"command": touch("gemini-tool")})),
    Trial("opencode", "project", call=("write", {"filePath": str(PROJECT / "a.txt"), "content": "a"})),
    *(Trial("opencode", "project", "load", name) for name in ["sort", "filed", "written"]),
    Trial("pi", "project", call=("bash", {"command": "true"})),
]


def launch(trial: Trial, url: str, scenario: Scenario) -> Launch:
    # Gemini CLI's own commands, unlike its skills, need no terminal.
    is_typed = trial.in_terminal or trial.harness == "gemini"
    started: Launch = adapter(trial.harness).launch(url, Scenario(scenario.placement) if is_typed else scenario)
    if scenario.placement == "plugin":
        install(trial.harness, scenario, started)
    typed = scenario.typed("/") or "hi"
    started.argv = [typed if word == "hi" and is_typed else word for word in started.argv if word != "--pure"]
    started.argv += trial.options
    if trial.harness == "claude-code":
        trust = {"projects": {str(PROJECT): {"hasTrustDialogAccepted": True}}}
        known = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["none"]}}
        write(HOME / ".claude.json", json.dumps(trust | known))
    elif trial.harness == "codex":
        write(HOME / ".codex/config.toml", f'[projects."{PROJECT}"]\ntrust_level = "trusted"\n')
        started.argv.insert(2, "--dangerously-bypass-hook-trust")
    elif trial.harness == "copilot":
        started.argv.append("--experimental")
    if trial.in_terminal:
        at = started.argv.index("-p")
        del started.argv[at : at + 2]
        return in_terminal(started, typed, ready="/ commands" if trial.harness == "copilot" else "❯", done="● ok")
    return started


def isolated(trial: Trial, folder: Path) -> list[str]:
    scenario = Scenario(CASES[trial.case][0], skill=trial.skill, by="user")
    cwd, model = move_in(trial.harness, folder, None, scenario), MockModel(trial.call)
    # The only address that a probe names is the mock's.
    for path in PLUGIN.glob(".mcp.json"):
        path.write_text(path.read_text().replace("{model}", model.url))
    started = launch(trial, model.url, scenario)
    output = "".join(execute(argv, started.env, cwd) for argv in [*started.before, started.argv, ["sleep", "1"]])
    if not model.requests:
        sys.exit(f"probe: {trial} never reached the model:\n{output}")
    return sorted(str(path).removeprefix(MARKER) for path in PROJECT.glob("marker-*"))


def markers(index: int) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        files = CASES[TRIALS[index].case][1]
        top = write_out(files, Path(scratch)).top
        for path in (path for path, text in files.items() if text.startswith("#!")):
            (top / path).chmod(0o755)
        argv = [*UNSHARE, sys.executable, "-B", __file__, "--isolated", str(index), str(top)]
        return list(json.loads(subprocess.run(argv, stdout=subprocess.PIPE, check=True).stdout))


def record(harness: str) -> dict[str, dict[str, str]]:
    """For each case, the moment of each marker."""
    found: dict[str, dict[str, str]] = {}
    for index, trial in sorted(enumerate(TRIALS), key=lambda it: MOMENTS.index(it[1].moment)):
        if trial.harness == harness:
            left = markers(index)
            print(harness, trial.case, trial.moment, *left, flush=True)
            found[trial.case] = dict.fromkeys(left, trial.moment) | found.get(trial.case, {})
    return {case: dict(sorted(moments.items())) for case, moments in sorted(found.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--harness", action="append", choices=HARNESSES, help="record only this one again")
    parser.add_argument("--isolated", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.isolated:
        return json.dump(isolated(TRIALS[int(args.isolated[0])], Path(args.isolated[1])), sys.stdout)
    cases = {name: {"as": placement, "files": files} for name, (placement, files) in CASES.items()}
    for harness in args.harness or HARNESSES:
        own = {harness: {"version": version(harness), "markers": record(harness)}}
        runs = (json.loads(RECORDING.read_text())["harnesses"] if RECORDING.exists() else {}) | own
        write(RECORDING, json.dumps({"cases": cases, "harnesses": dict(sorted(runs.items()))}, indent=1) + "\n")


if __name__ == "__main__":
    main()
