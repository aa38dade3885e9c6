"""Finds MDSplus trees and counts their signals. No node is evaluated: some drive hardware."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codex.sources.signals import mdstcl
from codex.sources.signals.nodes import MODEL

TREE_NAME = re.compile(r"[a-z][a-z0-9_]{0,62}")

_DEFAULT = "default_tree_path"
_NAMES_IN_FOLDERS = (
    r"""for folder in {pattern}; do ls "$folder" 2>/dev/null; done |"""
    r""" sed -n 's/_model\.tree$//p; s/_[0-9][0-9]*\.tree$//p' | sort -u | sed 's/^/{owner} /'"""
)


class Count(NamedTuple):
    signals: int | None
    failure: str | None = None


def servers(variables: Mapping[str, str]) -> dict[str, str]:
    """The trees whose own variable names a server, as in `host::`."""
    return {
        owner: location.partition("::")[0]
        for owner, location in reversed(list(_locations(variables)))
        if owner != "*" and re.match(r"[\w.@:/-]+::", location)
    }


def has_default_server(variables: Mapping[str, str]) -> bool:
    return "::" in variables.get(_DEFAULT, "")


def folders(variables: Mapping[str, str], tree: str, shot: int) -> list[str]:
    """Where MDSplus looks. `~t` is the tree, and `~a` to `~j` the shot's digits, last first."""
    digits = "X" * 10 if shot == MODEL else f"{shot:010}"[::-1]
    masks = {"~t": tree} | {f"~{letter}": digits[at] for at, letter in enumerate("abcdefghij")}
    return [
        re.sub(r"~[a-jt]", lambda mask: masks[mask[0]], location)
        for wanted in (tree, "*")
        for owner, location in _locations(variables)
        if owner == wanted and location and "::" not in location
    ]


def finding_script(variables: Mapping[str, str]) -> str:
    """Prints `OWNER NAME` for each tree that has files where a variable points."""
    lines = []
    for owner, location in _locations(variables):
        if location.startswith("/"):
            parts = re.split(r"(~[a-jt])", location.replace("~t", owner if owner != "*" else "~t"))
            wild = {"~t": "*"} | {f"~{digit}": "[0-9]" for digit in "abcdefghij"}
            pattern = "".join(wild.get(part) or shlex.quote(part) for part in parts if part)
            lines.append(_NAMES_IN_FOLDERS.format(pattern=pattern, owner=owner))
    return "\n".join(lines)


def found_trees(output: str) -> set[str]:
    """Other variables end in `_path` too, so a tree needs files under its own, or the default."""
    pairs = (line.lower().partition(" ")[::2] for line in output.splitlines())
    return {name for owner, name in pairs if owner in ("*", name) and TREE_NAME.fullmatch(name)}


def asking(tree: str, shot: int, command: str) -> str:
    which = "" if shot == MODEL else f" /shot={shot}"
    commands = (f"set tree {tree}{which} /readonly", command, "exit")
    return f"printf '%s\\n' {shlex.join(commands)} | mdstcl"


def counting_script(tree: str, shot: int) -> str:
    return asking(tree, shot, f"{mdstcl.ALL_NODES} /usage=signal") + " | tail -n 2000"


def signal_count(stdout: str, stderr: str) -> Count:
    if failure := mdstcl.failure(stdout, stderr):
        return Count(None, failure)
    total = mdstcl.total(stdout.rpartition("TCL> directory")[2])
    return Count(total, "mdstcl gave no total" if total is None else None)


def _locations(variables: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for variable, value in variables.items():
        owner = "*" if variable == _DEFAULT else variable.removesuffix("_path")
        if owner == "*" or TREE_NAME.fullmatch(owner):
            yield from ((owner, part.strip()) for part in value.split(";"))
