"""Holds records to the generated classes, and to what Neo4j can store."""

from collections.abc import Callable
from functools import cache

import msgspec

from codex.model.ends import wrong_ends
from codex.model.ids import MAX_ID_BYTES, class_of
from codex.model.records import RELATIONSHIP, Record, split_place
from codex.support.density import is_nested_deeper

_encode = msgspec.json.Encoder().encode
_MAX_DEPTH = 200  # As in pydantic.
_INTEGERS = range(-(2**63), 2**63)


class InvalidRecordError(ValueError):
    """A record that the ontology does not allow."""

    def __init__(self, record: Record, cause: str) -> None:
        super().__init__(f"{_describe(record)}: {cause}")
        self._evidence = record.get("evidence")

    def place(self, source: str) -> tuple[str, int | None]:
        """The source, with the record's line when its evidence gives one there."""
        for item in self._evidence if isinstance(self._evidence, list) else ():
            if (found := split_place(str(item)))[0] == source:
                return found
        return source, None


class WrongEndsError(InvalidRecordError):
    """A link that is sound but for its ends. Readers leave it out, and keep the rest."""

    @property
    def notice(self) -> str:
        return f"left out {self}"


def validated(record: Record) -> bytes:
    """The record as JSON, once it has been found valid."""
    kind, misjoined = record.get("type"), None
    try:
        if not isinstance(kind, str):
            raise ValueError("it has no known type, or its id no known prefix")
        encoded = _encode(record)
        try:
            _quick_check(kind)(encoded)
        except msgspec.DecodeError:
            _full_check(kind, record, encoded)
        if len(encoded) > 2 * _MAX_DEPTH and _is_too_deep(record, encoded):
            raise ValueError(f"it is nested deeper than the limit of {_MAX_DEPTH}")
        if kind == RELATIONSHIP:
            source, target = _check_id(record["source"]), _check_id(record["target"])
            misjoined = wrong_ends(record["relation"], source, target)
        elif _check_id(record["id"]) != kind:
            raise ValueError(f"the id's prefix is not that of a {kind}")
    except (ValueError, TypeError, RecursionError) as error:
        raise InvalidRecordError(record, _cause(error)) from None
    if misjoined:
        raise WrongEndsError(record, misjoined)
    return encoded


@cache
def _quick_check(kind: str) -> Callable[[bytes], object]:
    """Passes the usual valid records, at a tenth of pydantic's cost and without importing it."""
    from codex.model.generated.structs import STRUCTS

    if kind not in STRUCTS:
        raise ValueError(f"`{kind}` is not a class of the ontology")
    return msgspec.json.Decoder(STRUCTS[kind]).decode


def _full_check(kind: str, record: Record, encoded: bytes) -> None:
    from codex.model.generated import classes

    getattr(classes, kind).__pydantic_validator__.validate_json(encoded, strict=True)
    for name, value in record.items():
        if type(value) is int and value not in _INTEGERS:
            raise ValueError(f"`{name}` does not fit in 64 bits")


def _is_too_deep(record: Record, encoded: bytes) -> bool:
    brackets = encoded.count(b"[") + encoded.count(b"{")
    return brackets > _MAX_DEPTH and is_nested_deeper(record, _MAX_DEPTH + 1)


def _cause(error: Exception) -> str:
    from pydantic import ValidationError

    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(f"`{'.'.join(map(str, e['loc']))}`: {e['msg']}" for e in error.errors()[:5])


def _check_id(entity_id: str) -> str:
    kind = class_of(entity_id)
    if kind is None:
        raise ValueError(f"`{entity_id[:100]}` is not an id such as `file:src/a.py`")
    if len(entity_id) > MAX_ID_BYTES // 4 and len(entity_id.encode()) > MAX_ID_BYTES:
        raise ValueError(f"an id is longer than the limit of {MAX_ID_BYTES:,} bytes")
    return kind


def _describe(record: Record) -> str:
    parts = (record.get(slot) for slot in ("id", "source", "relation", "target"))
    text = " ".join(str(part)[:100] for part in parts if part is not None) or "a record"
    return text.encode(errors="backslashreplace").decode()
