"""JSON-LD. Documents with our context are streamed; any other goes through pyld."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from codex.loaders.base import Notice, Parsed
from codex.loaders.feeds.feed import Feed
from codex.model.document import FORMAT_IRI, FORMAT_TERM, FORMAT_VERSION, context
from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.model.ids import class_of, id_from_iri
from codex.model.records import RELATIONSHIP, Record
from codex.model.validation import InvalidRecordError, validated

_LISTED_NAMES = 10

Located = tuple[Any, int | None]


class Dropped:
    """What a document says that the ontology has no place for."""

    def __init__(self) -> None:
        self.keys: Counter[str] = Counter()
        self.types: Counter[str] = Counter()

    def notices(self) -> Iterator[Notice]:
        for what, counts in (("keys", self.keys), ("nodes of types", self.types)):
            if counts:
                names = [f"`{name[:100]}` ({counts[name]:,})" for name in sorted(counts)]
                rest = len(names) - _LISTED_NAMES
                listed = ", ".join(names[:_LISTED_NAMES]) + f" and {rest:,} more" * (rest > 0)
                yield Notice(f"dropped {what} that are not in the ontology: {listed}")


def read(feed: Feed) -> Iterator[Parsed]:
    dropped = Dropped()
    empty = True
    for node, line in _nodes(feed, dropped):
        try:
            record = _record(node, dropped)
        except ValueError as error:
            raise feed.fault(str(error), line) from None
        if record:
            empty = False
            yield record
    if empty:
        hints = "".join(f"; {notice.message}" for notice in dropped.notices())
        raise feed.fault(f"holds no entities or relationships in codex's vocabulary{hints}")
    yield from dropped.notices()


def line_of_invalid_record(feed: Feed) -> int | None:
    """Validation comes after reading, so the line is sought only once a record has failed it."""
    dropped = Dropped()
    for node, line in _nodes(feed, dropped):
        try:
            if record := _record(node, dropped):
                validated(record)
        except InvalidRecordError:
            return line
    return None


def _nodes(feed: Feed, dropped: Dropped) -> Iterator[Located]:
    if not _is_ours(feed):
        from codex.loaders.feeds import foreign

        yield from ((node, None) for node in foreign.nodes(feed, dropped.keys))
        return
    with feed.json() as cursor:
        outer = {}
        for key in cursor.keys():  # noqa: SIM118
            if key == "@graph":
                for node in cursor.items() if cursor.peek() == "[" else [cursor.value()]:
                    yield node, cursor.line
            else:
                outer[key] = cursor.value()
        cursor.finish()
    del outer["@context"]
    if "type" in outer or "@type" in outer:
        yield outer, 1


def _is_ours(feed: Feed) -> bool:
    """Whether the context has our version, and gives no term another meaning than we do."""
    given = None
    with feed.json() as cursor:
        for key in cursor.keys() if cursor.peek() == "{" else ():
            if key == "@context":
                given = cursor.value()
                break
            cursor.skip()
    for part in given if isinstance(given, list) else [given]:
        marker = part.get(FORMAT_TERM) if isinstance(part, dict) else None
        if marker is not None and marker != f"{FORMAT_IRI}{FORMAT_VERSION}":
            version = str(marker).removeprefix(FORMAT_IRI)[:100]
            cause = f"this codex reads format version {FORMAT_VERSION}, not {version}: upgrade it"
            raise feed.fault(cause, cursor.line)
    ours = context()
    return (
        isinstance(given, dict)
        and FORMAT_TERM in given
        and all(ours.get(term, {"@id": term}) == meaning for term, meaning in given.items())
    )


def _record(node: Any, dropped: Dropped) -> Record | None:
    if not isinstance(node, dict):
        raise ValueError("an item of `@graph` is not an object")
    iri = node.pop("iri", None) or node.pop("@id", None)
    kind = node.get("type") or node.pop("@type", None)
    if not isinstance(kind, str) or kind not in _slots():
        kind = _class(kind, node.get("id") or id_from_iri(str(iri)))
        if kind not in _slots():
            dropped.types[kind] += 1
            return None
    node["type"] = kind
    if not _slots()[kind].issuperset(node):
        for key in node.keys() - _slots()[kind]:
            dropped.keys[key] += 1
            del node[key]
    if kind == RELATIONSHIP:
        node["source"], node["target"] = _id(node.get("source")), _id(node.get("target"))
    elif "id" not in node:
        node["id"] = _id(iri)
    return node


def _class(given: Any, entity_id: Any) -> str:
    """Of no type or several, such as File and Artifact, the one that the id stands for."""
    names = [str(name) for name in (given if isinstance(given, list) else [given]) if name]
    implied = class_of(str(entity_id))
    if implied and (not names or set(names) & set(LABELS_OF_CLASS[implied])):
        return implied
    return RELATIONSHIP if RELATIONSHIP in names else ", ".join(names) or "none"


def _id(iri: Any) -> str:
    if isinstance(iri, dict):
        iri = iri.get("iri") or iri.get("@id")
    if not isinstance(iri, str):
        raise ValueError("an entity needs an `id`, and a relationship a `source` and a `target`")
    if entity_id := id_from_iri(iri):
        return entity_id
    if class_of(iri):
        return iri
    raise ValueError(
        f"`{iri[:100]}` is neither a `urn:codex:` IRI nor that of an entity with an id"
    )


@cache
def _slots() -> dict[str, frozenset[str]]:
    from codex.model.generated import classes

    kinds = (RELATIONSHIP, *LABELS_OF_CLASS)
    return {kind: frozenset(getattr(classes, kind).model_fields) for kind in kinds}
