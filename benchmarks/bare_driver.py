"""The baseline: the driver alone, writing a finished graph under the same indexes."""

import time
from collections import defaultdict
from typing import Any
from uuid import uuid4

import neo4j

from codex.database.download import stored_entities, stored_relationships
from codex.database.endpoint import find_endpoint
from codex.database.project import Project
from codex.model.ids import iri
from codex.support.progress import SILENT

BATCH = 5_000


def seconds_to_write(finished: Project) -> float:
    """Copy a project under another name. Only the writing is timed: the rows are made first."""
    copy = f"bare-{uuid4().hex[:8]}"
    statements: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for _, labels, properties in stored_entities(finished):
        row = properties | {"iri": iri(copy, properties["id"]), "project": copy}
        statements[f"CREATE (n:{':'.join(sorted(labels))}) SET n = row"].append(row)
    for link, properties in stored_relationships(finished):
        ends = {"source": iri(copy, link.source), "target": iri(copy, link.target)}
        statements[
            "MATCH (a:Entity {iri: row.source}) MATCH (b:Entity {iri: row.target}) "
            f"CREATE (a)-[r:{link.relation}]->(b) SET r = row.properties"
        ].append(ends | {"properties": properties})

    server = find_endpoint(SILENT)
    auth = (server.username, server.password or "")
    with (
        neo4j.GraphDatabase.driver(server.uri, auth=auth, telemetry_disabled=True) as driver,
        driver.session(database=server.database) as session,
    ):
        session.run("RETURN 1").consume()
        started = time.perf_counter()
        for statement, rows in statements.items():
            for first in range(0, len(rows), BATCH):
                batch = rows[first : first + BATCH]
                session.run(f"UNWIND $rows AS row {statement}", rows=batch).consume()
        return time.perf_counter() - started
