"""Small workspaces for the checks."""

import json
import os
from datetime import datetime

from codex.analysis.checks import check
from codex.model.document import write_document


def write_plan(sandbox, folder="0001-shop", *features):
    headings = "".join(f"### #{n}: {title}\n" for n, title in enumerate(features, 1))
    name = folder.rpartition("/")[2]
    return sandbox.write(f"plans/{folder}/{name}-plan.md", f"# {name}\n{headings}")


def write_agent(sandbox, number, status="WIP", *, plan="0001-shop", **fields):
    """The status is on line 2, and the other fields follow from line 3."""
    if not list((sandbox.root / "plans" / plan).glob("*-plan.md")):
        write_plan(sandbox, plan)
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    return sandbox.write(agent_path(number, plan), f"---\nstatus: {status}\n{lines}---\n# Work\n")


def agent_path(number, plan="0001-shop"):
    return f"plans/{plan}/agents/{number:03}_work.agent.md"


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
