"""Runs in cartography's own environment: loads a snapshot and prints the seconds spent writing.

It stores the properties that codex does, under its own indexes.
"""

import json
import os
import re
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import neo4j
from cartography.client.core.tx import load, load_matchlinks
from cartography.models.core import relationships as links
from cartography.models.core.common import PropertyRef
from cartography.models.core.nodes import CartographyNodeProperties, CartographyNodeSchema

_UPDATED = PropertyRef("lastupdated", set_in_kwargs=True)


def _ref(name: str, bound: bool = False) -> PropertyRef:
    return PropertyRef(name, set_in_kwargs=bound)


_IRI, _ID, _PATH, _LAYER, _WORDS = map(_ref, ("iri", "id", "uri", "layer", "words"))
_PROJECT, _EVIDENCE = _ref("project", True), _ref("evidence", True)
_CONFIDENCE, _CREATOR = _ref("confidence", True), _ref("created_by", True)
_OWNER_LABEL, _OWNER_ID = _ref("_sub_resource_label", True), _ref("_sub_resource_id", True)


@dataclass(frozen=True)
class FileProperties(CartographyNodeProperties):
    id: PropertyRef = _IRI
    entity_id: PropertyRef = _PATH
    provider_id: PropertyRef = _ID
    project: PropertyRef = _PROJECT
    name: PropertyRef = _PATH
    path: PropertyRef = _PATH
    uri: PropertyRef = _PATH
    words: PropertyRef = _WORDS
    evidence: PropertyRef = _EVIDENCE
    layer: PropertyRef = _LAYER
    lastupdated: PropertyRef = _UPDATED


@dataclass(frozen=True)
class LinkProperties(links.CartographyRelProperties):
    confidence: PropertyRef = _CONFIDENCE
    created_by: PropertyRef = _CREATOR
    evidence: PropertyRef = _EVIDENCE
    lastupdated: PropertyRef = _UPDATED
    _sub_resource_label: PropertyRef = _OWNER_LABEL
    _sub_resource_id: PropertyRef = _OWNER_ID


_FILE, _LINK = FileProperties(), LinkProperties()
_SOURCE = links.make_source_node_matcher({"id": _ref("sourceId")})
_TARGET = links.make_target_node_matcher({"id": _ref("targetId")})


@dataclass(frozen=True)
class PeerFile(CartographyNodeSchema):
    label: str = "PeerFile"
    properties: FileProperties = _FILE


@dataclass(frozen=True)
class PeerLink(links.CartographyRelSchema):
    source_node_label: str = "PeerFile"
    source_node_matcher: links.SourceNodeMatcher = _SOURCE
    target_node_label: str = "PeerFile"
    target_node_matcher: links.TargetNodeMatcher = _TARGET
    direction: links.LinkDirection = links.LinkDirection.OUTWARD
    rel_label: str = "PEER_LINK"
    properties: LinkProperties = _LINK


def main() -> None:
    uri, username, password, file = json.loads(os.environ["BENCH_JOB"])
    feed, project = json.loads(Path(file).read_text()), f"peer-{uuid4().hex[:8]}"
    iris = {}
    for artifact in feed["artifacts"]:
        artifact["iri"] = iris[artifact["id"]] = f"urn:codex:{project}:file:{artifact['uri']}"
        artifact["words"] = " ".join(re.findall(r"\w+", f"file {artifact['uri']}"))
    for link in feed["links"]:
        link["sourceId"], link["targetId"] = iris[link["sourceId"]], iris[link["targetId"]]
    shared = {"lastupdated": 1, "project": project, "evidence": ["data/loaded/feed.json"]}
    of_links = {"confidence": 1.0, "created_by": "feed"}
    of_links |= {"_sub_resource_label": "Peer", "_sub_resource_id": project}
    count = "MATCH ()-[r:PEER_LINK]->() RETURN count(r)"
    with (
        neo4j.GraphDatabase.driver(
            uri, auth=(username, password), telemetry_disabled=True
        ) as driver,
        driver.session() as session,
    ):
        (before,) = session.run(count).single(strict=True)
        started = time.perf_counter()
        load(session, PeerFile(), feed["artifacts"], **shared)
        load_matchlinks(session, PeerLink(), feed["links"], **shared, **of_links)
        seconds = time.perf_counter() - started
        (after,) = session.run(count).single(strict=True)
    if after - before != len(feed["links"]):
        sys.exit(f"cartography wrote {after - before} of {len(feed['links'])} links")
    print(seconds)


if __name__ == "__main__":
    main()
