"""reStructuredText, of which only `@link` and the labels that Markdown may use are read."""

import re
from collections.abc import Iterator

from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Read
from codex.sources.code.sites import offer_inclusion, offer_label

LABEL = re.compile(
    r"^[ \t]*(?:\.\. _(?=.*:$)|:(?:name|label): +|:+\{figure-md\} +)([^\n]{1,200}?):?$",
    re.MULTILINE,
)
_INCLUDED = re.compile(r"^\.\. (?:md)?include:: +(\S+\.md)$", re.MULTILINE)


def read(text: str, path: str) -> Iterator[Read]:
    yield from directives(text)
    yield from (offer_label(label, path) for label in LABEL.findall(text))
    for name in _INCLUDED.findall(text):
        yield from offer_inclusion(name, path)
