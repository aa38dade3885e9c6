"""Vue and Svelte components, whose `<script>` blocks hold the imports."""

import re
from collections.abc import Iterator

from codex.sources.code.languages import typescript
from codex.sources.code.languages.node_modules import resolve
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Read

__all__ = ["read", "resolve"]

_SCRIPT = re.compile(
    r"""^[ \t]*<script\b(?:"[^"]*"|'[^']*'|[^<>"'])*+>(.*?)(?:</script>|\Z)""",
    re.DOTALL | re.MULTILINE,
)


def read(text: str, path: str) -> Iterator[Read]:
    scripts, markup, end = [], [], 0
    for block in _SCRIPT.finditer(text):
        before, end = text[end : block.start(1)], block.end(1)
        # Each side keeps the other's line breaks, so that line numbers stay true.
        scripts += ["\n" * before.count("\n"), block[1]]
        markup += [before, "\n" * block[1].count("\n")]
    yield from typescript.read("".join(scripts), path)
    yield from directives("".join(markup) + text[end:])
