"""Runs in cartography's own environment: loads a snapshot and prints the seconds it took."""

import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import neo4j
from cartography.client.core.tx import load, load_matchlinks
from cartography.models.core import relationships as links
from cartography.models.core.common import PropertyRef
from cartography.models.core.nodes import CartographyNodeProperties, CartographyNodeSchema

_UPDATED = PropertyRef("lastupdated", set_in_kwargs=True)


def _ref(name: str, bound: bool = False) -> PropertyRef:
    return PropertyRef(name, set_in_kwargs=bound)


_ID, _PATH, _LAYER = _ref("id"), _ref("uri"), _ref("layer")
_OWNER_LABEL, _OWNER_ID = _ref("_sub_resource_label", True), _ref("_sub_resource_id", True)


@dataclass(frozen=True)
class FileProperties(CartographyNodeProperties):
    id: PropertyRef = _ID
    path: PropertyRef = _PATH
    layer: PropertyRef = _LAYER
    lastupdated: PropertyRef = _UPDATED


@dataclass(frozen=True)
class LinkProperties(links.CartographyRelProperties):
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
    uri, username, password, file = json.load(sys.stdin)
    feed = json.loads(Path(file).read_text())
    owner = {"_sub_resource_label": "Peer", "_sub_resource_id": "1"}
    with (
        neo4j.GraphDatabase.driver(
            uri, auth=(username, password), telemetry_disabled=True
        ) as driver,
        driver.session() as session,
    ):
        started = time.perf_counter()
        load(session, PeerFile(), feed["artifacts"], lastupdated=1)
        load_matchlinks(session, PeerLink(), feed["links"], lastupdated=1, **owner)
        seconds = time.perf_counter() - started
        (written,) = session.run("MATCH ()-[r:PEER_LINK]->() RETURN count(r)").single(strict=True)
        session.run("MATCH (n:PeerFile) CALL (n) { DETACH DELETE n } IN TRANSACTIONS").consume()
    if written != len(feed["links"]):
        sys.exit(f"cartography wrote {written} of {len(feed['links'])} links")
    print(seconds)


if __name__ == "__main__":
    main()
