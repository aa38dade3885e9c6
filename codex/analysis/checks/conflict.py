"""A finding, and how a row of a check becomes one."""

import hashlib
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import msgspec

from codex.model.records import place, split_place

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


@dataclass(frozen=True)
class Conflict:
    type: str
    severity: Severity
    message: str
    entities: tuple[str, ...]
    file: str | None
    line: int | None
    fix: str | None
    fingerprint: str
    """Names the finding across runs and clones. Lines, wording and severity are no part of it."""
    evidence: tuple[str, ...] = ()
    """Every place that it involves, as `file:line`, starting with `file` and `line`."""
    details: dict[str, Any] = field(default_factory=dict, hash=False)
    """The check's other columns, such as `cycle`."""


class _Columns(msgspec.Struct):
    message: str
    entities: list[str | None] | str | None = None
    severity: Severity | None = None
    file: str | None = None
    line: Annotated[int, msgspec.Meta(ge=1)] | None = None
    evidence: list[str | None] | str | None = None
    fix: str | None = None
    key: Any = None


def conflict_of(row: dict[str, Any], check: str, severity: Severity) -> Conflict:
    """Raises msgspec.ValidationError when a column is missing or has the wrong type."""
    columns = msgspec.convert(row, _Columns)
    entities = _listed(columns.entities)
    evidence = _listed(
        [columns.file and place(columns.file, columns.line), *_listed(columns.evidence)]
    )
    file, line = split_place(evidence[0]) if evidence else (None, None)
    key = columns.message if columns.key is None and not entities else columns.key
    identity = msgspec.json.encode([check, sorted(entities), key], order="sorted")
    return Conflict(
        type=check,
        severity=columns.severity or severity,
        message=columns.message,
        entities=entities,
        file=file,
        line=line,
        fix=columns.fix,
        fingerprint=hashlib.sha256(identity).hexdigest()[:12],
        evidence=evidence,
        details={name: row[name] for name in row if name not in _Columns.__struct_fields__},
    )


def gravest_first(conflict: Conflict) -> tuple[object, ...]:
    rank = SEVERITIES.index(conflict.severity)
    where = (conflict.file or "", conflict.line or 0)
    return rank, conflict.type, where, conflict.entities, conflict.message, conflict.fingerprint


def _listed(given: list[str | None] | str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, given if isinstance(given, list) else [given])))
