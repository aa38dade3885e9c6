"""JSON-LD. Documents with our context are streamed; any other goes through pyld."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from codex.model.document import FORMAT_IRI, FORMAT_TERM, FORMAT_VERSION, context
from codex.model.generated.structs import STRUCTS
from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.model.ids import class_of, id_from_iri
from codex.model.records import RELATIONSHIP, Record
from codex.model.validation import WrongEndsError, validated
from codex.sources.base import Notice, Parsed
from codex.sources.feeds.feed import Feed
from codex.support.versioned import (
    check_version,
)

_LISTED_NAMES = 10
_SIMPLE_TERM = re.compile(r"[^@:A-Z]+").fullmatch
_SLOTS = {kind: frozenset(struct.__struct_fields__) for kind, struct in STRUCTS.items()}
_context = cache(context)


class Unmapped:
    """What a document says that the ontology has no place for."""

    def __init__(self) -> None:
        self.keys: Counter[str] = Counter()
        self.types: Counter[str] = Counter()
        self._links: list[Notice] = []
        self._unlisted_links = 0

    def add_link(self, error: WrongEndsError, line: int | None) -> None:
        if len(self._links) < _LISTED_NAMES:
            self._links.append(Notice(error.notice, line))
        else:
            self._unlisted_links += 1

    def notices(self) -> Iterator[Notice]:
        yield from self._links
        if self._unlisted_links:
            yield Notice(f"left out {self._unlisted_links:,} more links with the wrong ends")
        for what, counts in (("keys", self.keys), ("nodes of types", self.types)):
            if counts:
                names = [f"`{name[:100]}` ({counts[name]:,})" for name in sorted(counts)]
                rest = len(names) - _LISTED_NAMES
                listed = ", ".join(names[:_LISTED_NAMES]) + f" and {rest:,} more" * (rest > 0)
                yield Notice(f"dropped {what} that are not in the ontology: {listed}")


def read(feed: Feed) -> Iterator[Parsed]:
    dropped = Unmapped()
    empty = True
    for record in _streamed(feed, dropped) if _is_ours(feed) else _read_whole(feed, dropped):
        empty = False
        yield record
    if empty:
        notices = list(dropped.notices())
        hints = "".join(f"; {notice.message}" for notice in notices)
        cause = f"holds no entities or relationships in codex's vocabulary{hints}"
        raise feed.fault(cause, notices[0].line if notices else None)
    yield from dropped.notices()


def _streamed(feed: Feed, dropped: Unmapped) -> Iterator[Record]:
    outer = {}
    with feed.json() as cursor:
        for key in cursor.members():
            if key != "@graph":
                outer[key] = cursor.value()
                continue
            for node in cursor.items() if cursor.peek() == "[" else [cursor.value()]:
                if not isinstance(node, dict):
                    raise feed.fault("an item of `@graph` is not an object", cursor.line)
                try:
                    record = _record(node, dropped) if _is_plain(node) else None
                except WrongEndsError as error:
                    dropped.add_link(error, cursor.line)
                    continue
                except ValueError:
                    record = None
                if record:
                    yield record
                else:  # Not as we write it, but JSON-LD has many spellings.
                    document = {"@context": _context(), "@graph": node}
                    yield from _through_pyld(feed, document, dropped, cursor.line)
        cursor.finish()
    if len(outer) > 1:
        yield from _through_pyld(feed, outer, dropped, None)


def _read_whole(feed: Feed, dropped: Unmapped) -> Iterator[Record]:
    with feed.json() as cursor:
        document = cursor.value()
        cursor.finish()
    return _through_pyld(feed, document, dropped, None)


def _through_pyld(
    feed: Feed, document: object, dropped: Unmapped, line: int | None
) -> Iterator[Record]:
    from codex.sources.feeds import foreign

    try:
        for node in foreign.nodes(document, _context(), dropped.keys):
            entity_id = node.get("id") or id_from_iri(node.get("iri", ""))
            kind = _class(node.get("type"), entity_id)
            if kind in _SLOTS:
                try:
                    yield _record(node | {"type": kind}, dropped)
                except WrongEndsError as error:
                    dropped.add_link(error, line)
            elif entity_id and ":" not in kind:  # Meant to be ours, so a mistake.
                raise ValueError(
                    f"{entity_id!s:.100}: `{kind:.100}` is not a class of the ontology"
                )
            else:
                dropped.types[kind] += 1
    except ValueError as error:
        raise feed.fault(str(error), line) from None


def _is_ours(feed: Feed) -> bool:
    """Whether the context has our version, and gives no term another meaning than we do."""
    given = None
    with feed.json() as cursor:
        for key in cursor.members() if cursor.peek() == "{" else ():
            if key == "@context":
                given = cursor.value()
                break
            cursor.skip()
    for part in given if isinstance(given, list) else [given]:
        marker = part.get(FORMAT_TERM) if isinstance(part, dict) else None
        if marker is not None:
            version = str(marker).removeprefix(FORMAT_IRI)
            check_version(version, FORMAT_VERSION, feed.name, cursor.line)
    ours = _context()
    return (
        isinstance(given, dict)
        and FORMAT_TERM in given
        and all(_meaning(ours.get(term, term)) == _meaning(given[term]) for term in given)
    )


def _meaning(definition: object) -> str:
    """Without its type and container, which may differ between releases."""
    named = definition.get("@id") if isinstance(definition, dict) else definition
    return str(named).removeprefix("codex:")


def _is_plain(node: dict[str, Any]) -> bool:
    kind = node.get("type")
    slots = _SLOTS.get(kind) if type(kind) is str else None
    if slots is None:
        return False
    return slots.issuperset(node) or all(_SIMPLE_TERM(key) for key in node.keys() - slots)


def _record(node: dict[str, Any], dropped: Unmapped) -> Record:
    record, slots = node.copy(), _SLOTS[node["type"]]
    unknown = () if slots.issuperset(node) else node.keys() - slots
    for key in unknown:
        del record[key]
    iri = record.pop("iri", None)
    if node["type"] == RELATIONSHIP:
        record.pop("triple", None)
        record["source"], record["target"] = _id(node.get("source")), _id(node.get("target"))
    elif "id" not in node:
        record["id"] = _id(iri)
    validated(record)
    if unknown:
        dropped.keys.update(unknown)
    return record


def _class(given: object, entity_id: object) -> str:
    """Of no type or several, such as File and Artifact, the one that the id stands for."""
    names = [str(name) for name in (given if isinstance(given, list) else [given]) if name]
    implied = class_of(str(entity_id))
    if implied and (not names or set(names) & set(LABELS_OF_CLASS[implied])):
        return implied
    return RELATIONSHIP if RELATIONSHIP in names else ", ".join(names) or "none"


def _id(iri: object) -> str:
    if not isinstance(iri, str):
        raise ValueError("an entity needs an `id`, and a relationship a `source` and a `target`")
    if entity_id := id_from_iri(iri):
        return entity_id
    if class_of(iri):
        return iri
    raise ValueError(
        f"`{iri[:100]}` is neither a `urn:codex:` IRI nor that of an entity with an id"
    )
