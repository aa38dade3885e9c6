"""One file under two paths, as when a plan leaves out the package's folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from codex.analysis.resolution.results import Match, Scored, Signals, verdict
from codex.database.connection import Row
from codex.database.reader import Reader

MOST_RIVALS = 10

# Many folders have a file by one of these names, so the name alone proves nothing.
_USUAL_NAMES = [
    *("", "__init__", "changelog", "config", "dockerfile", "index", "license", "main", "makefile"),
    *("mod", "package", "pyproject", "readme", "setup", "tsconfig", "types", "utils"),
]


def same_files(reader: Reader, root: Path, least: float) -> Iterator[Scored]:
    rows = reader.rows(
        "resolve/files", usual_names=_USUAL_NAMES, most_rivals=MOST_RIVALS, least=least
    )
    for row in rows:
        if _are_two_on_disk(root, row):
            continue
        source, target = sorted((row["short"], row["long"]), key=lambda file: file["id"])
        match = Match(
            source=source["id"],
            target=target["id"],
            source_name=source["name"],
            target_name=target["name"],
            score=row["score"],
            verdict=verdict(row["score"]),
            rationale=_rationale(row),
            signals=Signals(row["by_path"], None, row["neighbours"]),
        )
        yield Scored(match, [source["name"], target["name"], source["text"], target["text"]])


def _are_two_on_disk(root: Path, row: Row) -> bool:
    short, long = (f"{root}/{row[end]['id'].removeprefix('file:')}" for end in ("short", "long"))
    if os.path.exists(short) and os.path.exists(long):
        return not os.path.samefile(short, long)
    # A path that is right as it stands is no abbreviation.
    return os.path.exists(short) and not row["by_case"]


def _rationale(row: Row) -> str:
    if row["by_case"]:
        return "the paths differ only in letter case"
    parts = ["one path is the end of the other"]
    if row["rivals"] > 1:
        parts.append(f"and of {row['rivals'] - 1} more")
    if row["common"]:
        parts.append(f"neighbours {row['neighbours']:.2f} ({row['common']} shared)")
    return ", ".join(parts)
