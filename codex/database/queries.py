"""The queries in `cypher/`, and the rules in `cypher/rules/` that they share.

`@running(task)` in a query stands for the text of `rules/running.cypher`. A rule's first line
names its arguments, which are variables, and the comments at its top are left out.
"""

import re
from functools import cache

from codex.support.disk import shipped

_TEXT = r"""//[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|`[^`]*+`?"""
_USE = re.compile(rf"{_TEXT}|@(\w+)\(([\w, ]*)\)", re.DOTALL)
_VARIABLE = re.compile(rf"{_TEXT}|(?<![\w.$@])\w+", re.DOTALL)


@cache
def cypher(name: str) -> str:
    """The text of a query, named by its path without the extension."""
    return with_rules(_read(name))


def with_rules(query: str) -> str:
    """Plain Cypher. An `@` that names no rule, or miscounts its arguments, is left to Neo4j."""
    return _USE.sub(_rule_text, query)


def _rule_text(use: re.Match[str]) -> str:
    if use[1] not in _rules():
        return use[0]
    parameters, body = _rules()[use[1]]
    arguments = re.findall(r"\w+", use[2])
    if len(arguments) != len(parameters):
        return use[0]
    names = dict(zip(parameters, arguments, strict=True))
    return with_rules(_VARIABLE.sub(lambda word: names.get(word[0], word[0]), body))


@cache
def _rules() -> dict[str, tuple[list[str], str]]:
    """Each rule's arguments and its text, on one line so that errors keep their line numbers."""
    rules = {}
    for file in (shipped("cypher") / "rules").glob("*.cypher"):
        signature, *lines = _read(f"rules/{file.stem}").splitlines()
        name, *parameters = re.findall(r"\w+", signature)
        rules[name] = parameters, " ".join(x.strip() for x in lines if not x.startswith("//"))
    return rules


def _read(name: str) -> str:
    return (shipped("cypher") / f"{name}.cypher").read_text(encoding="utf-8")
