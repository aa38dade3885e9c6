"""The files that a task lists, among the remarks that people put beside them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.sources.plans.labels import standing

_LINK = re.compile(r"\[[^\[\]]*+\]\(([^()\s#]++)[^()]*+\)")
_LINE_NUMBERS = re.compile(r"(?<=\w)(?::\d+(?:[-:]\d+)?|#L\d+(?:-L?\d+)?)$")
_REMARK = re.compile(
    r"\s(?:(?:--?|[\u2013\u2014#]|//|<-)\s|\((?=[^()]*\)(?:\s|$))|\[(?=[^][]*\]$))|:\s"
)
_ACTION = re.compile(r"\s*\((\w+)\)")
_HANDS_OFF = (
    r"not|never|don.?t|except|excluding|without|leave|avoid|read[- ]?only|reference only|see"
)
_LEFT_ALONE = re.compile(
    r"[\s*]*+[-(\[\u2013\u2014:]+\s*(?:read(?:[- ]?only)?\s*(?:[)\],;]|$)|reference only"
    r"|(?:do not|don.?t|never) (?:touch|edit|change|modify)(?: it)?\s*(?:[)\].]|$))",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    rf"""
      `(?P<quoted>[^`]++)`
    | (?<!\S)(?P<aside>\((?:`[^`]*+`|[^()`])*+\)|\[(?:`[^`]*+`|[^][`])*+\])(?![/\w]|\.\w)
    | (?P<off>\b(?:{_HANDS_OFF})(?=[\s:]))
    | (?P<stop>;|\.(?=\s)) | (?P<comma>,) | (?P<remark>(?<=\s)(?:--?|[\u2013\u2014])(?=\s)|(?<=`):)
    | (?P<word>(?:\{{[^{{}}\s]*+\}}|[^\s,;`.]|\.(?=\S))++)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ADDS = re.compile(r"\s*(?:`|\+|(?:and|plus|also|incl\w*)\b)", re.IGNORECASE)
_PATH_LIKE = re.compile(r"[/\\]|\.[\w*{},]+$")
_WHOLE_PATH = re.compile(r"\S*(?:\.[A-Za-z*{][\w{},]*|/\**)")
_BARE_PATH = re.compile(r"(?=.*/)\S*(?:\.[A-Za-z*{][\w{},]*|/\**)")
_FILE_NAME = re.compile(r"(?:Make|Docker|Container|Just|Gem|Rake|Proc|Jenkins|Vagrant|Pip)file")


class Listed(NamedTuple):
    path: str
    action: str | None = None
    sure: bool = True
    """False for a word that is a path only if the workspace has it."""


def in_item(item: str) -> Iterator[Listed]:
    """One item of `files`, which may have a remark, or hold several paths."""
    text = _LINK.sub(r"\1", standing(item)).strip()
    if "`" in text[:1]:
        yield from (each._replace(sure=True) for each in on_line(text))
        return
    remark = _REMARK.search(text)
    paths, rest = (text[: remark.start()].strip(), text[remark.start() :]) if remark else (text, "")
    if _LEFT_ALONE.match(rest) or paths.lower() in ("", "none", "n/a"):
        return
    words = [word for word in re.split(r"[\s;]+", paths) if word not in ("", "and", "&", "+")]
    are_paths = all(_WHOLE_PATH.fullmatch(word) or _FILE_NAME.fullmatch(word) for word in words)
    for path in words if are_paths or all("/" in word for word in words) else [paths]:
        yield Listed(_LINE_NUMBERS.sub("", path), _action(rest))


def on_line(line: str) -> Iterator[Listed]:
    """The paths after `Own:` or `Files:`, less those that the line says to leave alone."""
    text, is_off = _LINK.sub(r"`\1`", line), False
    has_quotes, has_path, in_remark = "`" in text, False, False
    for found in _TOKEN.finditer(text):
        if found["off"] or found["stop"]:
            is_off, in_remark = bool(found["off"]), False
        elif found["remark"] or found["comma"]:
            in_remark = has_path and bool(found["remark"])
        elif is_off or in_remark or _LEFT_ALONE.match(text, found.end()):
            continue
        elif found["aside"]:
            if _ADDS.match(text, found.start() + 1):
                yield from on_line(found["aside"][1:-1])
        else:
            path = found["quoted"] or found["word"].rstrip(".:").strip("\"'")
            path = _LINE_NUMBERS.sub("", path) if len(path) < 1000 else path
            spelling = _PATH_LIKE.search if found["quoted"] else _BARE_PATH.fullmatch
            sure = bool(spelling(path[-1000:]) or _FILE_NAME.fullmatch(path))
            stands_alone = text[found.end() : found.end() + 1] in ",;" and not has_quotes
            could_be = found["quoted"] or stands_alone or _PATH_LIKE.search(path[-1000:])
            if "://" not in path and path.strip("./* ") + (found["quoted"] or "") and could_be:
                has_path = has_path or sure
                yield Listed(path, _action(text[found.end() : found.end() + 50]), sure)


def _action(after: str) -> str | None:
    found = _ACTION.match(after)
    return found[1].lower() if found else None
