"""Ids, which name an entity within a project, and IRIs, which name it everywhere."""

import posixpath
import re
from urllib.parse import quote, unquote

from codex.model.generated.vocabulary import CLASS_OF_PREFIX

# Neo4j refuses an indexed value over about 8 KB, and quoting can triple an id.
MAX_ID_BYTES = 2400

_SCHEME = "urn:codex:"
_NEEDS_QUOTING = re.compile(r"[^A-Za-z0-9_.~:/#-]").search


def class_of(entity_id: str) -> str | None:
    """The class that an id's prefix stands for, or None when the text is no id."""
    prefix, _, rest = entity_id.partition(":")
    return CLASS_OF_PREFIX.get(prefix) if rest else None


def iri_prefix(project: str) -> str:
    """What the IRIs of a project, and of no other, start with."""
    return f"{_SCHEME}{quote(project, safe='')}:"


def quote_id(entity_id: str) -> str:
    if _NEEDS_QUOTING(entity_id):
        return quote(entity_id, safe=":/")
    return entity_id.replace("#", "%23")  # The usual case, at a fifth of the cost.


def iri(project: str, entity_id: str) -> str:
    return iri_prefix(project) + quote_id(entity_id)


def id_from_iri(entity_iri: str) -> str | None:
    """The id in one of our IRIs, whatever its project."""
    if not entity_iri.startswith(_SCHEME):
        return None
    return unquote(entity_iri[len(_SCHEME) :].partition(":")[2]) or None


def normal_path(path: str) -> str:
    """One spelling for `./a.ts`, `a.ts`, `src//a.ts`, `src\\a.ts` and `src/`."""
    return posixpath.normpath(path.strip().replace("\\", "/"))


def file_id(path: str, repo: str | None = None) -> str:
    return f"file:{repo}:{normal_path(path)}" if repo else f"file:{normal_path(path)}"
