"""The same parse, link and fold as a sync, ending in records and not in a database."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from codex.model.records import Record
from codex.support.progress import SILENT, Progress
from codex.sync.claims import Claims
from codex.sync.diff import Diff
from codex.sync.intake import take_in
from codex.sync.ledger import Ledger, SourceKey
from codex.sync.report import problems
from codex.sync.scan import Scan


class Reading(NamedTuple):
    records: Iterator[Record]
    """Entities and then relationships, each sorted, to be used up inside the `with` block."""
    unreadable: tuple[str, ...]
    notices: tuple[str, ...]


@contextmanager
def read_offline(
    scan: Scan, chosen: Collection[SourceKey], progress: Progress = SILENT
) -> Iterator[Reading]:
    """Fold the `chosen` sources of a fresh scan. Their references resolve as in a sync."""
    consulted = {other for name, _ in chosen for other in scan.loaders[name].consults}
    scan.changed = [
        found for key, found in scan.sources.items() if key in chosen or key[0] in consulted
    ]
    with closing(Ledger(None)) as ledger:
        claims = Claims(ledger, scan.withhold_private)
        take_in(scan, ledger, claims, progress)
        others = [key for key in ledger.sources if key not in chosen]
        for key in others:
            claims.retire(ledger.sources[key].parsed, ledger.sources[key].linked)
        ledger.forget_sources(others)
        claims.settle()
        yield Reading(_records(Diff(ledger, scan.loaders)), *problems(scan, ledger))


def _records(diff: Diff) -> Iterator[Record]:
    for folded in (diff.folded_entities(), diff.folded_relationships()):
        yield from (record for _, record, _ in folded if record)
