"""Lists a large tree from its files, and exports it. It needs no database."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.facility_scan import MEMORY_LIMIT_MB, run_codex
from benchmarks.harness import Figure, Run, expect
from benchmarks.tree_files import write_tree

_NODES_PER_GROUP = 100


def figures(nodes: int = 100_000) -> Iterator[Figure]:
    small, large = _list_and_export(nodes // 10), _list_and_export(nodes)
    size, tenth = f"{nodes:,} nodes", f"{nodes // 10:,}"
    for verb, run in large.items():
        yield Figure(f"`{verb}`, {size}", run.seconds, tenth, small[verb].seconds, 12)
    peak = max(run.megabytes for run in large.values())
    yield Figure(f"{size}: peak memory", peak, "the limit", MEMORY_LIMIT_MB, 1, "MB")


def _list_and_export(count: int) -> dict[str, Run]:
    """Of each hundred nodes, one is a structure with a tag and the rest are its signals."""
    groups = [f".GROUP_{number}" for number in range(count // _NODES_PER_GROUP)]
    nodes = dict.fromkeys(groups, "structure")
    nodes |= {f"{group}:CH_{n}": "signal" for group in groups for n in range(1, _NODES_PER_GROUP)}
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        write_tree(root / "trees", "large", nodes, tags={group[1:]: group for group in groups})
        (root / "facilities").mkdir()
        (root / "facilities/lab.yaml").write_text(
            f"data_systems: {{mdsplus: {{setup_commands: ['export large_path={root}/trees']}}}}"
        )
        (root / "findings.yaml").write_text("{}")
        run_codex(root, "facility", "explore", "lab")
        runs = {
            "facility signals": run_codex(root, "facility", "signals", "lab", "large", "--json"),
            "facility finish": run_codex(root, "facility", "finish", "lab", "findings.yaml"),
            "export-graph": run_codex(root, "export-graph", "lab", "-o", "lab.jsonld"),
        }
        expect("listed nodes", len(runs["facility signals"].data["signals"]), count)
        with open(root / "lab.jsonld", "rb") as document:
            expect("exported signals", sum(b'"type":"Signal"' in line for line in document), count)
    return runs
