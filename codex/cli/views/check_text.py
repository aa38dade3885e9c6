"""How `check` reports in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from codex.cli.output import counted, line, style
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.checks import CheckResult, Conflict, Recorded

_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_FINDINGS_SHOWN = 20
_PLACES_SHOWN = 12
_FILES_NAMED = 3


def render(answer: "Answer[CheckResult]", everything: bool) -> Iterator[str]:
    result = answer.data
    for (severity, kind), group in groupby(result.conflicts, lambda c: (c.severity, c.type)):
        entries = _entries(group, everything)
        shown = entries if everything else entries[:_FINDINGS_SHOWN]
        yield line(style(severity, fg=_COLOURS[severity], bold=True), " ", style(kind, bold=True))
        # Neighbours with the same fix share one line for it.
        for fix, alike in groupby(shown, lambda entry: entry[0].fix):
            for entry in alike:
                yield from _drifted(entry) if entry[1:] else _finding(entry[0], everything)
            if fix:
                yield line("  ", style("fix: ", fg="green"), _one_line(fix))
        if hidden := len(entries) - len(shown):
            yield f"  … and {hidden:,} more; --all lists them"
        yield ""
    if everything and result.accepted:
        yield style("accepted", bold=True)
        for accepted in result.accepted:
            yield from _finding(accepted.conflict, everything)
            why = f"by {accepted.by}: {accepted.reason}" if accepted.reason else ""
            yield _one_line(f"    in {accepted.file} {why}".rstrip())
        yield ""
    yield _summary(answer)


def render_recorded(recorded: "Recorded") -> Iterator[str]:
    for sign, entries in (("+", recorded.added), ("-", recorded.removed)):
        for entry in entries[:_FINDINGS_SHOWN]:
            yield _one_line(f"{sign} {entry.type}: {entry.message}  [{entry.fingerprint}]")
        if entries[_FINDINGS_SHOWN:]:
            yield f"{sign} … and {len(entries) - _FINDINGS_SHOWN:,} more"
    yield f"{recorded.file}: {len(recorded.added):,} accepted, {len(recorded.removed):,} dropped."


def _entries(conflicts: "Iterable[Conflict]", everything: bool) -> "list[list[Conflict]]":
    """A document is updated once, however many of its files changed, so it is one entry."""
    entries: dict[object, list[Conflict]] = {}
    for number, conflict in enumerate(conflicts):
        by_document = conflict.type == "doc_drift" and not everything
        entries.setdefault(conflict.entities[0] if by_document else number, []).append(conflict)
    return list(entries.values())


def _drifted(conflicts: "list[Conflict]") -> Iterator[str]:
    document = conflicts[0].entities[0].removeprefix("file:")
    files = [conflict.entities[1].removeprefix("file:") for conflict in conflicts]
    named, more = ", ".join(files[:_FILES_NAMED]), len(files) - _FILES_NAMED
    rest = f" and {more:,} more; --all lists them" if more > 0 else ""
    yield _one_line(f"  {len(files):,} files changed after {document} last did: {named}{rest}")
    yield line("    ", style(_one_line(conflicts[0].evidence[0]), fg="cyan"))


def _finding(conflict: "Conflict", everything: bool) -> Iterator[str]:
    yield line(
        "  ", _one_line(conflict.message), "  ", style(f"[{conflict.fingerprint}]", dim=True)
    )
    places = conflict.evidence if everything else conflict.evidence[:_PLACES_SHOWN]
    for place in places:
        yield line("    ", style(_one_line(place), fg="cyan"))
    if hidden := len(conflict.evidence) - len(places):
        yield f"    … and {counted(hidden, 'more place')}"


def _summary(answer: "Answer[CheckResult]") -> str:
    result = answer.data
    counts = Counter(conflict.severity for conflict in result.conflicts)
    found = ", ".join(
        counted(count, severity, "info" if severity == "info" else None)
        for severity, count in counts.items()
    )
    text = f"{found or 'No conflicts'} in {counted(len(result.checks), 'check')}"
    if result.accepted:
        text += f"; {len(result.accepted):,} accepted"
    return f"{text}." if answer.complete else f"{text}, but not everything could be checked."


def _one_line(text: str) -> str:
    return text.replace("\n", "\\n")
