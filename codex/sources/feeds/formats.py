"""Tells a feed's format from its content. Each format is a module with a `read`."""

import importlib
import re
from collections.abc import Iterator
from typing import Literal

from codex.sources.base import Parsed
from codex.sources.feeds.cursor import Cursor
from codex.sources.feeds.feed import Feed

Format = Literal["jsonld", "snapshot", "events", "lsif", "scip_json", "scip_binary"]

_KNOWN = (
    "`artifacts` of a snapshot, `sequenceId` of an event, `documents` of SCIP, "
    "`@context` of JSON-LD, or `type` of an LSIF vertex"
)
# SCIP opens with a tag that is also a line feed, but goes on to bytes that no JSON has.
_PROTOBUF = re.compile(rb"\x12|\x1a|\n[^\0]{0,300}?[\x01-\x08\x0e-\x1d]|\n\0(\x12|\x1a|$)")
_EVENT_KIND = re.compile(r"(artifact|link)[-_](upsert|remove)", re.IGNORECASE)
_SCIP_METADATA = frozenset({"toolInfo", "tool_info"})
_SCIP_DOCUMENT = frozenset({"relativePath", "relative_path", "occurrences"})


def read(feed: Feed) -> Iterator[Parsed]:
    """Whoever reads to the end without an `InputError` has been given only valid records."""
    yield from importlib.import_module(f"{__package__}.{detect(feed)}").read(feed)


def detect(feed: Feed) -> Format:
    with feed.binary() as stream:
        if _PROTOBUF.match(stream.peek(512)):
            return "scip_binary"
    with feed.json() as cursor:
        first = cursor.peek()
        if not first:
            raise feed.fault("is empty")
        found = None
        if first == "{":
            found = _of_object(feed, cursor)
        elif first == "[":
            for item in cursor.items():
                pairs = item.items() if isinstance(item, dict) else ()
                found = next(filter(None, (_shown_by(*pair) for pair in pairs)), None)
                break
            else:
                raise feed.fault("is empty", cursor.line)
        else:
            cause = f"it starts with {first!a}, and is neither JSON nor binary SCIP"
            raise feed.fault(f"is in no known format: {cause}", cursor.line)
    if found is None:
        raise feed.fault(f"is in no known format: its first object lacks the {_KNOWN}", 1)
    return found


def _of_object(feed: Feed, cursor: Cursor) -> Format | None:
    likely: Format | None = None
    keys = set()
    for key in cursor.members():
        keys.add(key)
        if key == "artifacts":
            return "snapshot"
        if key in ("@context", "@graph"):
            return "jsonld"
        if cursor.peek() == "[":
            for item in cursor.items():
                if key == "documents" and isinstance(item, dict) and _SCIP_DOCUMENT & item.keys():
                    return "scip_json"
            continue
        value = cursor.value()
        likely = likely or _shown_by(key, value)
        if key == "metadata" and isinstance(value, dict) and _SCIP_METADATA & value.keys():
            keys.add("documents")
    if {"nodes", "links"} <= keys:
        raise feed.fault("is a named graph, not a feed: add it with `codex graph add`", 1)
    if likely is None and "links" in keys:
        return "snapshot"
    return likely or ("scip_json" if "documents" in keys else None)


def _shown_by(key: str, value: object) -> Format | None:
    if key in ("@context", "@graph", "@id", "@type"):
        return "jsonld"
    if key in ("sequenceId", "sequence_id") or (key == "kind" and _EVENT_KIND.match(str(value))):
        return "events"
    return "lsif" if key == "type" and value in ("vertex", "edge") else None
