"""The anchors of a Markdown document, as GitHub and site generators make them."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from codex.sources.base import Lookup, Offer

# The page itself, its lines, footnotes, wiki blocks, and the browser's text search.
_ALWAYS_THERE = re.compile(
    r"top|readme|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|fn(?:ref)?[-:\d].*|[\^:/!].*|"
)


def slug(heading: str) -> str:
    letters = unicodedata.normalize("NFC", heading.lower())
    kept = (each for each in letters if each in " -_" or unicodedata.category(each)[0] in "LMN")
    return "".join(kept).replace(" ", "-").replace("\ufe0f", "")


def numbered_slugs(headings: Iterable[str]) -> Iterator[str]:
    """A heading that comes again gets `-1`, then `-2`."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for base in map(slug, headings):
        name = base
        while name in taken:
            repeats[base] += 1
            name = f"{base}-{repeats[base]}"
        taken.add(name)
        yield name


def offer_anchors(path: str, anchors: Iterable[str]) -> Offer:
    return Offer(f"anchors {path}", json.dumps(sorted(set(map(_comparable, anchors)))))


def lacks_anchor(path: str, anchor: str, lookup: Lookup, any_spelling: bool = False) -> bool:
    """False also when the file's anchors are not known."""
    wanted = _comparable(anchor)
    if _ALWAYS_THERE.fullmatch(wanted):
        return False
    if any_spelling:
        letters = _letters(wanted, wanted.isascii())
        return (
            not wanted.startswith("__")
            and bool(letters)
            and any(
                letters not in _spellings(known, wanted.isascii())
                for known in lookup.offered(f"anchors {path}")
            )
        )
    # A search of the JSON text: a long table of contents would decode it for every entry.
    return any(json.dumps(wanted) not in known for known in lookup.offered(f"anchors {path}"))


def _letters(anchor: str, only_ascii: bool) -> str:
    """Generators differ in what they keep of punctuation, accents and a leading number."""
    kept = filter(str.isalnum, unicodedata.normalize("NFKD", anchor))
    return "".join(each for each in kept if each.isascii() or not only_ascii).lstrip("0123456789")


@lru_cache(maxsize=8)
def _spellings(anchors: str, only_ascii: bool) -> frozenset[str]:
    return frozenset(_letters(each, only_ascii) for each in json.loads(anchors))


def _comparable(anchor: str) -> str:
    text = unicodedata.normalize("NFC", anchor.lower())
    return text.removeprefix("user-content-").replace("\ufe0f", "")
