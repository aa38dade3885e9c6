"""Lucene queries in which a user's text is only ever a quoted phrase."""

import re
from typing import Any

from codex.model.rows import words

MAX_WORDS = 32

_PREFIX_LENGTHS = range(3, 40)
_COMPOUND = re.compile(r"\w+(?:\.\w+)+|[^\W_]+(?:_[^\W_]+)+")
_STOP_WORDS = frozenset(
    words(
        "a an and are as at be but by for if in into is it no not of on or such that the their "
        "then there these they this to was will with"
    )
)
"""What Lucene's English analyser leaves out of the index."""
FILLERS = _STOP_WORDS.union(
    words("what which who how why where when do does did we i can should has have been our my from")
)


def telling_words(text: str) -> list[str]:
    indexed = [word for word in words(text) if word not in _STOP_WORDS]
    return ([word for word in indexed if word not in FILLERS] or indexed)[:MAX_WORDS]


def plan_number(path: str) -> list[str]:
    """The number in a path that leads through a plan's folder, which is in its members' ids."""
    return re.findall(r"(?:^|/)(\d{4,6})-", path)[:1]


def clauses(project: str, text: str) -> list[dict[str, Any]]:
    """A weighted query for each word, and one for all of them together."""
    terms = telling_words(text)
    found = [(term, 1.0, _anywhere(term)) for term in terms]
    # Lucene keeps `config.ts` and `snake_case` whole in running text.
    for compound in list(dict.fromkeys(_COMPOUND.findall(text.lower())))[:MAX_WORDS]:
        found.append((compound, 1.0, f"text:{phrase(compound)}"))
    queries = [
        {"shown": shown, "weight": weight, "query": in_project(project, query)}
        for shown, weight, query in found
    ]
    if len(terms) > 1:
        queries.append({"shown": None, "weight": 0.5, "query": named_with(project, terms)})
    return queries


def named_with(project: str, terms: list[str]) -> str:
    """Entities whose id and name, or whose aliases, hold every term."""
    every = " AND ".join(map(phrase, terms))
    return in_project(project, f"words:({every}) OR aliases:({every})")


def in_project(project: str, query: str) -> str:
    """Leaves out most other projects. `app` also matches `app-2`, so Cypher must filter too."""
    return f"+project:{phrase(project)}^0 +({query})"


def phrase(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _anywhere(term: str) -> str:
    quoted = phrase(term)
    query = f"words:{quoted}^2 OR aliases:{quoted} OR text:{quoted}"
    if len(term) in _PREFIX_LENGTHS and term.isalpha():
        query += f" OR words:{term}*^0.3"
    return query
