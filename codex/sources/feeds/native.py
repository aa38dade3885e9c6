"""The artifacts and links that snapshots and stream events carry.

What is accepted here gives a valid record, so a feed's faults are all found while it is read.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final, get_args

import msgspec

from codex.model.generated.slots import ArtifactSlots, RelationshipSlots
from codex.model.generated.vocabulary import Layer, Relation
from codex.model.ids import MAX_ID_BYTES
from codex.model.records import RELATIONSHIP, Record
from codex.sources.base import Notice
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.placement import Placement, is_local
from codex.support.dates import parse_moment, timestamp
from codex.support.density import is_nested_deeper

MAX_LISTED_FAULTS = 100
MAX_METADATA_DEPTH = 100

_LAYERS: dict[str, Layer] = {layer: layer for layer in get_args(Layer)}
_RELATIONS: dict[str, Relation] = {
    "documents": "DOCUMENTS",
    "implements": "IMPLEMENTS",
    "depends_on": "DEPENDS_ON",
    "references": "REFERENCES",
    "includes": "DEPENDS_ON",
}
_IS_CODE = re.compile(
    r"\.(pyi?|[cm]?[jt]sx?|[ch](pp|xx)?|cc|cs|go|rs|java|kt|scala|rb|php|swift|f9\d|m|sh)$"
).search
_SNAKE = re.compile(r"_([a-z])")
_ARTIFACT_TEXTS: Final = ("language", "owner", "hash")


class FieldError(ValueError):
    """The faults of one object, each as a key and a cause."""

    def __init__(self, *faults: tuple[str, str]) -> None:
        self.faults = faults


class End(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """An end of a link: by the provider's id, by the entity id of a path, or by both."""

    provider_id: str | None
    entity_id: str | None


class Faults:
    """Gathers what is wrong with a feed, so that one refusal lists it all."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._found: list[tuple[int, str]] = []

    def add(self, path: str, line: int, error: FieldError) -> None:
        self._found += ((line, f"{path}{'.' * bool(k)}{k}: {cause}") for k, cause in error.faults)
        if len(self._found) >= MAX_LISTED_FAULTS:
            self.raise_any(f"\n  and perhaps more: reading stops at {MAX_LISTED_FAULTS} faults")

    def raise_any(self, ending: str = "") -> None:
        if self._found:
            (first_line, first), *rest = self._found
            others = "".join(f"\n  line {line}: {fault}" for line, fault in rest)
            raise self._feed.fault(first + others + ending, first_line)


class Translator:
    def __init__(self, placement: Placement) -> None:
        self._placement = placement
        self._outside: set[str] = set()
        self._faults: list[tuple[str, str]] = []

    def artifact(self, given: Any) -> Record:
        self._begin(given)
        uri, path = self._text(given, "uri"), self._text(given, "path")
        entity_id = self._entity_id(uri, path, "uri" if uri else "path")
        if entity_id is None:
            raise FieldError(*self._faults or [("uri", "an artifact needs a `uri` or a `path`")])
        record: ArtifactSlots = {}
        if uri:
            record["uri"] = uri
        if provider_id := self._text(given, "id"):
            record["provider_id"] = provider_id
        if layer := self._layer(given.get("layer"), entity_id):
            record["layer"] = layer
        for key in _ARTIFACT_TEXTS:
            if key in given and (text := self._text(given, key)):
                record[key] = text
        if "lastSynchronizedAt" in given and (moment := self._moment(given, "lastSynchronizedAt")):
            record["last_synchronized_at"] = moment
        self._end(record, given)
        return {"type": "File" if entity_id[0] == "f" else "Artifact", "id": entity_id, **record}

    def link(self, given: Any) -> tuple[Record, End, End]:
        """The record lacks its `source` and `target`, which the caller works out from the ends."""
        self._begin(given)
        source = self._link_end(given, "sourceId", "sourceUri", "sourcePath")
        target = self._link_end(given, "targetId", "targetUri", "targetPath")
        relation, record = self._relation(given)
        if (confidence := given.get("confidence")) is not None:
            record["confidence"] = self._confidence(confidence)
        if "id" in given and (provider_id := self._text(given, "id")):
            record["provider_id"] = provider_id
        if "createdBy" in given and (creator := self._text(given, "createdBy")):
            record["created_by"] = creator
        if "createdAt" in given and (moment := self._moment(given, "createdAt")):
            record["created_at"] = moment
        for holder in (given, given.get("metadata")):
            if type(holder) is dict and type(holder.get("rationale")) is str:
                record["rationale"] = self._text(holder, "rationale")
        self._end(record, given)
        return {"type": RELATIONSHIP, "relation": relation, **record}, source, target

    def _relation(self, given: dict[str, Any]) -> tuple[Relation | None, RelationshipSlots]:
        kind = given.get("kind")
        if type(kind) is not str or kind not in _RELATIONS:
            kind = re.sub(r"^depends[ -]?on$", "depends_on", str(kind).strip().lower())
            if kind not in _RELATIONS:
                self._choose_from("kind", given.get("kind"), tuple(_RELATIONS))
        return _RELATIONS.get(kind), {"kind": kind} if kind == "includes" else {}

    def notices(self) -> Iterator[Notice]:
        if self._outside:
            yield Notice(
                f"{len(self._outside):,} of its paths are outside the workspace, such as "
                f"{min(self._outside)}, and match no file here; if the feed was made elsewhere, "
                "say where with `load --root`, or `root` under [feeds] in codex.toml"
            )

    def _begin(self, given: object) -> None:
        if type(given) is not dict:
            raise FieldError(("", "must be an object" if given is not None else "is missing"))
        if self._faults:
            self._faults = []
        if "_" in "".join(given):
            accept_snake_case(given)

    def _end(self, record: ArtifactSlots | RelationshipSlots, given: dict[str, Any]) -> None:
        if (metadata := given.get("metadata")) is not None:
            record["metadata"] = metadata
            if fault := unstorable(metadata):
                self._faults.append(("metadata", fault))
        if self._faults:
            raise FieldError(*self._faults)

    def _text(self, given: dict[str, Any], key: str) -> str | None:
        value = given.get(key)
        if value is None or (type(value) is str and (value.isascii() or not unstorable(value))):
            return value
        if type(value) is int:
            return str(value)
        self._faults.append((key, unstorable(value) or f"must be text, not {shown(value)}"))
        return None

    def _link_end(self, given: dict[str, Any], id_key: str, uri_key: str, path_key: str) -> End:
        provider_id = self._text(given, id_key)
        if provider_id and uri_key not in given and path_key not in given:
            return End(provider_id, None)
        uri, path = self._text(given, uri_key), self._text(given, path_key)
        end = End(provider_id, self._entity_id(uri, path, uri_key if uri else path_key))
        if not (end.provider_id or end.entity_id):
            self._faults.append((id_key, f"a link needs `{id_key}`, `{path_key}` or `{uri_key}`"))
        return end

    def _entity_id(self, uri: str | None, path: str | None, key: str) -> str | None:
        location = (uri or path or "").strip()
        if not location:
            return None
        placed = self._placement.path(location, is_uri=bool(uri))
        placed = placed or (self._placement.path(path) if path and uri else None)
        if not placed and is_local(location):
            self._outside.add(location)
        entity_id = f"file:{placed}" if placed else f"artifact:{location}"
        if len(entity_id) > MAX_ID_BYTES // 4 and len(entity_id.encode()) > MAX_ID_BYTES:
            self._faults.append((key, f"is longer than the limit of {MAX_ID_BYTES:,} bytes"))
        return entity_id

    def _layer(self, given: object, entity_id: str) -> Layer | None:
        if given is None or given == "":
            return "code" if _IS_CODE(entity_id) else None
        if not (layer := _LAYERS.get(str(given).strip().lower())):
            self._choose_from("layer", given, tuple(_LAYERS))
        return layer

    def _confidence(self, given: Any) -> float:
        try:
            number = given if type(given) in (int, float) else float(str(given))
            if number == number:
                return 0.0 if number <= 0 else 1.0 if number >= 1 else number
        except ValueError:
            pass
        self._faults.append(("confidence", f"must be a number, not {shown(given)}"))
        return 0.0

    def _moment(self, given: dict[str, Any], key: str) -> str | None:
        try:
            return moment(given[key])
        except ValueError as error:
            self._faults.append((key, str(error)))
            return None

    def _choose_from(self, key: str, given: object, choices: tuple[str, ...]) -> None:
        self._faults.append((key, f"must be one of {', '.join(choices)}, not {shown(given)}"))


def accept_snake_case(given: dict[str, Any]) -> None:
    for key in [key for key in given if "_" in key]:
        given.setdefault(_SNAKE.sub(lambda found: found[1].upper(), key), given[key])


def declared_provider(given: dict[str, Any]) -> str | None:
    return declared(given, ("provider", "providerId", "provider_id"))


def declared(given: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    """The first text under one of `keys`, in an object or in its `metadata`."""
    holders = [each for each in (given, given.get("metadata")) if isinstance(each, dict)]
    texts = (holder.get(key) for holder in holders for key in keys)
    return next((t for t in texts if isinstance(t, str) and t and not unstorable(t)), None)


def moment(given: object) -> str | None:
    if given is None or given == "":
        return None
    if type(given) is not str:
        raise ValueError(f"must be a date such as 2025-10-17T12:34:56Z, not {shown(given)}")
    return _timestamp(given)


@lru_cache(maxsize=1024)
def _timestamp(text: str) -> str:
    return timestamp(parse_moment(text))


def unstorable(value: object) -> str | None:
    """Why a JSON value cannot be kept, if it cannot."""
    try:
        encoded = msgspec.json.encode(value)
    except UnicodeEncodeError:
        return "holds half of a surrogate pair, which is not text"
    except RecursionError:
        encoded = b"[" * (MAX_METADATA_DEPTH + 1)
    if encoded.count(b"[") + encoded.count(b"{") <= MAX_METADATA_DEPTH:
        return None
    too_deep = is_nested_deeper(value, MAX_METADATA_DEPTH)
    return f"is nested deeper than the limit of {MAX_METADATA_DEPTH}" if too_deep else None


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "an array"
    return "nothing" if value is None else f"`{str(value)[:100]}`"
