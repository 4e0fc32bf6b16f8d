#!/usr/bin/env python3
"""Packs the command line, and installs it in each way that users do: away from the checkout, with no Rust on the PATH,
and with stand-ins for the registries. It needs maturin and pre-commit. PROFILE names another of Cargo's profiles."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
import unittest
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pack import PROJECT, TOP

SOUND = "---\nname: {0}\ndescription: Reads {0} tables. Use when asked about {0}.\n---\n# Steps\n"
BROKEN = SOUND.replace("Use when", "Use when:")
PLUGIN = TOP / "packaging/claude-code"
WORK = Path(tempfile.mkdtemp(prefix="skillpeek packages "))
PACKAGES = WORK / "packages"
# What pre-commit's `pip install .` needs to build with, kept between runs.
WHEELS = Path(os.environ.get("WHEELS", WORK / "wheels"))
USER = {"HOME": str(WORK), "LANG": "C.UTF-8", "PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


@cache
def manifest_of(file: Path) -> dict[str, Any]:
    with tarfile.open(file) as package:
        return dict(json.load(package.extractfile("package/package.json") or sys.exit(f"{file} is empty")))


class Registry(BaseHTTPRequestHandler):
    """The two requests of `npm install`: for a package's versions, and for its file."""

    def do_GET(self) -> None:
        for file in PACKAGES.glob("*.tgz"):
            manifest = manifest_of(file)
            version = manifest | {"dist": {"tarball": f"{USER['npm_config_registry']}{file.name}"}}
            number = manifest["version"]
            listing = {"name": manifest["name"], "dist-tags": {"latest": number}, "versions": {number: version}}
            if unquote(self.path[1:]) in (manifest["name"], file.name):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(file.read_bytes() if self.path.endswith(".tgz") else json.dumps(listing).encode())
                return
        self.send_error(404)

    def log_message(self, *_: object) -> None:
        pass


def without_rust(folder: Path) -> Path:
    """The same programs but for Rust's and ours, which may lie beside others that are needed."""
    unwanted = ("cargo", "rust", "skillpeek")
    if not any((folder / name).exists() for name in ["cargo", "rustc", "skillpeek"]):
        return folder
    copy = Path(tempfile.mkdtemp(dir=WORK))
    for program in folder.iterdir():
        if not program.name.startswith(unwanted):
            (copy / program.name).symlink_to(program)
    return copy


def setUpModule() -> None:
    unittest.addModuleCleanup(shutil.rmtree, WORK)
    profile = os.environ.get("PROFILE", "release")
    subprocess.run([sys.executable, TOP / "packaging/pack.py", PACKAGES, "--profile", profile], check=True)
    if not any(WHEELS.glob("setuptools-*")):
        subprocess.run([sys.executable, "-m", "pip", "download", "-q", "-d", WHEELS, "setuptools==80.9.0"], check=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Registry)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    USER["PATH"] = os.pathsep.join(str(without_rust(Path(folder))) for folder in os.get_exec_path())
    USER["PIP_FIND_LINKS"] = f"{PACKAGES.as_uri()} {WHEELS.resolve().as_uri()}"
    USER["npm_config_registry"] = f"http://127.0.0.1:{server.server_port}/"
    USER["npm_config_update_notifier"] = USER["npm_config_audit"] = "false"


class Installing(unittest.TestCase):
    def setUp(self) -> None:
        self.desk = Path(tempfile.mkdtemp(dir=WORK))
        self.project = self.desk / "project"
        self.write("tides", BROKEN)
        self.git("init", "--quiet", "--initial-branch=main")
        self.first = self.commit()

    def write(self, skill: str, text: str) -> Path:
        file = self.project / "skills" / skill / "SKILL.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text.format(skill))
        return file

    def start(self, *argv: str | Path, status: int = 0, given: str = "", **env: str) -> str:
        done = subprocess.run(
            argv, cwd=self.project, env=USER | env, input=given, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def git(self, *args: str | Path) -> str:
        return self.start("git", "-c", "user.name=A", "-c", "user.email=a@example.org", *args).strip()

    def commit(self) -> str:
        self.git("add", ".")
        self.git("commit", "--quiet", "--message", "Work")
        return self.git("rev-parse", "HEAD")

    def copy_of_ours(self, *paths: str) -> Path:
        copy = self.desk / "ours"
        for path in (path for pattern in paths for path in TOP.glob(pattern)):
            (copy / path.relative_to(TOP)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy / path.relative_to(TOP))
        return copy

    def install_wheel(self) -> Path:
        self.start(sys.executable, "-m", "pip", "install", "--target", self.desk / "python", "skillpeek")
        return self.desk / "python/bin"

    def action(self, status: int, base: str, below: str = ".", **env: str) -> tuple[str, str]:
        """Its log and its summary, in a checkout of one commit as actions/checkout makes, `below` the workspace."""
        runner, origin = Path(tempfile.mkdtemp(dir=self.desk)), self.project
        self.git("clone", "--quiet", "--depth=1", origin.as_uri(), runner / "workspace" / below)
        self.project = runner / "workspace"
        env = {"PULL_REQUEST_BASE": "", "GITHUB_REF": "refs/heads/main", "DEFAULT_BRANCH": "main"} | env
        env |= {"INPUT_PATH": below, "INPUT_BASE": base, "GITHUB_SHA": self.git("-C", below, "rev-parse", "HEAD")}
        env |= {"GITHUB_ACTION_PATH": str(TOP), "RUNNER_TEMP": str(runner), "GITHUB_PATH": str(runner / "path")}
        env["GITHUB_STEP_SUMMARY"] = str(runner / "summary")
        (runner / "summary").touch()
        log = self.start("bash", TOP / "packaging/action.sh", status=status, given="", **env)
        self.project = origin
        return log, (runner / "summary").read_text()

    def test_npx_lints_and_passes_on_the_status(self) -> None:
        self.assertIn("error[invalid-yaml]", self.start("npx", "--yes", "skillpeek", "lint", ".", status=1))
        self.assertIn("No errors", self.start("npx", "--yes", "skillpeek", "lint", "--fix", "."))

    def test_the_npm_package_names_the_binary_that_was_left_out(self) -> None:
        self.start("npm", "install", "--prefix", ".", "--omit=optional", "skillpeek")
        self.assertIn("optional dependencies", self.start("node_modules/.bin/skillpeek", "lint", status=2))

    def test_the_wheel_lints(self) -> None:
        self.assertIn("error[invalid-yaml]", self.start(self.install_wheel() / "skillpeek", "lint", ".", status=1))

    def test_pre_commit_installs_the_hook(self) -> None:
        ours = self.copy_of_ours(".pre-commit-hooks.yaml", "pyproject.toml", "LICENSE", "packaging/*.*")
        for args in ["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Release"]:
            self.git("-C", ours, *args)
        self.assertIn("error[invalid-yaml]", self.start("pre-commit", "try-repo", ours, "--all-files", status=1))

        hook = {"id": "skillpeek", "args": ["--fix"], "pass_filenames": True}
        config = {"repos": [{"repo": str(ours), "rev": self.git("-C", ours, "rev-parse", "HEAD"), "hooks": [hook]}]}
        (self.project / ".pre-commit-config.yaml").write_text(json.dumps(config))
        shutil.make_archive(str(self.project / "tides"), "zip", self.project / "skills")
        self.commit()
        self.assertIn("Fixed skills/tides/SKILL.md", self.start("pre-commit", "run", "--all-files", status=1))

    def test_the_action_reports_everything_when_there_is_no_base(self) -> None:
        log, summary = self.action(1, "0" * 40)
        self.assertIn("::error file=skills/tides/SKILL.md,line=3", log)
        self.assertIn("tides", summary)

    def test_the_action_fetches_its_base_and_minds_only_what_is_new(self) -> None:
        self.write("ports", SOUND)
        harmless = self.commit()
        self.assertNotIn("::error", self.action(0, self.first)[0])
        self.write("ports", BROKEN)
        self.commit()
        log, summary = self.action(1, harmless, below="our code")
        self.assertIn("::error file=skills/ports/SKILL.md,line=3", log)
        self.assertIn("ports", summary)
        self.assertNotIn("file=skills/tides", log)

    def test_the_action_spares_a_pull_request_what_its_target_broke_since(self) -> None:
        self.git("switch", "--quiet", "--create", "proposal")
        self.write("ports", SOUND)
        self.commit()
        self.git("switch", "--quiet", "main")
        self.write("winds", BROKEN)
        self.commit()
        self.git("merge", "--quiet", "--no-edit", "proposal")
        log, summary = self.action(0, self.first, PULL_REQUEST_BASE=self.first, GITHUB_REF="refs/pull/1/merge")
        self.assertIn("ports", summary)
        self.assertNotIn("winds", log + summary)

    def test_the_action_compares_a_branch_with_where_it_left_its_base(self) -> None:
        self.write("tides", SOUND)
        mended = self.commit()
        self.git("switch", "--quiet", "--create", "proposal", self.first)
        self.write("ports", SOUND)
        self.commit()
        for base in ["0" * 40, "main", "origin/main", "HEAD~1", mended]:
            with self.subTest(base):
                log, summary = self.action(0, base, PULL_REQUEST_BASE=mended, GITHUB_REF="refs/heads/proposal")
                self.assertIn("ports", summary)
                self.assertNotIn("tides", log + summary)

    def test_the_plugin_is_clean_and_its_hook_finds_the_command(self) -> None:
        installed = self.install_wheel()
        self.assertEqual(json.loads((PLUGIN / ".claude-plugin/plugin.json").read_text())["version"], PROJECT["version"])
        ours = self.copy_of_ours(".claude-plugin/*", "packaging/claude-code/**/*.[jms]*")
        report = json.loads(self.start(installed / "skillpeek", "lint", ours, "--format", "json"))
        self.assertEqual((report["skills"], report["findings"]), (1, []))

        def hook(file: Path, path: str) -> str:
            event = json.dumps({"tool_input": {"file_path": str(file)}})
            return self.start("bash", PLUGIN / "hooks/lint.sh", given=event, PATH=path)

        skill = self.write("tides", BROKEN)
        self.assertIn("invalid-yaml", hook(skill, f"{installed}{os.pathsep}{USER['PATH']}"))
        self.assertIn("not on PATH", json.loads(hook(skill, USER["PATH"]))["systemMessage"])
        self.assertEqual(hook(self.project / "main.rs", USER["PATH"]), "")

    def test_no_placeholder_is_left_once_the_addresses_are_filled_in(self) -> None:
        ours = self.copy_of_ours("Cargo.toml", "README.md", "docs/*.md", "packaging/*.*")
        self.start(sys.executable, ours / "packaging/addresses.py", "Harbour/peek", "")
        self.assertIn('homepage = "https://harbour.github.io/peek/"', (ours / "Cargo.toml").read_text())
        for file in [ours / "Cargo.toml", *ours.glob("**/*.md")]:
            self.assertNotRegex(file.read_text(), r"OWNER(?!/REPO)|localhost:8080", file.name)


if __name__ == "__main__":
    unittest.main()
