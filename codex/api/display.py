"""A result as text and as HTML. Users' text is escaped here and nowhere else."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from codex.api.graph_page import graph_page
from codex.api.tables import DataTable, Sheet, sheet_of
from codex.sources.graphs.merge import Graph
from codex.sources.graphs.trimming import most_connected
from codex.support.answer import Answer

MAX_ROWS = 50
MAX_CELL = 300
MAX_NODES = 1500

_MAX_TEXT_ROWS = 10
_MAX_TEXT_CELL = 60
_MAX_WARNINGS = 20
_INCOMPLETE = "This answer is incomplete."
# Styles are inline, since notebooks drop style sheets, and leave the text's colour to the theme.
_CELL = "text-align:left;vertical-align:top;white-space:pre-wrap;padding:4px 8px"
_NOTE = "margin:4px 0;padding:4px 10px;white-space:pre-wrap;border-left:4px solid"
_FRAME = "width:100%;height:540px;box-sizing:border-box;border:1px solid #8884;border-radius:6px"


def as_text(answer: Answer[Any]) -> str:
    sheet = sheet_of(answer.data)
    lines = [*([] if answer.complete else [_INCOMPLETE]), *_warnings(answer)]
    lines += [f"{name}: {_cell(value, MAX_CELL)}" for name, value in _facts(sheet)]
    for name, table in _tables(sheet):
        lines.append(_caption(name, table, _MAX_TEXT_ROWS))
        cells = _cells(table, _MAX_TEXT_ROWS, _MAX_TEXT_CELL)
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines += [f"  {'  '.join(map(str.ljust, row, widths))}".rstrip() for row in cells]
    return "\n".join(map(_printable, lines))


def as_html(answer: Answer[Any]) -> str:
    sheet, parts = sheet_of(answer.data), []
    if facts := [
        f"<tr>{_tag('th', name)}{_tag('td', _cell(value, 40 * MAX_CELL))}</tr>"
        for name, value in _facts(sheet)
    ]:
        parts.append(f'<table style="margin-left:0">{"".join(facts)}</table>')
    for name, table in _tables(sheet):
        parts.append(f"<p><b>{escape(_caption(name, table, MAX_ROWS))}</b></p>")
        if cells := _cells(table, MAX_ROWS, MAX_CELL):
            head = "".join(_tag("th", column) for column in cells[0])
            body = "".join(f"<tr>{''.join(_tag('td', c) for c in row)}</tr>" for row in cells[1:])
            parts.append(
                '<table style="margin-left:0;table-layout:auto">'
                f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            )
    return _framed(answer, parts)


def as_drawing(answer: Answer[Graph]) -> str:
    """In a sandboxed frame, which can reach neither the notebook nor the network."""
    shown, total = most_connected(answer.data, MAX_NODES), len(answer.data["nodes"])
    parts = []
    if total > MAX_NODES:
        cut = f"Only the {MAX_NODES:,} best connected of {total:,} nodes are drawn."
        parts.append(_note(cut, "#d99a1f"))
    parts.append(
        f'<iframe title="Interactive graph" sandbox="allow-scripts" style="{_FRAME}" '
        f'srcdoc="{escape(graph_page(shown))}"></iframe>'
    )
    return _framed(answer, parts)


def _framed(answer: Answer[Any], parts: list[str]) -> str:
    notes = [] if answer.complete else [_note(_INCOMPLETE, "#d22f3f")]
    notes += [_note(warning, "#d99a1f") for warning in _warnings(answer)]
    # The classes keep MathJax from reading `$project … $now` as a formula.
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
    return _encodable(f"{opening}{''.join(notes + parts)}</div>")


def _warnings(answer: Answer[Any]) -> Iterator[str]:
    yield from (f"warning: {warning}" for warning in answer.warnings[:_MAX_WARNINGS])
    if (more := len(answer.warnings) - _MAX_WARNINGS) > 0:
        yield f"… and {more:,} more in `.warnings`"


def _facts(sheet: Sheet) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in sheet.facts.items() if not _is_blank(value)]


def _tables(sheet: Sheet) -> Iterator[tuple[str, DataTable]]:
    """The main table even when it is empty, since that is an answer too."""
    for number, (name, table) in enumerate(sheet.tables.items()):
        if number == 0 or (table.rows and name not in sheet.background):
            columns = [column for column in table.columns if column not in sheet.background]
            yield name, DataTable(columns, table.rows)


def _caption(name: str, table: DataTable, limit: int) -> str:
    if len(table.rows) > limit:
        return f"{name}: the first {limit} of {len(table.rows):,} rows"
    return name if table.rows else f"{name}: none"


def _cells(table: DataTable, limit: int, width: int) -> list[list[str]]:
    """The header and the first rows, less the columns that say nothing."""
    rows = table.rows[:limit]
    columns = [name for name in table.columns if not all(_is_blank(r.get(name)) for r in rows)]
    body = [[_cell(row.get(name), width) for name in columns] for row in rows]
    return [columns, *body] if columns else []


def _cell(value: Any, width: int) -> str:
    if isinstance(value, list | tuple) and _all_text(value):
        text = ", ".join(value)
    elif isinstance(value, float):
        text = f"{value:.6g}"
    elif isinstance(value, dict | list | tuple):
        text = json.dumps(value, ensure_ascii=False, default=str) if value else ""
    else:
        text = "" if value is None else str(value)
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _all_text(values: Iterable[Any]) -> bool:
    return all(isinstance(value, str) for value in values)


def _is_blank(value: Any) -> bool:
    return value in (None, "", (), [], {})


def _tag(name: str, text: str) -> str:
    width = min(len(text) * 0.5, 16)  # A wide table scrolls, rather than wrap after each word.
    return f'<{name} style="{_CELL};min-width:{width:g}em">{escape(text)}</{name}>'


def _note(text: str, colour: str) -> str:
    return f'<div style="{_NOTE} {colour};background:{colour}22">{escape(text)}</div>'


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
