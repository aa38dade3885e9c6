"""A mapping file: which signal fills which IMAS path, in what units and for which shots."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.model.generated import make
from codex.model.records import place
from codex.sources.base import Draft, Linked, Lookup, Notice, Parsed
from codex.sources.signals.names import resolve, signal_id, thing_id, tree_path, unconfirmed
from codex.sources.signals.offers import FACILITIES, OfferedFacility
from codex.support.versioned import check_version
from codex.support.yaml import parse_yaml

FORMAT_VERSION = 1
MAX_TEXT = 500

_FILE_KEYS = ("version", "facility", "dictionary", "mappings", "notes")
_ENTRY_KEYS = ("signal", "imas", "units", "shots", "dictionary", "notes")
_STEP = r"[a-z]\w*(?:\[\d+\])?"
_TARGET = re.compile(rf"{_STEP}(?:/{_STEP})+", re.ASCII)
_SHOTS = re.compile(r"([0-9]{1,10})?\s*(-|\N{EN DASH}|\.\.)?\s*([0-9]{1,10})?")


class _Entry(NamedTuple):
    signal: str
    target: str
    dictionary: str
    units: str | None
    first_shot: int | None
    last_shot: int | None
    notes: str | None
    line: int | None


def read_mappings(text: str, file: str) -> Iterator[Parsed]:
    try:
        top = _Keys(parse_yaml(text, file), _FILE_KEYS, "the file")
        check_version(top.required("version"), FORMAT_VERSION, file, top.line_of("version"))
        listed = top.given.get("mappings")
        if not isinstance(listed, list):
            raise InputError("`mappings` must be a list", None, top.line_of("mappings"))
        entries = [_Keys(each, _ENTRY_KEYS, "a mapping") for each in listed]
        facility = top.text("facility") or file.rpartition("/")[2].rpartition(".")[0]
        draft = [facility, top.line_of("facility"), [_entry(each, top) for each in entries]]
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None
    for keys in (top, *entries):
        yield from keys.notices
    yield Draft(draft)


def link_mappings(file: str, draft: list[Any], lookup: Lookup) -> Iterator[Linked]:
    written, line, entries = draft
    known = {name.lower(): name for name in lookup.offered(FACILITIES)}
    facility = OfferedFacility(known.get(written.lower(), written), lookup)
    if written.lower() not in known:
        yield Notice(f"there is no facility `{written}`, so none of its signals is known", line)
    for entry in (_Entry(*each) for each in entries):
        key, evidence = resolve(entry.signal, facility), [place(file, entry.line)]
        shots = f"{entry.first_shot or ''}-{entry.last_shot or ''}"
        name = f"{entry.target}={key}@{entry.dictionary}" + f",{shots}" * (shots != "-")
        mapping, signal = thing_id(facility.name, "mapping", name), signal_id(facility.name, key)
        path = re.sub(r"\[\d+\]", "", entry.target)
        yield unconfirmed(facility.name, key, evidence)
        yield make.imas(f"imas:{path}", name=path, path=path, evidence=evidence)
        yield make.mapping(
            mapping,
            name=f"{entry.target} from {entry.signal}",
            facility=facility.name,
            imas_target=entry.target,
            dictionary_version=entry.dictionary,
            units=entry.units,
            first_shot=entry.first_shot,
            last_shot=entry.last_shot,
            notes=[entry.notes] if entry.notes else None,
            evidence=evidence,
        )
        yield make.relationship(mapping, "USES", signal, evidence=evidence)
        for source in (mapping, signal):
            yield make.relationship(source, "MAPS_TO", f"imas:{path}", evidence=evidence)


class _Keys:
    def __init__(self, value: object, known: tuple[str, ...], what: str) -> None:
        first = next(iter(value), None) if isinstance(value, dict | list) else value
        self.line: int | None = getattr(first, "line", 1)
        if not isinstance(value, dict):
            cause = f"{what} must be `key: value` lines, with the keys {', '.join(known)}"
            raise InputError(cause, None, self.line)
        self._what = what
        self.given = {key.lower(): item for key, item in value.items()}
        self._lines = {key.lower(): getattr(key, "line", None) for key in value}
        self.notices = [
            Notice(f"`{key[:50]}` is ignored: {what} has {', '.join(known)}", self._lines[key])
            for key in self.given
            if key not in known
        ]

    def line_of(self, key: str) -> int | None:
        return self._lines.get(key, self.line)

    def text(self, key: str) -> str | None:
        value = self.given.get(key)
        if value is not None and not (isinstance(value, str) and len(value) <= MAX_TEXT):
            raise self.fault(key, f"must be text of at most {MAX_TEXT} characters")
        return str(value or "").strip() or None

    def required(self, key: str) -> str:
        if (value := self.text(key)) is None:
            raise InputError(f"{self._what} has no `{key}`", None, self.line)
        return value

    def fault(self, key: str, cause: str) -> InputError:
        return InputError(f"`{key}` {cause}", None, self.line_of(key))


def _entry(keys: _Keys, top: _Keys) -> _Entry:
    signal = keys.required("signal")
    if not keys.given["signal"].isprintable() or (
        signal.startswith("\\") and not tree_path(signal)
    ):
        raise keys.fault("signal", "is not a node's path; in double quotes, double the backslash")
    dictionary = keys.text("dictionary") or top.required("dictionary")
    units, notes = keys.text("units"), keys.text("notes")
    return _Entry(signal, _target(keys), dictionary, units, *_shots(keys), notes, keys.line)


def _target(keys: _Keys) -> str:
    """One spelling for `a/b[3]/c`, `a/b(3)/c`, `a.b.3.c`, and for `a/b(:)/c` and `a/b/c`."""
    path = keys.required("imas").lower().replace(".", "/").strip("/")
    path = re.sub(r"[(\[](?:[:,]+|i\w+)?[)\]]|/:(?=/|$)", "", path)
    path = re.sub(r"\((\d+)\)|/(\d+)(?=/|$)", lambda found: f"[{found[1] or found[2]}]", path)
    if not _TARGET.fullmatch(path):
        raise keys.fault("imas", "must be a path such as `magnetics/flux_loop[0]/flux/data`")
    return path


def _shots(keys: _Keys) -> tuple[int | None, int | None]:
    given = keys.given.get("shots")
    if isinstance(given, list) and len(given) == 2:
        given = "-".join(str(end or "") for end in given)
    found = _SHOTS.fullmatch(str(given or "").strip())
    if found is None or (found[3] and not found[2]):
        raise keys.fault("shots", "must be a range such as `100-200` or `100-`, or one shot")
    ends = (found[1], found[3] if found[2] else found[1])
    first, last = (int(end) if end else None for end in ends)
    if first is not None and last is not None and first > last:
        raise keys.fault("shots", "ends before it begins")
    return first, last
