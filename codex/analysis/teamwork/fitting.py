"""Shares a budget of tokens among the sections of a text."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from codex.support.tokens import estimate_tokens

# A share smaller than this holds a title and little else.
_LEAST_SHARE = 40


class Section(NamedTuple):
    title: str
    weight: int
    within: Callable[[int], list[str]]
    """Its lines, in at most so many tokens."""


def fitted(head: list[str], sections: Sequence[Section], budget: int) -> str:
    """Each section gets its share, so that a long one hides no other. What is left over, and all
    of a small budget, goes to the earliest."""
    if (left := budget - _cost(head)) < 0:
        return _start_of(head[0], budget)
    sections = [section for section in sections if section.within(left)]
    weights = sum(section.weight for section in sections)
    shares = [max(left * section.weight // weights, _LEAST_SHARE) for section in sections]
    blocks: list[list[str]] = [[] for _ in sections]
    for limits in (shares, [left] * len(sections)):
        for number, (section, limit) in enumerate(zip(sections, limits, strict=True)):
            left += _cost(blocks[number])
            title = ["", f"## {section.title}"] if section.title else [""]
            lines = section.within(min(limit, left) - _cost(title))
            blocks[number] = title + lines if lines else []
            left -= _cost(blocks[number])
    return "\n".join([*head, *(line for block in blocks for line in block)])


def lines_within(lines: Sequence[str], room: int, rest: str) -> list[str]:
    """The first lines, and then where the `rest` is."""
    costs = [0]
    for line in lines:
        costs.append(costs[-1] + _cost([line[: max(room, 1) * 8]]))
        if costs[-1] > room:
            break
    else:
        return list(lines)
    # A line that is cut may have opened a code fence, which would swallow the later sections.
    note = [f"… (more {rest})"] if rest and room > 2 * estimate_tokens(rest) else ["…"]
    room -= _cost([*note, "```"])
    count = max(bisect_right(costs, room) - 1, 0)
    kept = list(lines[:count])
    if not lines[count].startswith("- ") or not kept:
        start = _start_of(lines[count], room - costs[count] - 1)
        kept += filter(None, [start.rpartition(" ")[0] if " " in lines[count][:80] else start])
    if sum(line.lstrip().startswith("```") for line in kept) % 2:
        kept.append("```")
    return kept + note if kept else []


def _cost(lines: Sequence[str]) -> int:
    return sum(estimate_tokens(line) + 1 for line in lines)


def _start_of(text: str, tokens: int) -> str:
    lengths = range(1, min(len(text), max(tokens, 0) * 8) + 1)
    return text[: bisect_right(lengths, tokens, key=lambda end: estimate_tokens(text[:end]))]


def some(names: Sequence[str], most: int = 4) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")
