"""Who uses a definition."""

from dataclasses import dataclass
from typing import Literal

from codex.analysis.blind_spots import warn_of_blind_spots
from codex.analysis.targets import as_path, not_found
from codex.database.reader import Reader
from codex.errors import UsageError
from codex.session import Session
from codex.settings import Settings
from codex.support.answer import Answer

_CERTAIN = ("call", "reference", "index")
_MOST_NAMED = 10


@dataclass(frozen=True)
class Caller:
    id: str
    """The innermost definition around the use, or else the file."""
    path: str
    line: int | None
    how: Literal["call", "reference", "index", "base", "ambiguous", "name"]
    confidence: float


@dataclass(frozen=True)
class Callers:
    symbol: str
    callers: list[Caller]
    possible: list[Caller]
    """Calls of a method that it overrides, and of a name that could not be bound for certain."""


def callers(session: Session, symbol: str, *, sync: bool = True) -> Answer[Callers]:
    if not symbol.strip():
        raise UsageError("the name is empty")

    def ask(reader: Reader) -> Callers:
        if not (found := symbol_named(reader, session.settings, symbol)):
            raise not_found(reader, symbol)
        places: dict[tuple[str, int | None], Caller] = {}
        for row in reader.rows("symbols/callers", id=found):
            places.setdefault((row["id"], row["line"]), Caller(**row))
        warn_of_blind_spots(reader, session.settings, [found])
        certain = [each for each in places.values() if each.how in _CERTAIN]
        return Callers(found, certain, [e for e in places.values() if e.how not in _CERTAIN])

    return session.answer(ask, sync=sync)


def symbol_named(reader: Reader, settings: Settings, text: str) -> str | None:
    """`text` is `path::dotted.name`, or the end of a dotted name, with or without the path."""

    def ending_with(start: str, name: str) -> list[str]:
        rows = reader.rows("symbols/named", start=start, name=name.replace("::", "."))
        return [row["id"] for row in rows]

    path, _, name = text.removeprefix("symbol:").partition("::")
    start = f"symbol:{as_path(settings, path)}::"
    found = ending_with(start, name) if name else []
    if start + name in found:
        return start + name
    found = found or ending_with("symbol:", text)
    # A C++ constructor has the name of its class.
    found = sorted(set(found).difference(f"{each}.{text}" for each in found))
    if len(found) > 1:
        names = ", ".join(each.removeprefix("symbol:") for each in found[:_MOST_NAMED])
        more = f" and {len(found) - _MOST_NAMED:,} more" if len(found) > _MOST_NAMED else ""
        raise UsageError(f"`{text}` is ambiguous: give one of {names}{more}")
    return found[0] if found else None
