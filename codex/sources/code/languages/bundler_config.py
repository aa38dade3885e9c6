"""The aliases of bundlers and frameworks. Their configs are programs, so only literals are read."""

import json
import re
from collections.abc import Iterator

from tree_sitter import Node

from codex.sources.base import Offer
from codex.sources.code.languages.node_config import required_version
from codex.sources.code.mentions import Referrer, ancestors, join, parent
from codex.sources.code.syntax import Grammar, text_of

_CONFIG_NAME = re.compile(
    r"(astro|babel|craco|nuxt|rsbuild|rspack|svelte|vite|vitest|vue|webpack)\.config\.[cm]?[jt]s"
)
_FRAMEWORKS = {"svelte": "@sveltejs/kit", "nuxt": "nuxt", "docusaurus": "@docusaurus/core"}


def offers(grammar: Grammar, root: Node, path: str) -> Iterator[Offer]:
    if not (name := _CONFIG_NAME.fullmatch(path.rpartition("/")[2])):
        return

    def place(value: Node) -> str | None:
        parts = [text_of(each) for each in grammar.find(value, "(string_fragment) @found")]
        return join(parent(path), *parts) if parts else None

    folders: dict[str, str | None] = {}
    named: dict[str, str | None] = {}
    for table in map(_fields, grammar.find(root, "(object) @found")):
        if "alias" in table:
            named |= {key: place(value) for key, value in _fields(table["alias"]).items()}
        if "replacement" in table and "find" in table and table["find"].type == "string":
            named[text_of(table["find"])[1:-1]] = place(table["replacement"])
        folders |= {key: place(table[key]) for key in ("srcDir", "lib") if key in table}
    config = {"tool": name[1], "path": path, "aliases": named, "folders": folders}
    yield Offer(f"node bundler {parent(path)}", json.dumps(config))


def aliases(site: Referrer) -> Iterator[tuple[dict[str, list[str]], str]]:
    """Patterns like those of `paths`, nearest first, each with what declares them."""
    folders: dict[str, dict[str, str]] = {}
    roots: dict[str, str] = {}
    for folder in ancestors(site.path):
        for config in map(json.loads, site.lookup.offered(f"node bundler {folder}")):
            yield _patterns(config["aliases"]), config["path"]
            folders.setdefault(config["tool"], config["folders"])
            roots.setdefault(config["tool"], folder)
    # A framework writes its own aliases to a tsconfig that git ignores.
    for tool, package in _FRAMEWORKS.items():
        required = required_version(package, site.path, site.lookup)
        if root := roots.get(tool) or (required and required[0]):
            yield _patterns(_conventions(tool, root, folders.get(tool, {}), site)), package


def _conventions(tool: str, root: str, folders: dict[str, str], site: Referrer) -> dict[str, str]:
    if tool == "svelte":
        return {"$lib": folders.get("lib") or join(root, "src/lib")}
    if tool == "docusaurus":
        return {"@site": root}
    app = join(root, "app")
    has_app = site.lookup.is_folder(app) and not site.lookup.is_folder(join(root, "pages"))
    source = folders.get("srcDir") or (app if has_app else root)
    inner = {f"#{name}": join(root, name) for name in ("shared", "server")}
    return {"~": source, "@": source, "~~": root, "@@": root, **inner}


def _patterns(places: dict[str, str]) -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for alias, place in places.items():
        if place:
            name, folder = alias.rstrip("/*$") or alias, place.removesuffix("/*")
            patterns |= {name: [folder], f"{name}/*": [f"{folder}/*"]}
    return patterns


def _fields(table: Node) -> dict[str, Node]:
    pairs = (
        (each.child_by_field_name("key"), each.child_by_field_name("value"))
        for each in table.named_children
    )
    return {text_of(key).strip("\"'"): value for key, value in pairs if key and value}
