"""What git keeps out of the listing. A link that leads there cannot be judged."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from codex.sources.base import Lookup, Offer
from codex.sources.code.mentions import ancestors, parent
from codex.support.globs import matcher

_SUBMODULE = re.compile(r'^[ \t]*path[ \t]*=[ \t]*"?([^"\n]*[^"\s])', re.MULTILINE)


def read(text: str, path: str) -> Iterator[Offer]:
    name = path.rpartition("/")[2]
    if name == ".gitmodules":
        yield Offer(_key(parent(path)), "\n".join(f"/{each}" for each in _SUBMODULE.findall(text)))
    elif name == ".gitignore":
        yield Offer(_key(parent(path)), text)


def is_unlisted(path: str, lookup: Lookup) -> bool:
    for folder in ancestors(path):
        below = path.removeprefix(f"{folder}/")
        for rules in lookup.offered(_key(folder)):
            matches = matcher(_valid_globs(rules))
            if matches(below) or matches(f"{below}/"):
                return True
    return False


@lru_cache
def _valid_globs(rules: str) -> tuple[str, ...]:
    """Git passes over a pattern that it cannot read, and applies the others."""
    valid = []
    for line in rules.split("\n"):
        with suppress(ValueError):
            matcher((line,))
            valid.append(line)
    return tuple(valid)


def _key(folder: str) -> str:
    return f"unlisted {folder}"
