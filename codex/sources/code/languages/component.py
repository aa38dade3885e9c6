"""Vue, Svelte and Astro components: their scripts, and the files that their blocks bring in."""

import re
from collections.abc import Iterator

from codex.sources.code.languages import typescript
from codex.sources.code.languages.node_modules import resolve
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import IMPORT, Mention, Read

__all__ = ["read", "resolve"]

_ATTRIBUTES = r"""(?:"[^"]*"|'[^']*'|[^<>"'])*+"""
_COMMENT = r"<!--.*?(?:-->|\Z)"
_SCRIPT = re.compile(
    rf"""\A\s*---[ \t]*\n(?P<fenced>.*?)^---
    | {_COMMENT}
    | (?:^|(?<=>))[ \t]*<script\b(?P<tag>{_ATTRIBUTES})(?<!/)>(?P<code>.*?)(?:</script\s*>|\Z)""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_DATA = re.compile(r"""\btype=["'](?![^"']*(?:module|script|babel))""")
_IN_MARKUP = re.compile(
    rf"""{_COMMENT}
    | (?: <(?:script|style|template)\b[^<>]{{0,500}}?\ssrc\s*=\s*
        | \bimport\(\s* | @(?:import|use|forward)\s+(?:url\()? ) ["']([^"'\n]{{1,500}})["']""",
    re.DOTALL | re.VERBOSE,
)


def split(text: str) -> tuple[str, str]:
    """The scripts and the markup. Each keeps the other's line breaks, so that lines stay true."""
    scripts, markup, end = [], [], 0
    for block in _SCRIPT.finditer(text):
        group = "code" if block["fenced"] is None else "fenced"
        if block[group] is None or _DATA.search(block["tag"] or ""):
            continue
        before, end = text[end : block.start(group)], block.end(group)
        scripts += ["\n" * before.count("\n") or ";", block[group]]
        markup += [before, "\n" * block[group].count("\n")]
    return "".join(scripts), "".join(markup) + text[end:]


def read(text: str, path: str) -> Iterator[Read]:
    scripts, markup = split(text)
    yield from typescript.read(scripts, path)
    yield from directives(markup)
    line, offset = 1, 0
    for found in _IN_MARKUP.finditer(markup):
        line, offset = line + markup.count("\n", offset, found.end()), found.end()
        if found[1]:
            yield Mention(IMPORT, found[1], line)
