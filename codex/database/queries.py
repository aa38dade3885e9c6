"""The queries in `cypher/`."""

from functools import cache

from codex.support.disk import shipped


@cache
def cypher(name: str) -> str:
    """The text of a query, named by its path without the extension."""
    return (shipped("cypher") / f"{name}.cypher").read_text(encoding="utf-8")
