"""The YAML block at the top of a Markdown file."""

import re
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.support.yaml import parse_yaml

# Next comes the stump of a file that was cut off, or after any comments a key or the closing line.
_OPENING = re.compile(
    r"\s*+---[ \t]*\n(?=\w*\Z|(?:[ \t]*+(?:#.*)?\n)*+[ \t]*+(?:[\w\"'].*:|---))",
)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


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
    fields = parse_yaml(text[opening.end() : closing.start()], file, first_line) or {}
    if not isinstance(fields, dict):
        raise InputError("the front matter must be `key: value` lines", file, first_line)
    return Markdown(fields, text[closing.end() + 1 :], text.count("\n", 0, closing.end()) + 2)
