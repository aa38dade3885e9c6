"""Writes MDSplus tree files, format 1, for tests and benchmarks."""

import re
import struct
from collections.abc import Container
from pathlib import Path

from codex.sources.signals.nodes import USAGES


def write_tree(
    folder: Path,
    name: str,
    nodes: dict[str, str],
    shot: int | str = "model",
    tags: dict[str, str] | None = None,
    with_data: Container[str] = (),
) -> Path:
    """`nodes` maps names below the top, parents first, to usages; `tags` maps tags to names."""
    numbers = {names: number for number, names in enumerate(["", *nodes])}
    links = [[0, 0, 0, 0] for _ in numbers]  # Parent, member, brother, child.
    last: dict[tuple[str, str], tuple[int, int]] = {}
    for names in nodes:
        parent, separator = re.findall(r"(.*)([.:])\w+", names)[0]
        own, above = numbers[names], numbers[parent]
        holder, slot = last.get((parent, separator), (above, 1 if separator == ":" else 3))
        links[own][0], links[holder][slot] = 36 * (above - own), 36 * (own - holder)
        last[parent, separator] = (own, 2)
    rows = (
        struct.pack(
            "<12s4iB7x",
            (re.split("[.:]", names)[-1] or "TOP").ljust(12).encode(),
            *links[number],
            USAGES.index(nodes.get(names, "subtree")),
        )
        for names, number in numbers.items()
    )
    tags = tags or {}
    sections = (
        struct.pack("<B11x3i", 1, len(tags), 0, len(numbers)),
        b"".join(rows),
        b"".join(struct.pack("<i", index) for index in range(len(tags))),
        b"".join(struct.pack("<24si4x", t.ljust(24).encode(), numbers[n]) for t, n in tags.items()),
    )
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{name}_{shot:0>3}.tree"
    file.write_bytes(b"".join(part + bytes(-len(part) % 512) for part in sections))
    lengths = (struct.pack("<20xI18x", 8 * (names in with_data)) for names in numbers)
    file.with_suffix(".characteristics").write_bytes(b"".join(lengths))
    return file
