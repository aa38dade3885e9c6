"""`@link` directives, which any text file may hold."""

import re
from collections.abc import Iterator

from codex.sources.code.mentions import DIRECTIVE, Mention

DIRECTIVE_PATTERN = re.compile(
    r"""(?<![\w@\\])@link:?[ \t]+
    (?: "([^"\n]{1,1000})" | '([^'\n]{1,1000})' | <([^<>\n]{1,1000})>
      | ((?:[^\s"'`<>{}|()*,;] | \([^\s()]{0,200}\)){1,1000}) )""",
    re.VERBOSE,
)
_CODE_SPAN = re.compile(r"(?<!`)(`{1,2})[^`]+\1")


def read(text: str, path: str) -> Iterator[Mention]:
    return directives(text)


def directives(text: str, first_line: int = 1) -> Iterator[Mention]:
    if "@link" not in text:
        return
    fenced = False
    for number, line in enumerate(text.split("\n"), first_line):
        if line.lstrip(" \t*/#").startswith("```"):
            fenced = not fenced
        elif not fenced and "@link" in line:
            for found in DIRECTIVE_PATTERN.finditer(_CODE_SPAN.sub("", line)):
                yield Mention(DIRECTIVE, directive_target(found), number)


def directive_target(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[3] or found[4].removesuffix("--").rstrip(".:!?")
