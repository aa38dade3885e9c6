"""A file's `text`: a summary for people and the model, then its other words for the index."""

import re
from collections import Counter
from collections.abc import Iterable

from codex.model.rows import split_at_humps

_SUMMARY_LENGTH = 500
_HEADINGS_LENGTH = 300
_MAX_READ = 200_000
_MAX_WORDS = 3_000
_LONGEST_WORD = 60
_REPEATS = 3  # More would hardly raise a score.
_SUMMARY_END = "\f"  # As in cypher/rules/summary.cypher.

_WORD = re.compile(r"[^\W\d_][^\W_]+")
_FENCED = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(?:(?:#{1,6}|={1,6}) +(.+)|(\w.*)\n[=~^*-]{3,}$)", re.MULTILINE)
_TITLE = re.compile(r"^title *[:=] *(.+)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n.*?^\1$", re.MULTILINE | re.DOTALL)
_ADDRESS = re.compile(r"https?://[^\s)>\"']+")
_MARKUP = re.compile(r"<[^<>]{1,500}>|\]\([^()]{0,500}\)|[\[\]`*#|\"]|!(?=\[)")


def of_document(text: str) -> str | None:
    text = _ADDRESS.sub(" ", text[:_MAX_READ])
    front = _FRONT_MATTER.match(text)
    prose = _FENCED.sub("", text[front.end() :] if front else text)
    headings = _TITLE.findall(front[0]) if front else []
    headings += [marked or underlined for marked, underlined in _HEADING.findall(prose)]
    outline = _plain(". ".join(headings))
    opening = _plain(_HEADING.sub("", prose)[: 10 * _SUMMARY_LENGTH])
    summary = ". ".join(filter(None, (_cut(outline, _HEADINGS_LENGTH), opening)))
    return _gist(summary, _counted(f"{outline} {text}", _REPEATS))


def of_code(text: str, names: Iterable[str], doc: str) -> str | None:
    """`names` are what the file defines, and `doc` says what the chief of them is for."""
    defined = split_at_humps(", ".join(dict.fromkeys(names))).replace("_", " ")
    summary = f"{_cut(_plain(doc), _SUMMARY_LENGTH - _HEADINGS_LENGTH)} {defined}"
    return _gist(summary, _counted(text[:_MAX_READ], 1))


def _counted(text: str, repeats: int) -> list[str]:
    counts: Counter[str] = Counter()
    for word, count in Counter(_WORD.findall(text)).items():
        if len(word) > _LONGEST_WORD and word.isascii():  # Other scripts may have no spaces.
            continue
        for part in split_at_humps(word).lower().split():
            counts[part] += count
    found = list(counts.items())[:_MAX_WORDS]
    return [word for word, count in found for _ in range(min(count, repeats))]


def _gist(summary: str, words: list[str]) -> str | None:
    summary = _cut(" ".join(summary.split()), _SUMMARY_LENGTH)
    return f"{summary}{_SUMMARY_END}{' '.join(words)}" if words else None


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", text).split())


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0]
