"""Everything that a command prints goes through here, so that users' text stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import typer

from codex.support.answer import Answer, envelope

T = TypeVar("T")

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Styled(str):
    """A line whose only control characters are the ones that codex put there."""

    __slots__ = ()


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    if isinstance(text, Styled):
        return text
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def style(text: str, **look: Any) -> Styled:
    """Colour text; `look` is as for `typer.style`."""
    return Styled(typer.style(harmless(text), **look))


def line(*parts: str) -> Styled:
    """Join plain and styled parts. An f-string would lose the styles' exemption."""
    return Styled("".join(map(harmless, parts)))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> Iterator[str]:
    """Aligned columns. Nothing is cut or wrapped, so ids can be copied."""
    cells = [
        [harmless("" if cell is None else str(cell)).replace("\n", "\\n") for cell in row]
        for row in ([header, *rows] if header else rows)
    ]
    widths = [min(max(map(len, column)), 60) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        text = "  ".join(map(str.ljust, row, widths)).rstrip()
        yield style(text, bold=True) if header and number == 0 else text


def print_lines(lines: Iterable[str]) -> None:
    if text := "\n".join(map(harmless, lines)):
        typer.echo(text)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(line(style("warning: ", fg="yellow"), warning), err=True)


def print_answer(answer: Answer[T], as_json: bool, render: Callable[[T], Iterable[str]]) -> None:
    """Print the JSON envelope, or the lines that `render` makes of the data."""
    if as_json:
        _print_json(envelope(answer))
    else:
        print_lines(render(answer.data))
    print_warnings(answer.warnings)


def print_failure(message: str, code: str, as_json: bool) -> None:
    if as_json:
        _print_json({"success": False, "error": harmless(message), "code": code})
    typer.echo(line(style("error: ", fg="red"), message), err=True)


def _print_json(document: object) -> None:
    import msgspec

    typer.echo(msgspec.json.encode(document, enc_hook=str))
