#!/usr/bin/env python3
"""Builds the command line once, with maturin, and packs it for one platform as a wheel, an npm package and an archive.
It also packs `skillpeek`, the npm package that starts whichever platform's is installed."""

import argparse
import json
import shutil
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TOP = HERE.parent
CRATE = TOP / "crates/cli/Cargo.toml"
# Each Rust target of a release, as Node.js names its system and processor.
PLATFORMS = {
    "x86_64-unknown-linux-musl": ("linux", "x64"),
    "aarch64-unknown-linux-musl": ("linux", "arm64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-apple-darwin": ("darwin", "x64"),
    "x86_64-pc-windows-msvc": ("win32", "x64"),
}
PROJECT = tomllib.loads((TOP / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]


def run(program: str, *args: str | Path, cwd: Path = TOP) -> str:
    # Windows finds `npm.cmd` only by its whole name.
    argv = [shutil.which(program) or program, *args]
    return subprocess.run(argv, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def wheel(stage: Path, out: Path, target: str | None, profile: str) -> Path:
    settings = (HERE / "pyproject.toml").read_text("utf-8")
    (stage / "pyproject.toml").write_text(f"{settings}manifest-path = {json.dumps(str(CRATE))}\n", "utf-8")
    options = ["--target", target] if target else []
    # A static binary runs on either C library, so one wheel serves both.
    options += ["--compatibility", "manylinux2014", "musllinux_1_1"] if "musl" in (target or "") else []
    run("maturin", "build", "--locked", "--profile", profile, "--out", stage, *options, cwd=stage)
    return Path(shutil.copy(next(stage.glob("*.whl")), out))


def add_binary(stage: Path, packed: Path) -> None:
    with zipfile.ZipFile(packed) as contents:
        name = next(name for name in contents.namelist() if ".data/scripts/" in name)
        binary = stage / Path(name).name
        binary.write_bytes(contents.read(name))
    binary.chmod(0o755)


def npm_name(system: str, processor: str) -> str:
    return f"@skillpeek/cli-{system}-{processor}"


def npm_package(stage: Path, out: Path, fields: dict[str, Any]) -> None:
    shared = {key: PROJECT[key] for key in ["version", "license", "homepage"]}
    shared["description"] = tomllib.loads(CRATE.read_text("utf-8"))["package"]["description"]
    shared["repository"] = {"type": "git", "url": f"git+{PROJECT['repository']}.git"}
    (stage / "package.json").write_text(json.dumps(fields | shared, indent=2))
    run("npm", "pack", "--loglevel=error", "--pack-destination", out, cwd=stage)


def pack(work: Path, out: Path, target: str | None, profile: str, notices: Path | None) -> None:
    def stage(name: str, *more: Path | None) -> Path:
        (work / name).mkdir()
        for file in filter(None, [TOP / "LICENSE", HERE / "README.md", *more]):
            shutil.copy(file, work / name)
        return work / name

    triple = target or run("rustc", "--print", "host-tuple").strip()
    system, processor = PLATFORMS[triple.replace("-gnu", "-musl")]
    platform = stage(f"skillpeek-{triple}", notices)
    add_binary(platform, wheel(stage("wheel", notices), out, target, profile))
    shutil.make_archive(str(out / platform.name), "zip" if system == "win32" else "gztar", work, platform.name)
    own = {"name": npm_name(system, processor), "os": [system], "cpu": [processor], "preferUnplugged": True}
    npm_package(platform, out, own)
    launcher = {
        "name": "skillpeek",
        "bin": {"skillpeek": "skillpeek.cjs"},
        "engines": {"node": ">=18"},
        "optionalDependencies": {npm_name(*names): PROJECT["version"] for names in PLATFORMS.values()},
    }
    npm_package(stage("launcher", HERE / "skillpeek.cjs"), out, launcher)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the packages")
    parser.add_argument("--target", choices=PLATFORMS, help="default: this machine's, which is only for testing")
    parser.add_argument("--profile", default="release", help="Cargo's")
    parser.add_argument("--notices", type=Path, help="NOTICES.txt, with the licences of the crates in the binary")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        pack(Path(work), args.out.resolve(), args.target, args.profile, args.notices)


if __name__ == "__main__":
    main()
