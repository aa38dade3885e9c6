"""`Cargo.toml`, which says what its library is called, where it starts, and what it renames."""

import tomllib
from collections.abc import Iterator
from typing import Any

from codex.sources.base import Lookup, Offer
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Read, ancestors, invalid_manifest, join, parent

_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")


def read(text: str, path: str) -> Iterator[Read]:
    yield from directives(text)
    try:
        manifest = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise invalid_manifest(error, path) from None
    folder, library = parent(path), _table(manifest, "lib")
    if isinstance(package := _table(manifest, "package").get("name"), str):
        root = join(folder, str(library.get("path", "src/lib.rs")))
        yield Offer(f"cargo package {package}", root)
        yield Offer(f"cargo library {_identifier(library.get('name', package))}", root)
    targets = _table(manifest, "target")
    for holder in (manifest, _table(manifest, "workspace"), *(_table(targets, t) for t in targets)):
        for listed in (_table(holder, each) for each in _DEPENDENCIES):
            for name in listed:
                if isinstance(renamed := _table(listed, name).get("package"), str):
                    yield Offer(f"cargo renames {_identifier(name)}", f"{folder}\n{renamed}")


def _table(holder: dict[str, Any], key: str) -> dict[str, Any]:
    found = holder.get(key)
    return found if isinstance(found, dict) else {}


def _identifier(name: object) -> str:
    return str(name).replace("-", "_")


def libraries(name: str, path: str, lookup: Lookup) -> tuple[str, ...]:
    """The root files of the workspace's libraries that the file at `path` may call `name`."""
    renamed = dict(each.split("\n", 1) for each in lookup.offered(f"cargo renames {name}"))
    for folder in ancestors(path) if renamed else ():
        if folder in renamed:
            return lookup.offered(f"cargo package {renamed[folder]}")
    return lookup.offered(f"cargo library {name}")
