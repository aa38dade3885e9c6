"""The facilities view: how much of each is known, with every folder, tree and tool."""

from collections import Counter
from typing import Any

from codex.analysis.subgraph import subgraph
from codex.database.connection import Row
from codex.database.reader import Reader
from codex.errors import CodexError
from codex.operations._call import Call
from codex.sources.facilities.exploring.status import FacilityStatus, status
from codex.sources.facilities.layout import sites
from codex.sources.graphs.merge import Graph
from codex.sources.listing import Listing
from codex.sources.signals.names import thing_id
from codex.support.answer import Answer

MOST_IMPLIED = 5_000
"""Rows for each state, of the folders that merely share their parent's, and of trees and tools."""


def coverage(call: Call) -> tuple[Answer[dict[str, Any]], Answer[Graph]]:
    """A facility that cannot be read does not hide the others."""
    found: list[FacilityStatus] = []
    warnings, complete = [], True
    for site in sites(call.settings, Listing(call.settings)):
        try:
            answer = status(call.settings, site.stem, every=True)
        except CodexError as error:
            warnings.append(str(error))
            complete = False
        else:
            found.append(answer.data)
            warnings += answer.warnings
            complete &= answer.complete
    # Leases are no part of the graph, so only the status knows what is being explored.
    folders = {
        thing_id(each.facility, "path", folder.path): folder
        for each in found
        for folder in each.paths
    }

    def ask(reader: Reader) -> tuple[list[Row], list[Row]]:
        return (
            reader.rows("web/facilities", paths=list(folders)),
            reader.rows("web/holdings", known=list(folders), most=MOST_IMPLIED),
        )

    asked = call.session.answer(ask)
    ids, holdings = asked.data
    drawn = subgraph(call.session, (row["id"] for row in ids), sync=False)
    nodes = {node["id"]: node for node in drawn.data["nodes"]}
    for own_id, folder in folders.items():
        if own_id not in nodes:
            name = folder.path.rpartition("/")[2] or folder.path
            nodes[own_id] = {"id": own_id, "name": name, "entityType": "DirectoryEntry"}
        nodes[own_id]["state"] = folder.state
    drawn.data["nodes"] = list(nodes.values())
    result = {"facilities": [_with_holdings(each, holdings) for each in found]}
    return Answer(result, (*warnings, *asked.warnings), complete and asked.complete), drawn


def _with_holdings(facility: FacilityStatus, holdings: list[Row]) -> dict[str, Any]:
    counts = Counter(folder.state for folder in facility.paths)
    things = [
        {"id": thing_id(facility.facility, "path", folder.path), "kind": "folder"}
        | {"name": folder.path, "state": folder.state}
        | {"reason": folder.reason, "files": folder.files}
        for folder in facility.paths
    ]
    for row in holdings:
        if row["facility"] == facility.facility:
            if row["kind"] == "folder":
                counts[row["state"]] += row["count"]
            things += [
                {"id": own_id, "kind": row["kind"], "name": name or own_id, "state": row["state"]}
                for own_id, name in row["things"]
            ]
    things.sort(key=lambda thing: (thing["kind"], thing["name"]))
    return vars(facility) | {"folders": dict(sorted(counts.items())), "things": things}
