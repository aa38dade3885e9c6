"""Any answer's data as single facts and named tables."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, is_dataclass
from functools import singledispatch
from typing import Any, NamedTuple, get_args, get_origin

import msgspec

from codex.analysis.checks import CheckResult
from codex.analysis.dispatch import Dispatch
from codex.analysis.search import SearchResult
from codex.analysis.status import Status
from codex.analysis.trace import Trace
from codex.analysis.walk import Reached
from codex.errors import UsageError
from codex.sources.facilities.exploring.status import FacilityStatus
from codex.sources.graphs.named import NamedGraph
from codex.sync.report import SyncReport

Row = dict[str, Any]


class DataTable(NamedTuple):
    columns: list[str]
    rows: list[Row]


@dataclass
class Sheet:
    facts: Row = field(default_factory=dict)
    tables: dict[str, DataTable] = field(default_factory=dict)
    background: tuple[str, ...] = ()
    """The tables and columns that a display leaves out, since they would bury the answer."""

    def table(self, name: str | None) -> DataTable:
        """Without a name, the first; and where there is none, the facts as one row."""
        if name is None:
            return next(iter(self.tables.values()), _table([self.facts]))
        if name not in self.tables:
            there = ", ".join(self.tables) or "none with a name"
            raise UsageError(f"this result has no table `{name}`; it has: {there}")
        return self.tables[name]


@singledispatch
def sheet_of(data: Any) -> Sheet:
    return _of_fields(data)


def _of_fields(data: Any, main: str | None = None, background: tuple[str, ...] = ()) -> Sheet:
    """A field that holds records is a table. Its declared type gives an empty one its columns."""
    sheet = Sheet(background=background)
    for each in fields(data):
        if not each.repr:  # A secret.
            continue
        value, record = getattr(data, each.name), _record_type(each.type)
        if record:
            sheet.tables[each.name] = _table(value, _columns(record))
        else:
            sheet.facts[each.name] = _plain(value)
    if main:
        sheet.tables = {main: sheet.tables[main]} | sheet.tables
    return sheet


@sheet_of.register
def _of_check(data: CheckResult) -> Sheet:
    return _of_fields(data, background=("checks", "entities", "evidence", "details"))


@sheet_of.register
def _of_search(data: SearchResult) -> Sheet:
    return _of_fields(data, background=("explanation",))


@sheet_of.register
def _of_facility(data: FacilityStatus) -> Sheet:
    return _of_fields(data, main="paths")


@sheet_of.register(dict)
def _of_document(data: Row) -> Sheet:
    sheet = Sheet()
    for name in sorted(data, key=lambda name: name not in ("nodes", "links")):
        value = data[name]
        holds_records = isinstance(value, list) and all(isinstance(item, dict) for item in value)
        if holds_records and (value or name in ("nodes", "links")):
            sheet.tables[name] = _table(value)
        else:
            sheet.facts[name] = value
    return sheet


@sheet_of.register
def _of_named_graph(data: NamedGraph) -> Sheet:
    facts = {name: value for name, value in vars(data).items() if name != "graph"}
    return Sheet(facts, {name: _table(data.graph[name]) for name in ("nodes", "links")})


@sheet_of.register
def _of_dispatch(data: Dispatch) -> Sheet:
    """Those in progress are wave 0."""
    groups = [
        ("running", 0, data.running),
        ("ready", 1, data.ready),
        *(("waiting", number, wave) for number, wave in enumerate(data.waves, 2)),
        ("later", None, data.later),
        ("stuck", None, data.stuck),
    ]
    rows = [
        {**vars(task), "state": state, "wave": wave}
        for state, wave, tasks in groups
        for task in tasks
    ]
    columns = ["id", "name", "state", "wave", "status", "reason", "held_by", "path"]
    return Sheet(tables={"agents": _table(rows, columns)})


@sheet_of.register
def _of_trace(data: Trace) -> Sheet:
    sides = {"upstream": data.upstream, "downstream": data.downstream}
    rows = [{"direction": side, **vars(each)} for side, found in sides.items() for each in found]
    return Sheet({"id": data.id}, {"reached": _table(rows, ["direction", *_columns(Reached)])})


@sheet_of.register
def _of_status(data: Status) -> Sheet:
    sheet = Sheet(dict(vars(data)))
    for name in ("entities", "relationships"):
        rows = [{"type": kind, "count": count} for kind, count in sheet.facts.pop(name).items()]
        sheet.tables[name] = _table(rows, ["type", "count"])
    return sheet


@sheet_of.register
def _of_sync(data: SyncReport) -> Sheet:
    rows = [{"of": name, **vars(counts)} for name, counts in vars(data).items()]
    return Sheet(tables={"changes": _table(rows)})


def _table(records: Iterable[Any], columns: Iterable[str] = ()) -> DataTable:
    rows = [_plain(record) for record in records]
    return DataTable(list(dict.fromkeys([*columns, *(name for row in rows for name in row)])), rows)


def _plain(value: Any) -> Any:
    return msgspec.to_builtins(value, enc_hook=str)


def _record_type(annotation: Any) -> Any:
    """`X` of `list[X]` or `tuple[X, ...]`, where that is a class of records or a union of them."""
    if get_origin(annotation) not in (list, tuple):
        return None
    item = get_args(annotation)[0]
    if get_origin(item) is dict:
        return dict
    kind = next(iter(get_args(item)), item)
    is_struct = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
    return kind if is_struct or is_dataclass(kind) else None


def _columns(record: Any) -> list[str]:
    return [each.name for each in fields(record)] if is_dataclass(record) else []
