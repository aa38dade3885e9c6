"""Scans a large folder as a facility, and exports it. It needs no database.

Times are processor time, that of `find` included, so that other load does not skew the ratio.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import report
from benchmarks.harness import CODEX, Figure, Run, expect, timed

MEMORY_LIMIT_MB = 500
_ENTRIES_PER_FOLDER = 100
_SCRIPT = "import numpy\nfrom MDSplus import Tree\nTree('magnetics', 1)\n"


def figures() -> Iterator[Figure]:
    small, large = _scan_and_export(20_000), _scan_and_export(200_000)
    for verb, run in large.items():
        yield Figure(f"`{verb}`, 200,000 entries", run.seconds, "20,000", small[verb].seconds)
    work = "Scan, finish and export, 200,000 entries"
    total, baseline = (sum(run.seconds for run in runs.values()) for runs in (large, small))
    yield Figure(work, total, "20,000", baseline, 12)
    peak = max(run.megabytes for run in large.values())
    yield Figure(f"{work}: peak memory", peak, "the limit", MEMORY_LIMIT_MB, 1, "MB")


def _scan_and_export(entries: int) -> dict[str, Run]:
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        _fill(root / "disk", entries)
        (root / "facilities").mkdir()
        (root / "facilities/lab.yaml").write_text("facility: lab\n")
        (root / "findings.yaml").write_text("{}")
        run_codex(root, "facility", "explore", "lab", str(root / "disk"))
        runs = {
            "facility scan": run_codex(root, "facility", "scan", "lab", "--json"),
            "facility finish": run_codex(root, "facility", "finish", "lab", "findings.yaml"),
            "export-graph": run_codex(root, "export-graph", "lab", "-o", "lab.jsonld"),
        }
        expect("state", runs["facility scan"].data["state"], "explored")
        with open(root / "lab.jsonld", "rb") as document:
            kinds = [
                (b'"type":"DirectoryEntry"' in ln, b'"relation":"USES"' in ln) for ln in document
            ]
        expect("entries", sum(entry for entry, _ in kinds), entries + 1)
        expect("uses", sum(use for _, use in kinds), 3 * entries // _ENTRIES_PER_FOLDER)
    return runs


def run_codex(root: Path, *arguments: str) -> Run:
    before = _processor_seconds()
    run = timed([CODEX, "-C", str(root), *arguments], root)
    return replace(run, seconds=_processor_seconds() - before)


def _processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _fill(disk: Path, entries: int) -> None:
    """Of each hundred entries, one is a folder and one a script."""
    for number in range(entries // _ENTRIES_PER_FOLDER):
        folder = disk / f"campaign-{number:05}"
        folder.mkdir(parents=True)
        (folder / "analyse.py").write_text(_SCRIPT)
        for shot in range(_ENTRIES_PER_FOLDER - 2):
            (folder / f"shot-{shot:05}.h5").touch()


if __name__ == "__main__":
    measured = list(figures())
    print(report.HEADER, *map(report.row, measured), sep="\n")
    sys.exit(any(figure.verdict == "missed" for figure in measured))
