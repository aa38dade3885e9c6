"""Finds MDSplus trees and counts their signals. No node is evaluated: some drive hardware."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

TREE_NAME = re.compile(r"[a-z][a-z0-9_]{0,62}")

_DEFAULT = "default_tree_path"
_FAILURE = re.compile(r"%(\w+-[EF]-\w+|TREE-W-NOT_OPEN)|Failed to open tree")
_TOTAL = re.compile(r"^(Grand total|Total) of (\d+) nodes?\.", re.M)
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


def counting_script(tree: str) -> str:
    commands = (f"set tree {tree} /readonly", "directory *** /usage=signal", "exit")
    return f"printf '%s\\n' {shlex.join(commands)} | mdstcl | tail -n 2000"


def signal_count(stdout: str, stderr: str) -> Count:
    """A tree that did not open also prints `Total of 0 nodes.`, and the exit code says nothing."""
    if failure := _FAILURE.search(stderr) or _FAILURE.search(stdout):
        code = re.search(r"%(\w+-[EF]-\w+)", stderr)
        return Count(None, f"it could not be opened ({code[1] if code else failure[0]})")
    totals = _TOTAL.findall(stdout.rpartition("TCL> directory")[2])
    if len(totals) == 1 or (totals and totals[-1][0] == "Grand total"):
        return Count(int(totals[-1][1]))
    return Count(None, "mdstcl gave no total")


def _locations(variables: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for variable, value in variables.items():
        owner = "*" if variable == _DEFAULT else variable.removesuffix("_path")
        if owner == "*" or TREE_NAME.fullmatch(owner):
            yield from ((owner, part.strip()) for part in value.split(";"))
