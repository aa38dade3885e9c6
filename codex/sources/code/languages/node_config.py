"""What `tsconfig.json`, the files that it extends, and `package.json` say about imports."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.sources.base import Lookup, Offer
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Read, join, parent

ENTRY_FIELDS = ("source", "types", "typings", "module", "main")

_CONFIG_NAME = re.compile(r"(?:[tj]sconfig(?:\..*)?|package)\.json")
_CONFIG_FOLDER = "${configDir}"
_MAX_LENIENT_LENGTH = 50_000
_MAX_EXTENDED = 50


class Aliases(NamedTuple):
    """Paths here start at the workspace root."""

    config: str
    base_url: str | None
    paths: dict[str, list[str]]


def read(text: str, path: str) -> Iterator[Read]:
    yield from directives(text)
    name = path.rpartition("/")[2]
    is_config = _CONFIG_NAME.fullmatch(name)
    if not (is_config or '"compilerOptions"' in text or '"extends"' in text):
        return
    try:
        data = _mapping(_parse(text))
    except ValueError as error:
        if not is_config:
            return
        line = re.search(r":(\d+) ", str(error))
        cause = "is not valid JSON, so the imports that rely on it are missed"
        raise InputError(cause, path, int(line[1]) if line else None) from None
    if name == "package.json":
        kept = {key: data.get(key) for key in (*ENTRY_FIELDS, "exports", "imports")}
        if isinstance(data.get("name"), str):
            yield Offer(f"node package {data['name']}", parent(path))
    else:
        options = _mapping(data.get("compilerOptions"))
        kept = {key: data.get(key) for key in ("extends", "references")}
        kept |= {key: options[key] for key in ("baseUrl", "paths") if key in options}
    yield Offer(f"node config {path}", json.dumps(kept))


def config_at(path: str, lookup: Lookup) -> dict[str, Any]:
    offered = lookup.offered(f"node config {path}")
    return json.loads(offered[0]) if offered else {}


def package_of(specifier: str, lookup: Lookup) -> tuple[str, str] | None:
    """The folder of the workspace's own package that a specifier names, and the rest of it."""
    parts = specifier.split("/")
    size = 2 if specifier.startswith("@") else 1
    folders = lookup.offered(f"node package {'/'.join(parts[:size])}")
    return (folders[0], "/".join(parts[size:])) if len(folders) == 1 else None


def aliases_of(config: str, lookup: Lookup) -> Iterator[Aliases]:
    """A config's own, then those of the configs beside it that it has as `references`."""
    yield _aliases(config, lookup)
    references = config_at(config, lookup).get("references")
    for reference in references if isinstance(references, list) else ():
        other = join(parent(config), str(_mapping(reference).get("path")))
        if other.endswith(".json") and parent(other) == parent(config):
            yield _aliases(other, lookup)


def strings(value: object) -> Iterator[str]:
    """Every string in a JSON value, such as the choices of a conditional export."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def _aliases(config: str, lookup: Lookup) -> Aliases:
    def from_root(folder: str, path: str) -> str:
        start = parent(config) if path.startswith(_CONFIG_FOLDER) else folder
        return join(start, path.removeprefix(_CONFIG_FOLDER).replace("\\", "/"))

    settings: dict[str, tuple[str, Any]] = {}
    for path, data in _with_extended(config, lookup):
        settings = {key: (parent(path), value) for key, value in data.items()} | settings
    folder, base = settings.get("baseUrl", ("", None))
    base_url = from_root(folder, base) if isinstance(base, str) else None
    folder, patterns = settings.get("paths", ("", None))
    paths = {
        pattern: [from_root(base_url or folder, target) for target in strings(targets)]
        for pattern, targets in _mapping(patterns).items()
    }
    return Aliases(config, base_url, paths)


def _with_extended(config: str, lookup: Lookup) -> Iterator[tuple[str, dict[str, Any]]]:
    """The config and those that it extends, the one that wins first."""
    pending, seen = [config], set[str]()
    while pending and len(seen) < _MAX_EXTENDED:
        path = pending.pop()
        if path in seen or not (data := config_at(path, lookup)):
            continue
        seen.add(path)
        yield path, data
        for name in strings(data.get("extends")):
            place = (parent(path), name) if name.startswith(".") else package_of(name, lookup)
            if place:
                stem = join(*place)
                pending += [join(stem, "tsconfig.json"), f"{stem}.json", stem]


def _parse(text: str) -> Any:
    try:
        return json.loads(text.strip() or "{}")
    except ValueError:
        if len(text) > _MAX_LENIENT_LENGTH:
            raise
        import json5  # For comments and trailing commas. It is slow, so it comes second.

        return json5.loads(text)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
