"""Small workspaces for the checks."""

import os
from datetime import datetime

from codex.analysis.checks import check
from codex.model.document import write_document


def archive(sandbox, plan, name=None):
    """Move a plan's folder below `Completed/`."""
    folder = sandbox.root / "plans" / f"{plan:04}-work"
    (folder.parent / "Completed").mkdir(exist_ok=True)
    folder.rename(folder.parent / "Completed" / (name or folder.name))


def write_graph(sandbox, records):
    with sandbox.write("data/knowledge-feeds/graph.jsonld", b"").open("wb") as stream:
        write_document(records, "any", stream)


def set_time(file, moment):
    seconds = datetime.fromisoformat(moment).timestamp()
    os.utime(file, (seconds, seconds))


def conflicts(sandbox, *types, **options):
    answer = check(sandbox.session, types, **options)
    assert answer.complete, answer.warnings
    return answer.data.conflicts


def entities(sandbox, *types, **options):
    return [list(conflict.entities) for conflict in conflicts(sandbox, *types, **options)]
