"""The ways in which people label a fact in Markdown, and how far its value runs."""

import re
from collections.abc import Iterator, Sequence

from codex.support.yaml import Scalar

Lines = Sequence[tuple[int, str]]

_NAMES = {
    "status": r"(?:current |task )?status",
    "depend on": r"depends?(?:[ _-]?(?:up)?on)?|dependenc(?:y|ies)|deps|blocked[ _-]by"
    r"|wait(?:s|ing)? (?:for|on)",
    # These also introduce what is no task, such as `Requires: Python 3.12`.
    "needs": r"pre-?requisites?|requires|needs|after",
    "block": r"blocks?",
    "files": r"own(?:s|ed)?|(?:owned |affected |changed )?file(?:s|\(s\))?"
    r"(?: (?:owned|changed|touched|to (?:change|modify|edit|create|touch)))?",
    "features": r"features",
}
_ANY = "|".join(f"(?P<{name.replace(' ', '_')}>{words})" for name, words in _NAMES.items())
_LEAD = r"[\s>]*+(?:(?:[-*+]|\d+[.)])\s+)?(?:[^\x00-\u2000\w]{1,3} ?)?"
_LABELLED = re.compile(
    rf"{_LEAD}[*_]{{0,2}}(?:{_ANY})(?:[*_]{{0,2}} ?[:\uff1a](?:[*_]{{1,2}}(?=\s|$))?"
    r"|\*\*(?:\s*$|\s[-\u2013\u2014]\s)|(?:\*\*)?\s(?:[-=\u2013\u2014]\s)?(?=(?-i:GAP|WIP|PASS|BLOCKED)\b))",
    re.IGNORECASE,
)
_ONLY_LABEL = re.compile(rf"\W*+(?:\d+\.\s)?(?:{_ANY})[\s*_:]*", re.IGNORECASE)
_ANY_LABEL = re.compile(rf"{_LEAD}[*_]{{0,2}}\w[\w ]{{0,30}}[*_]{{0,2}}:[*_]{{0,2}}(?:\s|$)")
_BETWEEN_FIELDS = re.compile(r"\s[|\u00b7\u2022]\s(?=[*_]{0,2}\w[\w ]{0,30}[*_]{0,2}:)")
_BULLET = re.compile(r"([\s>]*+)(?:[-*+]|\d+[.)])\s+")
_RULE = re.compile(r"[\s|:=-]*+")
_LEFT_OPEN = re.compile(r"(?:[,;+&(]|\b(?:and|or|agents?|tasks?|plan|of))$", re.IGNORECASE)
_CARRIES_ON = re.compile(r"\s\s|\s*(?:[,(&]|and\b|`[^`]*`(?:\s*(?:$|[,;(.]|and\b)))")
_WITHDRAWN = re.compile(
    r"~~[^~\n]++~~|<(del|s|strike)>[^<\n]*+</\1>|<!--[^<\n]*?-->", re.IGNORECASE
)
_WRAPPED_FROM = 60


def standing(text: str) -> str:
    """The text with spaces where something is struck out or commented out."""
    if "~~" in text or "<" in text:
        return _WITHDRAWN.sub(lambda found: " " * len(found[0]), text)
    return text


def label_of(text: str) -> str | None:
    """The fact that a heading or a table's cell names, if that is all that it says."""
    return _name(_ONLY_LABEL.fullmatch(text))


def is_labelled(line: str) -> bool:
    return _LABELLED.match(line) is not None


def split_labelled(heading: Scalar, lines: Lines) -> tuple[list[tuple[str, Scalar]], Lines]:
    """The facts that a section states, each value or item apart, and the lines that are prose."""
    facts: list[tuple[str, Scalar]] = []
    prose = []
    if label := label_of(heading):
        facts += ((label, value) for value in _under_heading(label, lines))
    elif (found := _LABELLED.match(heading)) and _name(found) == "status":
        facts.append(("status", _value(heading[found.end() :], heading.line)))
    index = 0
    while index < len(lines):
        number, line = lines[index]
        after, stated = index + 1, len(facts)
        if line.lstrip().startswith("|"):
            facts += _in_table(lines, index)
        else:
            *others, last = _BETWEEN_FIELDS.split(line)
            for found in filter(None, map(_LABELLED.match, others)):
                facts.append((_name(found) or "", _value(found.string[found.end() :], number)))
            if (found := _LABELLED.match(last)) and (label := _name(found)):
                values, after = _values(label, last[found.end() :], lines, index)
                facts += ((label, value) for value in values)
        if len(facts) == stated:
            prose.append((number, line))
        index = after
    return facts, prose


def _values(label: str, first: str, lines: Lines, index: int) -> tuple[list[Scalar], int]:
    """What follows a label: the rest of its line, wrapped or not, and a list below it."""
    number, line = lines[index]
    if label == "status" and standing(first).strip():
        return [_value(first, number)], index + 1
    following = lines[index + 1][1] if index + 1 < len(lines) else "-"
    if label == "status" and not (_BULLET.match(following) or _ANY_LABEL.match(following)):
        return [_value(following, lines[min(index + 1, len(lines) - 1)][0])], index + 2
    text, index = _unwrapped(first, lines, index)
    values = [_value(text, number if first.strip() else lines[index - 1][0])]
    own_bullet = _BULLET.match(line)
    indent = len(own_bullet[1]) if own_bullet else -1
    while index < len(lines) and (bullet := _BULLET.match(lines[index][1])):
        number, line = lines[index]
        is_apart = number > lines[index - 1][0] + 1
        if len(bullet[1]) <= indent or is_labelled(line) or (values[0] and is_apart):
            break
        if values[0] and not (bullet[1] or line[bullet.end() :].startswith("`")):
            break
        text, index = _unwrapped(line[bullet.end() :], lines, index)
        values.append(_value(text, number))
    return [value for value in values if value] or values[:1], index


def _unwrapped(text: str, lines: Lines, index: int) -> tuple[str, int]:
    parts = [text.strip()]
    while (index := index + 1) < len(lines):
        (above, before), (number, line) = lines[index - 1], lines[index]
        is_new = _BULLET.match(line) or _ANY_LABEL.match(line) or line.lstrip().startswith("|")
        if number != above + 1 or is_new or is_labelled(line) or _RULE.fullmatch(line):
            break
        is_full = len(before) >= _WRAPPED_FROM and before[-1] != "." and not line[0].isupper()
        is_open = not parts[-1] or _LEFT_OPEN.search(parts[-1][-10:])
        if not (is_open or is_full or _CARRIES_ON.match(line)):
            break
        parts.append(line.strip(" \t>"))
    return " ".join(parts), index


def _under_heading(label: str, lines: Lines) -> Iterator[Scalar]:
    """The first paragraph, if it comes first, and every item of a list or row of a table."""
    index = 0
    while index < len(lines) and not is_labelled(lines[index][1]):
        number, line = lines[index]
        bullet, is_row = _BULLET.match(line), line.lstrip().startswith("|")
        if not (bullet or is_row or index == 0):
            if label == "status" or line.rstrip("*_ ").endswith(":"):
                return  # What follows has another subject.
            index += 1
            continue
        is_header = is_row and index + 1 < len(lines) and _RULE.fullmatch(lines[index + 1][1])
        text, index = _unwrapped(line[bullet.end() if bullet else 0 :], lines, index)
        if not (is_header or _RULE.fullmatch(line)):
            yield _value(_cells(text)[0] if is_row else text, number)


def _in_table(lines: Lines, index: int) -> Iterator[tuple[str, Scalar]]:
    """A row of a label and its value, or a header above the table's only row."""
    number, line = lines[index]
    cells = _cells(line)
    below = [
        text
        for offset, (at, text) in enumerate(lines[index + 1 : index + 4], 1)
        if at == number + offset and "|" in text
    ]
    is_header = bool(below and _RULE.fullmatch(below[0]))
    is_pair = len(cells) == 2 and label_of(cells[0]) == "status" and cells[1].isupper()
    if is_header and len(below) == 2 and not is_pair:
        for cell, value in zip(cells, _cells(below[1]), strict=False):
            if label := label_of(cell):
                yield label, _value(value, number + 2)
    elif len(cells) == 2 and (is_pair or not is_header) and (label := label_of(cells[0])):
        yield label, _value(cells[1], number)


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().strip("|").split("|")]


def _value(text: str, line: int) -> Scalar:
    return Scalar.at(standing(text).strip(), line)


def _name(found: re.Match[str] | None) -> str | None:
    return found.lastgroup.replace("_", " ") if found and found.lastgroup else None
