#!/usr/bin/env python3
"""Prints the licence notices of all that goes into the program.

usage: notices.py TARGET [--features NAMES]
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

NOTICE_NAME = re.compile(r"licen[cs]e|unlicense|copying|copyright|notice", re.IGNORECASE)
MINGW_NOTICE = Path("/usr/share/doc/mingw-w64-common/copyright")
INTRODUCTION = """\
hangman-server contains the software below, each part under its own terms. These notices do not
apply to hangman-server's own code. Every part is used unchanged, and its source is at the address
given. SQLite, which is built in too, is in the public domain.

The built-in spelling lists for England have the words of "English Appendix 1: Spelling", by the
Department for Education.
Contains public sector information licensed under the Open Government Licence v3.0.
"""


class Crate(TypedDict):
    """What `cargo metadata` says of a package."""

    name: str
    version: str
    license: str
    authors: list[str]
    repository: str | None
    source: str | None
    manifest_path: str


def output_of(*command: str) -> str:
    """What a command prints."""
    return subprocess.check_output(command, text=True)


def linked_crates(target: str, flags: list[str]) -> list[Crate]:
    """The dependencies whose code is in a build for `target` with these flags."""
    tree = ["cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none"]
    linked = {tuple(line.split()[:2]) for line in output_of(*tree, "--target", target, *flags).splitlines()}
    metadata = output_of("cargo", "metadata", "--locked", "--format-version", "1", *flags)
    crates: list[Crate] = json.loads(metadata)["packages"]
    return [own for own in crates if own["source"] and (own["name"], f"v{own['version']}") in linked]


def notices_of(crate: Crate, usual_mit: str) -> list[str]:
    """The notices that a crate comes with. Some only name their licence, which then has to offer MIT."""
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    notices = [file.read_text("utf-8") for file in files if file.is_file() and NOTICE_NAME.match(file.name)]
    if notices:
        return notices
    if "MIT" not in crate["license"].split(" OR "):
        sys.exit(f"{crate['name']} comes with no licence notice")
    holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    return [usual_mit.replace("<year> <copyright holders>", holders)]


def main(target: str, *flags: str) -> None:
    """Lists each part, and then each different notice once."""
    licences = Path(output_of("rustc", "--print", "sysroot").strip(), "share/doc/rust/licenses")
    usual_mit = (licences / "MIT.txt").read_text("utf-8")
    rust = usual_mit.replace("<year> <copyright holders>", "The Rust Project Contributors")
    parts = [("Rust's standard library", "MIT OR Apache-2.0", "https://github.com/rust-lang/rust", [rust])]
    if "windows" in target:
        mingw = [MINGW_NOTICE.read_text("utf-8")]
        parts.append(("The MinGW-w64 runtime", "see below", "https://www.mingw-w64.org/", mingw))
    for crate in linked_crates(target, list(flags)):
        name = f"{crate['name']} {crate['version']}"
        parts.append((name, crate["license"], crate["repository"] or "", notices_of(crate, usual_mit)))

    print(INTRODUCTION)
    # Many differ only in their spacing.
    covered: dict[str, tuple[str, list[str]]] = {}
    for name, licence, address, notices in parts:
        print(f"{name} ({licence}) {address}")
        for notice in notices:
            covered.setdefault("".join(notice.split()), (notice.strip(), []))[1].append(name)
    for notice, names in covered.values():
        print(f"\n{'=' * 79}\nFor {', '.join(names)}:\n\n{notice}")


if __name__ == "__main__":
    main(*sys.argv[1:])
