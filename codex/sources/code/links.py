"""Follows Markdown links and `@link` directives. Only what is surely missing is called broken."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

from codex.sources.code import sites
from codex.sources.code.anchors import lacks_anchor
from codex.sources.code.languages import ASSET_EXTENSIONS, extension_of, language_of
from codex.sources.code.languages.git_config import is_unlisted
from codex.sources.code.mentions import (
    DIRECTIVE,
    EXACT,
    LIKELY,
    MARKDOWN_LINK,
    Broken,
    Mention,
    Referrer,
    Resolved,
    ancestors,
    join,
)

_LINE_SUFFIX = re.compile(r"(?<=\w)(\.\w{1,9})(?::\d+(?:[-:]\d+)?|::[\w.:]+)$")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.|[~@]|[^/]+@[^/]+\.(?:com|org|net)$", re.I)
_TEMPLATE = re.compile(r"[{}<>*]|\$[({A-Za-z]|^\.\.\.$|…")
_SAMPLE = re.compile(
    r"(?:^|/)_*(?:fixtures?_*/|testdata/|snapshots_*/|tests?_*/.+/(?!README[^/]*$)[^/]+$)"
)
_DATA = ("json", "toml", "txt", "yaml", "yml")
_NEVER_LISTED = frozenset({".git", "node_modules", "__pycache__", "site-packages", "venv"})


def follow(mention: Mention, site: Referrer) -> Iterator[Resolved | Broken]:
    address, _, anchor = mention.text.partition("#")
    written = _LINE_SUFFIX.sub(r"\1", address.partition("?")[0]).replace("\\", "/")
    if _ELSEWHERE.match(written):
        return
    if not written:
        if mention.syntax == MARKDOWN_LINK and not address:
            yield from _follow_own_anchor(mention, unquote(anchor), site)
        return
    name = unquote(written)
    bases = ["." if name.startswith("/") else site.folder]
    if mention.syntax == DIRECTIVE and not name.startswith(("./", "../")):
        bases.append(".")
    spellings = (name, written, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD")))
    paths = list(dict.fromkeys(join(base, each) for base in bases for each in spellings))
    if mention.syntax == DIRECTIVE and not ("/" in name or "." in name):
        return  # In JSDoc and Javadoc this names a symbol.
    exact = site.first_file(*paths)
    published = None if exact or mention.syntax == DIRECTIVE else sites.site_of(site)
    is_folder = not exact and any(map(site.lookup.is_folder, paths))
    if published:
        path = _in_site(name, paths[0], site, published)
    else:
        path = exact or (None if is_folder else site.first_file(*_page_sources(paths[0])))
    if path:
        yield Resolved(mention, path, EXACT if exact else LIKELY)
        yield from check_anchor(mention, path, unquote(anchor), site)
    elif is_folder or (published and not _names_a_source(name, published)):
        return
    elif _promises_a_file(mention, name, site) and can_judge(paths[0], site):
        # Which base a directive meant is a guess; the folder that exists is the better one.
        path = next((each for each in paths if _has_folder(each, site)), paths[0])
        yield Broken(mention.line, path + (f"#{anchor}" if anchor else ""), _absence(path, site))


def check_anchor(mention: Mention, path: str, anchor: str, site: Referrer) -> Iterator[Broken]:
    if (
        _TEMPLATE.search(anchor)
        or _is_sample(site.path)
        or not lacks_anchor(path, anchor, site.lookup)
    ):
        return
    if not sites.site_of(site) or lacks_anchor(path, anchor, site.lookup, any_spelling=True):
        yield Broken(mention.line, f"{path}#{anchor}", "no such heading or anchor")


def _follow_own_anchor(
    mention: Mention, anchor: str, site: Referrer
) -> Iterator[Resolved | Broken]:
    for broken in check_anchor(mention, site.path, anchor, site):
        published = sites.site_of(site)
        if not published or published.generator != "sphinx":
            yield broken
        elif pages := sites.labelled(anchor, site.lookup):
            yield from (Resolved(mention, page, LIKELY) for page in pages if len(pages) == 1)
        elif not re.search("[.:/ ]", anchor):  # Else an object, a term or another site's page.
            yield broken


def _in_site(name: str, beside: str, site: Referrer, published: sites.Site) -> str | None:
    for place in (beside, *sites.places(name, site, published)):
        if path := site.first_file(place) or sites.page_at(place, site):
            return path
    pages = sites.labelled(name, site.lookup) if published.generator == "sphinx" else ()
    return pages[0] if len(pages) == 1 else None


def _names_a_source(name: str, published: sites.Site) -> bool:
    """Any other address may be one that the generator makes up, or redirects."""
    if language_of(name).role == "document":
        return True
    is_file = extension_of(name) in ASSET_EXTENSIONS or language_of(name).role == "code"
    return is_file and not name.startswith("/") and published.generator != "hugo"


def can_judge(path: str, site: Referrer) -> bool:
    """Whether a file at `path` would have been listed."""
    segments = path.split("/")
    if _is_sample(site.path) or segments[0] == ".." or _NEVER_LISTED.intersection(segments):
        return False
    # Outside git, hidden names are not listed. A hidden folder that is listed shows otherwise.
    hidden = [each for each in (path, *ancestors(path)) if each.rpartition("/")[2][0] == "."][:-1]
    if hidden and not site.lookup.is_folder(hidden[-1]):
        return False
    return not is_unlisted(path, site.lookup)


def _is_sample(path: str) -> bool:
    """The links in a test's input are data, and are often broken on purpose."""
    return bool(_SAMPLE.search(path)) and language_of(path).role == "document"


def _page_sources(path: str) -> list[str]:
    """Site generators and wikis link to the page that a Markdown file becomes."""
    return [f"{path.removesuffix('.html')}.{extension}" for extension in ("md", "mdx")]


def _promises_a_file(mention: Mention, name: str, site: Referrer) -> bool:
    """Tells a path from a placeholder, a symbol, or an address on a generated site."""
    extension = extension_of(name)
    if _TEMPLATE.search(name) or extension in ("html", "htm"):
        return False
    role = language_of(name).role
    if mention.syntax == DIRECTIVE:
        if name.startswith(("./", "../")) or role == "document":
            return True
        # `Response.json` and `Task.go` are methods, where `src/task.go` is a file.
        is_known = role == "code" or extension in ASSET_EXTENSIONS or extension in _DATA
        return is_known and ("/" in name or extension in ("py", "ts", "tsx", "js", "jsx"))
    if mention.syntax != MARKDOWN_LINK:
        return False
    if name.startswith("/"):
        top = name.split("/")[1]
        return role != "other" or bool(extension and site.lookup.is_folder(top))
    # Such a site serves a.md as a/, so its pages link from one folder further down.
    served = join(site.path, name)
    is_page = not extension and (
        site.first_file(*_page_sources(served)) or site.lookup.is_folder(served)
    )
    return not is_page


def _has_folder(path: str, site: Referrer) -> bool:
    return site.lookup.is_folder(next(ancestors(path)))


def _absence(path: str, site: Referrer) -> str:
    for other in site.lookup.named(path.rpartition("/")[2]):
        if other.casefold() == path.casefold():
            return f"no such file; the letter case differs from {other}"
    return "no such file"
