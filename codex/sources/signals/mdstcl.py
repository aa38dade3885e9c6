"""Reads what `mdstcl` prints. `directory /full` is never asked for: it calls device methods."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codex.sources.signals.nodes import USAGES, Node

ALL_NODES = "directory ***"
TAGS = "directory /tag /path"
BY_USAGE = {f"{ALL_NODES} /usage={usage}": usage for usage in USAGES if usage != "any"}

_FAILURE = re.compile(r"%(\w+-[EF]-\w+|TREE-W-NOT_OPEN)|Failed to open tree")
_TOTAL = re.compile(r"^(Grand total|Total) of (\d+) nodes?\.", re.M)
_PATH = r"\\(\w+)::([\w$-]+)((?:[.:][\w$-]+)*)"
_TAG_ROW = re.compile(rf"^\\(\w+)::([\w$-]+) *= *{_PATH}", re.M)

Place = tuple[str, str]
"""A tree, and the names below its top."""


class Listed(NamedTuple):
    trees: dict[str, list[Node]]
    """The opened tree and each of its subtrees, with its own nodes."""
    unplaced: int
    """The nodes below a tag that the listing of tags lacks."""


def failure(stdout: str, stderr: str) -> str | None:
    """A tree that did not open also prints `Total of 0 nodes.`, and the exit code says nothing."""
    found = _FAILURE.search(stderr) or _FAILURE.search(stdout)
    if found is None:
        return None
    code = re.search(r"%(\w+-[EF]-\w+)", stderr)
    return f"it could not be opened ({code[1] if code else found[0]})"


def total(listing: str) -> int | None:
    """The number of nodes in a listing, or None where it was cut short."""
    totals = _TOTAL.findall(listing)
    if len(totals) == 1 or (totals and totals[-1][0] == "Grand total"):
        return int(totals[-1][1])
    return None


def read_listings(tree: str, outputs: Mapping[str, str]) -> Listed | None:
    """`outputs` holds what each command printed. None: the listing of all nodes is not whole."""
    answers = {command: _answer(command, output) for command, output in outputs.items()}
    tagged = dict(_tags(answers.get(TAGS, "")))
    places = list(_places(answers[ALL_NODES], tagged))
    if total(answers[ALL_NODES]) != len(places):
        return None
    nodes = {(tree, ""): Node("", "subtree")}
    nodes |= {place: Node(place[1], None) for place in places if place}
    owners = {owner for owner, _ in nodes}
    nodes |= {(owner, ""): Node("", "subtree") for owner in owners}
    for command, usage in BY_USAGE.items():
        for place in _places(answers.get(command, ""), tagged):
            if place in nodes:
                nodes[place].usage = usage
    all_asked = all(total(answers.get(command, "")) is not None for command in BY_USAGE)
    for (_, tag), place in sorted(tagged.items()):
        if place in nodes:
            nodes[place].tags += (tag,)
    trees = defaultdict(list)
    for (owner, names), node in nodes.items():
        if node.usage is None and names.rpartition(".")[2].lower() in owners - {tree, owner}:
            node.usage = "subtree"
        node.usage = node.usage or ("any" if all_asked else None)
        trees[owner].append(node)
    return Listed(dict(trees), places.count(None))


def _answer(command: str, output: str) -> str:
    """What follows the echo of a command, where mdstcl echoes."""
    echoed = [part.partition("\n") for part in output.replace("\r", "").split("TCL> ")[1:]]
    if not any(echo.startswith("directory") for echo, _, _ in echoed):
        return output.replace("\r", "").replace("TCL> ", "")
    return next((answer for echo, _, answer in echoed if echo.strip() == command), "")


def _tags(listing: str) -> Iterator[tuple[tuple[str, str], Place]]:
    """A tag's full path starts at the tree that was opened, which need not be its own."""
    for owner, tag, start, _, names in _TAG_ROW.findall(listing.upper()):
        if start != owner:
            names = re.split(rf"[.:]{owner}(?![\w$-])", names, maxsplit=1)[-1]
        if tag != "TOP":
            yield (owner.lower(), tag), (owner.lower(), names)


def _places(listing: str, tagged: Mapping[tuple[str, str], Place]) -> Iterator[Place | None]:
    """A line that names a parent starts from the nearest tag."""
    parent = None
    for line in listing.upper().splitlines():
        if found := re.match(_PATH, line):
            owner = found[1].lower()
            start = (owner, "") if found[2] == "TOP" else tagged.get((owner, found[2]))
            parent = (start[0], start[1] + found[3]) if start else None
        elif line.startswith(" "):
            for name in line.split():
                step = name if name[0] in ":." else f".{name}"
                yield (parent[0], parent[1] + step) if parent else None
