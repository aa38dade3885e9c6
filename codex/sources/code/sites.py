"""Documentation sites, whose generators read links differently from GitHub."""

import re
from collections.abc import Iterator, Mapping
from posixpath import splitext
from typing import NamedTuple

from codex.sources.base import Lookup, Offer
from codex.sources.code.languages.node_config import required_version
from codex.sources.code.mentions import Referrer, ancestors, join, parent

_CONFIGS = {
    "mkdocs": "mkdocs.yml mkdocs.yaml zensical.toml",
    "sphinx": "conf.py myst.yml _toc.yml",
    "hugo": "hugo.toml hugo.yaml hugo.yml hugo.json config.toml config.yaml config/_default",
    "docusaurus": "docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs",
    "other": """
        .vitepress .vuepress _config.yml _sidebar.md astro.config.mjs astro.config.ts book.toml
        docs.json mint.json
    """,
}
_PACKAGES = {"@docusaurus/core": "docusaurus"} | dict.fromkeys(
    ("vitepress", "vuepress", "nextra", "@nuxt/content", "fumadocs-core"), "other"
)
_PAGE_FOLDERS = {"mkdocs": "docs", "hugo": "content"}
_SERVED_FOLDERS = ("public", "static", "assets", ".vuepress/public", "docs", "src/content/docs")
_ORDINAL = re.compile(r"(?<![^/])\d+ *[-_.]+ *(?=[^-_.\s])")
_INDEXES = ("index", "_index", "README")


class Site(NamedTuple):
    generator: str
    folder: str


def site_of(page: Referrer) -> Site | None:
    """The site that a document is a page of, or is included in."""
    sites = (_site_around(page._replace(path=path)) for path in (page.path, *_includers(page)))
    return next(filter(None, sites), None)


def _includers(page: Referrer) -> tuple[str, ...]:
    return page.lookup.offered(f"included {page.path}")


def offer_inclusion(name: str, path: str) -> Iterator[Offer]:
    """A snippet is named from the page, or from a folder above it."""
    folders = [parent(path)] if name.startswith(".") else ancestors(path)
    return (Offer(f"included {join(folder, name)}", path) for folder in folders)


def _site_around(page: Referrer) -> Site | None:
    if page.path.lower() == "readme.md":
        return None
    lookup = page.lookup
    for folder in ancestors(page.path):
        for generator, names in _CONFIGS.items():
            paths = [join(folder, name) for name in names.split()]
            if not any(lookup.is_file(path) or lookup.is_folder(path) for path in paths):
                continue
            pages = join(folder, _PAGE_FOLDERS.get(generator, "."))
            has_own_place = generator == "hugo" or lookup.is_folder(pages)
            if pages in ancestors(page.path) or not has_own_place:
                return Site(generator, folder)
        beside = (join(folder, "website", name) for name in _CONFIGS["docusaurus"].split())
        if join(folder, "docs") in ancestors(page.path) and page.first_file(*beside):
            return Site("docusaurus", folder)
    for package, generator in _PACKAGES.items():  # Outside git, hidden configs are not listed.
        if required := required_version(package, page.path, lookup):
            return Site(generator, required[0])
    return None


def places(name: str, page: Referrer, site: Site) -> Iterator[str]:
    """Where else a generator may find what a link names."""
    folders = list(ancestors(page.path))
    folders = folders[: folders.index(site.folder) + 1] if site.folder in folders else []
    yield from (join(parent(includer), name) for includer in _includers(page))
    if not name.startswith("/"):
        # The page a.md is served as a/, so an address starts one folder further down.
        if not name.endswith((".md", ".mdx")):
            yield join(page.path, name)
        if site.generator not in ("docusaurus", "hugo") or name.startswith(("./", "../")):
            return
    # Which folder is the site's root is set in a program, so each is tried.
    for folder in reversed(folders):
        yield join(folder, name)
        yield from (join(folder, inner, name) for inner in _SERVED_FOLDERS)


def page_at(address: str, page: Referrer) -> str | None:
    """The document that is served at an address, which starts at the workspace root."""
    stem = address.removesuffix(".html")
    stems = (stem, *(join(stem, index) for index in _INDEXES))
    sources = (f"{each}.{ending}" for each in stems for ending in ("md", "mdx", "rst", "ipynb"))
    return page.first_file(*sources) or _only(page.lookup, f"page {_ORDINAL.sub('', stem)}")


def labelled(label: str, lookup: Lookup) -> tuple[str, ...]:
    """The documents that define a Sphinx label, which any page of the site may use."""
    return lookup.offered(f"label {label.lower()}")


def offer_label(label: str, path: str) -> Offer:
    return Offer(f"label {label.lower()}", path)


def offer_addresses(path: str, fields: Mapping[str, object]) -> Iterator[Offer]:
    """A page is also served without its number prefixes, or by its `id` or `slug`."""
    stem = splitext(path)[0]
    addresses = [parent(stem) if stem.rpartition("/")[2] in _INDEXES else stem]
    for key in ("id", "slug"):
        if isinstance(name := fields.get(key), str) and not name.startswith("/"):
            addresses.append(join(parent(path), name))
    for address in {_ORDINAL.sub("", each) for each in addresses} - {addresses[0]}:
        yield Offer(f"page {address}", path)


def _only(lookup: Lookup, key: str) -> str | None:
    offered = lookup.offered(key)
    return offered[0] if len(offered) == 1 else None
