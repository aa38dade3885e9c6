"""How `sync`, `load` and `unload` report."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codex.answer import Answer
from codex.cli.output import print_answer, table

if TYPE_CHECKING:
    from codex.sync.report import SyncReport


def print_sync(answer: "Answer[SyncReport]", as_json: bool) -> int:
    """Print the counts, and give the exit code: 2 when a source could not be read."""
    print_answer(answer, as_json, _render)
    return 0 if answer.complete else 2


def _render(report: "SyncReport") -> Iterator[str]:
    parts = vars(report)
    if not any(parts.values()):
        yield "Nothing changed."
        return
    rows = [
        (name, f"{counts.added:,}", f"{counts.changed:,}", f"{counts.removed:,}")
        for name, counts in parts.items()
    ]
    yield from table(rows, ("", "added", "changed", "removed"))
