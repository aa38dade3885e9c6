"""Follows `[[wiki links]]`, which name a page wherever it is."""

import re
from collections.abc import Iterator
from posixpath import splitext

from codex.sources.code.anchors import slug
from codex.sources.code.languages import language_of
from codex.sources.code.links import can_judge, check_anchor
from codex.sources.code.mentions import (
    GUESSED,
    LIKELY,
    Broken,
    Mention,
    Referrer,
    Resolved,
    ancestors,
    join,
)

# Shell tests, nested lists, citations, templates, URLs and requests for a table of contents.
_NOT_A_PAGE = re.compile(r"""^\s.*\s$|[,"$=<>{}*:`]|^['^]|^[\W\d]*$|^_?toc_?$""", re.IGNORECASE)


def follow(mention: Mention, site: Referrer) -> Iterator[Resolved | Broken]:
    page, _, part = (each.strip() for each in mention.text.partition("#"))
    anchor = part if part.startswith("^") else slug(part.rpartition("#")[2])
    if not page:
        yield from check_anchor(mention, site.path, anchor, site)
        return
    pages = _pages(page, site)
    if path := _nearest(pages, site):
        is_sure = len(pages) == 1 and language_of(path).role == "document"
        how = f"the nearest of {len(pages)} with that name" if len(pages) > 1 else ""
        yield Resolved(mention, path, LIKELY if is_sure else GUESSED, how)
        yield from check_anchor(mention, path, anchor, site)
    elif not pages and not _NOT_A_PAGE.search(mention.text.partition("#")[0]):
        beside = join(site.folder, page)
        is_folder = site.lookup.is_folder(beside) or site.lookup.is_folder(join(".", page))
        if not is_folder and can_judge(beside, site):
            yield Broken(mention.line, f"[[{mention.text}]]", "no page has this name")


def _pages(page: str, site: Referrer) -> list[str]:
    """The files that fit the name. A document comes before any other file."""
    for spelling in dict.fromkeys((page, page.replace(" ", "-"), page.replace(" ", "_"))):
        if spelling.startswith(("./", "../", "/")):
            ending = "\0/" + join("." if spelling[0] == "/" else site.folder, spelling).casefold()
        else:
            ending = "/" + spelling.casefold()
        found = [
            path
            for path in site.lookup.named(spelling.rpartition("/")[2])
            if any(f"\0/{each}".casefold().endswith(ending) for each in (path, splitext(path)[0]))
        ]
        if found:
            return [path for path in found if language_of(path).role == "document"] or found
    return []


def _nearest(pages: list[str], site: Referrer) -> str | None:
    """None when two are equally near."""
    own = set(ancestors(site.path))

    def distance(path: str) -> tuple[int, int]:
        folders = set(ancestors(path))
        return -len(own & folders), len(folders)

    ranked = sorted(pages, key=distance)
    is_tie = len(ranked) > 1 and distance(ranked[0]) == distance(ranked[1])
    return ranked[0] if ranked and not is_tie else None
