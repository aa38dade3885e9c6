"""The YAML block at the top of a Markdown file."""

import json
import re
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.support.yaml import parse_yaml

# Comments may come first. After the opening line comes the stump of a file that was cut off, or
# after any comments a key or the closing line.
_OPENING = re.compile(
    r"(?:\s*+(?>(?s:<!--.*?-->)|\[[^\]\n]*\]: (?:#|<>) .*))*+"
    r"\s*+---[ \t]*\n(?=\w*\Z|(?:[ \t]*+(?:#.*)?\n)*+[ \t]*+(?:[\w\"'].*:|---))",
)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)

_MOST_QUOTED = 200
_LONGEST_QUOTED = 20_000
_LEAD = re.compile(r" *+(?:- +(?:\w[\w-]*: +)?|\w[\w -]*+: +)(?=\S)")
_COMMENT = re.compile(r"(?<!\s)\s++(?:# .*|$)")
_ITEM = re.compile(
    r"""("(?:\\.|[^"\\])*"|'(?:''|[^'])*'|\{[^{}]*: [^{}]*\})(?=\s*(?:,|$))"""
    r"""|(?=\S)(?:\{[^{}\n]*\}|\([^()\n]*\)|[^,\n])+"""
)


class Markdown(NamedTuple):
    fields: dict[str, Any]
    body: str
    body_line: int


def split_front_matter(text: str, file: str | None = None) -> Markdown:
    """Split off the front matter. A leading `---` with no key after it is only a rule."""
    opening = _OPENING.match(text)
    if not opening:
        return Markdown({}, text, 1)
    first_line = text.count("\n", 0, opening.end()) + 1
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        raise InputError("the front matter has no closing `---`", file, first_line - 1)
    fields = parse_as_typed(text[opening.end() : closing.start()], file, first_line) or {}
    if not isinstance(fields, dict):
        raise InputError("the front matter must be `key: value` lines", file, first_line)
    return Markdown(fields, text[closing.end() + 1 :], text.count("\n", 0, closing.end()) + 2)


def parse_as_typed(text: str, file: str | None = None, first_line: int = 1) -> Any:
    """YAML, in which a value that lacks only its quotes is the text as it was typed."""
    faults: dict[int | None, InputError] = {}
    while True:
        try:
            return parse_yaml(text, file, first_line)
        except InputError as error:
            is_syntax = error.cause.startswith("invalid YAML") or "names no anchor" in error.cause
            is_small = len(text) <= _LONGEST_QUOTED and len(faults) < _MOST_QUOTED
            if error.line in faults or not (error.line and is_syntax and is_small):
                raise faults.get(error.line, error) from None
            faults[error.line] = error
            text = _with_quotes(text.split("\n"), error.line - first_line)


def _with_quotes(lines: list[str], index: int) -> str:
    """Quote the value on one line, or the items of the inline list that holds that line."""
    start = next((at for at in range(index, -1, -1) if _LEAD.match("".join(lines[at : at + 1]))), 0)
    if lead := _LEAD.match(lines[start]):
        value = _COMMENT.sub("", lines[start][lead.end() :])
        below = [_COMMENT.sub("", line) for line in lines[start + 1 :]]
        while value.startswith("[") and value.count("[") > value.count("]") and below:
            value += "\n" + below.pop(0)
        end = start + value.count("\n") + 1
        if index < end and (quoted := _quoted(value)):
            lines[start:end] = [lead[0] + quoted]
    return "\n".join(lines)


def _quoted(value: str) -> str | None:
    """None when a bracket or quote is never closed, which is a slip and no text."""
    opening, closing = value[0], {"[": "]", "{": "}", '"': '"', "'": "'"}.get(value[0])
    if closing and (closing not in value[1:] or value.count(opening) > value.count(closing)):
        return None
    if opening == "[" and value[-1] == "]" and value.find("[", 1) < value.find("]"):
        items = _ITEM.sub(lambda item: item[1] or _text(item[0].strip()), value[1:-1])
        return f"[{items}]"
    if opening in "\"'" and value[-1] == opening:
        value = value[1:-1]
    return None if "\n" in value else _text(value)


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
