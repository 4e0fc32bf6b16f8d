#!/usr/bin/env python3
"""Compares Skillpeek's predictions with the real harnesses, on far more than the recordings hold, and prints the counts.

With no folder it sweeps our own cases, the random ones drawn from --seed. Exits 1 on any difference. A harness's answers
are kept beside its installation, so a second run costs only Skillpeek's side.
"""

import argparse
import difflib
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import setups
from cases import Files, Folders, Run, activation, corners, frontmatter, libraries, projects, quirks, write_out
from cases.setups import known
from common import HARNESSES, Json, Scenario
from installing import installers
from observe import add_setup_options, observe

# Few enough skills for every description to fit the budget, and the window to fit them in.
BATCHES = {"claude-code": 1000, "codex": 50, "copilot": 13}
WIDE = {"claude-code": 100_000_000, "codex": 872_000}


def predict(skillpeek: str, harness: str, folders: Folders, scenario: Scenario) -> Json:
    argv = ["activate" if scenario.skill else "catalog", str(folders.top), "--harness", harness, "--format", "json"]
    argv += scenario.options(folders.home)
    result: Json = json.loads(subprocess.run([skillpeek, *argv], capture_output=True, check=True).stdout)
    return result


def changes(predicted: list[str], observed: list[str]) -> list[str]:
    lines = difflib.unified_diff(predicted, observed, n=0, lineterm="")
    return [
        f"{'predicted' if line[0] == '-' else 'observed '} {line[1:]!r}" for line in list(lines)[2:] if line[0] != "@"
    ]


def catalog_differences(predicted: Json, observed: Json) -> tuple[int, list[str]]:
    """An entry that chance decides is compared by its name alone, and a plugin's only by the plugin."""
    sent = {entry["name"] for entry in observed["entries"]}
    expected = [entry for entry in predicted["entries"] if entry["name"] in sent or not entry["may_be_absent"]]
    predicted = predicted | {"entries": expected}

    def short(name: str) -> str:
        return re.sub(":.*", ":", name)

    sure = {entry["name"] for entry in predicted["entries"] if not entry.get("varies")}
    racy = {short(entry["name"]) for entry in predicted["entries"] if entry.get("varies")}

    def listed(result: Json) -> list[str]:
        placed: list[str] = []
        loose: list[str] = []
        for entry in (entry for entry in result["entries"] if "bundled" not in entry):
            name = short(entry["name"])
            if entry["name"] in sure or name not in racy:
                placed.append(entry["text"])
            else:
                (loose if ":" in name else placed).append(name)
        return placed + sorted(loose)

    ours, theirs = listed(predicted), listed(observed)
    subagents = predicted.get("subagents", [])
    racy_heads = [f"- {subagent['name']}: " for subagent in subagents if subagent["varies"]]

    def compared(text: str) -> str:
        return next((head for head in racy_heads if text.startswith(head)), text)

    ours += [compared(subagent["text"]) for subagent in subagents]
    theirs += map(compared, observed.get("own_subagents", []))
    return len(theirs), changes(ours, theirs)


def activation_differences(parts: list[Json], sent: str) -> list[str]:
    """Text must match exactly, and prose by its length. What varies may be at most half of the whole."""
    pattern, known = b"", 0
    for part in parts:
        text = part.get("text", "").encode()
        if part.get("varies"):
            pattern += b".*?"
        else:
            pattern += b".{%d}" % part["fixed_bytes"] if "fixed_bytes" in part else re.escape(text)
            known += part.get("fixed_bytes", len(text))
    if re.fullmatch(pattern, sent.encode(errors="replace"), re.DOTALL) and 2 * known >= len(
        sent.encode(errors="replace")
    ):
        return []
    ours = "".join(part.get("text", "⟦prose⟧") for part in parts)
    return changes(ours.split("\n"), sent.split("\n")) or ["too much varies"]


def compare(skillpeek: str, run: Run) -> tuple[int, list[str]]:
    """How many things were compared, and the differences."""
    with tempfile.TemporaryDirectory() as scratch:
        folders = run.files if isinstance(run.files, Folders) else write_out(run.files, Path(scratch))
        observed = observe(run.harness, folders.top, folders.home, run.scenario, remember=True)
        try:
            predicted = predict(skillpeek, run.harness, folders, run.scenario)
        except subprocess.CalledProcessError as error:
            return 0, [f"skillpeek exited {error.returncode}: {error.stderr.decode().strip()}"]
    if run.scenario.skill and not observed["started"]:
        return 1, [] if predicted["refused"] else [f"nothing was sent: {observed['output']}"]
    if run.scenario.skill:
        return 1, activation_differences(predicted["parts"], observed["activation"])
    return catalog_differences(predicted, observed)


def catalogs(case: str, files: Files | Folders, scenario: Scenario) -> Iterator[Run]:
    if scenario.placement == "plugin":
        has = (lambda path: (files.top / path).exists()) if isinstance(files, Folders) else files.__contains__
        yield from (Run(case, files, harness, scenario) for harness in ["claude-code", *installers(has)])
    else:
        yield from (Run(case, files, harness, scenario) for harness in HARNESSES)
        yield Run(case, files, "codex", replace(scenario, descriptions=True))


def in_batches(case: str, files: Files, scale: int = 1) -> Iterator[Run]:
    paths = sorted(files)
    for harness, descriptions in [*((harness, False) for harness in HARNESSES), ("codex", True)]:
        size = BATCHES.get(harness, 1000) * (5 if harness == "codex" and not descriptions else scale)
        for start in range(0, len(paths), size):
            batch = {path: files[path] for path in paths[start : start + size]}
            yield Run(case, batch, harness, Scenario("root", WIDE.get(harness), descriptions))


def own_cases(seed: int, count: int) -> Iterator[Run]:
    yield from catalogs("quirks", quirks.FILES, Scenario())
    yield from catalogs("corners", corners.FILES, Scenario())
    yield from (Run("corners", files, "codex", Scenario()) for files in corners.crowded())
    yield from in_batches("frontmatter", frontmatter.skills(seed, count), scale=5)
    for size in 10, 100, 1000:
        yield from libraries.runs("libraries", libraries.skills(seed, size), seed)
    yield from catalogs("layouts", projects.layout(seed), Scenario())
    yield from catalogs("layouts", projects.project(seed), Scenario("project"))
    yield from catalogs("layouts", projects.plugin(), Scenario("plugin"))
    yield from activation.runs(seed)
    yield from (run for setup in known.SETUPS for run in setups.runs(setup, setups.harnesses(setup)))


def real_skills(folder: Path) -> Iterator[Run]:
    """Every skill below the folder, side by side in one skills directory."""
    files: dict[str, bytes] = {}
    for path in sorted(folder.rglob("SKILL.md")):
        name = path.parent.name
        while f"{name}/SKILL.md" in files:
            name += "-2"
        files[f"{name}/SKILL.md"] = path.read_bytes()
    yield from catalogs("real skills at once", files, Scenario())
    yield from in_batches("real skills in batches", files)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skillpeek", help="the command-line binary")
    instead = parser.add_argument_group("instead of our own cases")
    instead.add_argument("--skills", type=Path, help="all the skills below this folder")
    instead.add_argument("--project", type=Path, action="append", default=[], help="this project")
    instead.add_argument("--plugin", type=Path, action="append", default=[], help="this plugin or marketplace")
    instead.add_argument("--setups", type=int, default=0, metavar="N", help="this many random set-ups")
    instead.add_argument("--setup", action="append", default=[], metavar="NAME", help="a known one, or SEED-INDEX")
    add_setup_options(parser)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=500, help="how many skills of random frontmatter")
    parser.add_argument("--sample", action="store_true", help=f"let {', '.join(setups.SLOW)} take turns at the set-ups")
    parser.add_argument("--harness", action="append", choices=HARNESSES, help="default: all")
    parser.add_argument("--case", action="append", help="only the cases of this name, such as `quirks`")
    parser.add_argument("--jobs", type=int, default=3, help="how many runs at a time")
    return parser.parse_args()


def chosen_runs(args: argparse.Namespace) -> Iterator[Run]:
    if not (args.skills or args.project or args.plugin or args.setups or args.setup):
        yield from own_cases(args.seed, args.count)
    if args.skills:
        yield from real_skills(args.skills)
    for folder in args.project:
        yield from catalogs(str(folder), Folders(folder, args.home), Scenario("project", cwd=args.cwd))
    for folder in args.plugin:
        yield from catalogs(str(folder), Folders(folder, args.home), Scenario("plugin", plugins=args.plugins))
    for turn, name in enumerate([f"{args.seed}-{index}" for index in range(args.setups)] + args.setup):
        setup = setups.named(name)
        harnesses = setups.harnesses(setup, turn if args.sample else None)
        yield from setups.runs(setup, [harness for harness in harnesses if harness in (args.harness or HARNESSES)])


def main() -> None:
    args = arguments()
    runs = [run for run in chosen_runs(args) if run.harness in (args.harness or HARNESSES)]
    runs = [run for run in runs if run.case in (args.case or [run.case])]
    tally: dict[str, Counter[str]] = {}
    differing: dict[str, None] = {}
    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(lambda run: compare(args.skillpeek, run), runs)
        for run, (count, differences) in zip(runs, results, strict=True):
            row = f"{run.harness} {'activations' if run.scenario.skill else 'catalogs'}" if args.setups else run.case
            tally.setdefault(row, Counter()).update(runs=1, compared=count, differences=len(differences))
            if differences:
                differing[run.case] = None
                lines = (line[:400] for line in differences[:20])
                print(f"{run.case} in {run.harness}", run.scenario, *lines, sep="\n  ", flush=True)
    for row, counts in tally.items():
        print(f"{row}: {counts['runs']} runs, {counts['compared']} compared, {counts['differences']} differences")
    if args.setups:
        print(f"{len(differing)} of {args.setups} set-ups differ", *(f"--setup {name}" for name in differing))
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
