#!/usr/bin/env python3
"""Writes the repository's and the site's addresses into this checkout: into Cargo.toml, from which the command line
and the packages take them, and over the placeholders in the manual."""

import argparse
import re
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
MANUAL = ["README.md", "docs/*.md", "packaging/*.md"]


def pages_address(repository: str) -> str:
    """Where GitHub Pages serves it. A repository that is named after its owner's host gets the top."""
    owner, name = repository.split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def fill(repository: str, site: str) -> None:
    manifest = (TOP / "Cargo.toml").read_text("utf-8")
    for key, address in {"repository": f"https://github.com/{repository}", "homepage": site}.items():
        manifest = re.sub(f'(?m)^{key} = ".*"', f'{key} = "{address}"', manifest)
    (TOP / "Cargo.toml").write_bytes(manifest.encode())
    for page in (page for pattern in MANUAL for page in TOP.glob(pattern)):
        text = page.read_text("utf-8").replace("https://OWNER.github.io/skillpeek/", site)
        page.write_bytes(text.replace("OWNER/skillpeek", repository).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="on GitHub, such as octocat/skillpeek")
    parser.add_argument("site", nargs="?", help="default: the repository's GitHub Pages")
    args = parser.parse_args()
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", args.repository):
        parser.error("the repository is an owner and a name, with a slash between them")
    if args.site and not re.fullmatch(r'https?://[^\s"\\#?]+', args.site):
        parser.error("the site is an address such as https://example.org/skillpeek/")
    fill(args.repository, (args.site or pages_address(args.repository)).rstrip("/") + "/")


if __name__ == "__main__":
    main()
