"""Holds records to the generated classes, and to what Neo4j can store."""

from functools import cache
from typing import Any

import msgspec

from codex.model.generated.vocabulary import LABELS_OF_CLASS
from codex.model.ids import MAX_ID_BYTES, class_of
from codex.model.records import RELATIONSHIP, Record, split_place

_encode = msgspec.json.Encoder().encode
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


def validated(record: Record) -> bytes:
    """The record as JSON, once it has been found valid."""
    kind = record.get("type")
    try:
        if not isinstance(kind, str):
            raise ValueError("it has no known type, or its id no known prefix")
        encoded = _encode(record)
        _validator(kind).validate_json(encoded, strict=True)
        if kind == RELATIONSHIP:
            _check_id(record["source"])
            _check_id(record["target"])
        elif _check_id(record["id"]) != kind:
            raise ValueError(f"the id's prefix is not that of a {kind}")
        for name, value in record.items():
            if type(value) is int and value not in _INTEGERS:
                raise ValueError(f"`{name}` does not fit in 64 bits")
    except (ValueError, TypeError, RecursionError) as error:
        raise InvalidRecordError(record, _cause(error)) from None
    return encoded


@cache
def _validator(kind: str) -> Any:
    from codex.model.generated import classes  # Slow, and a sync with no change needs none.

    if kind != RELATIONSHIP and kind not in LABELS_OF_CLASS:
        raise ValueError(f"`{kind}` is not a class of the ontology")
    return getattr(classes, kind).__pydantic_validator__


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
