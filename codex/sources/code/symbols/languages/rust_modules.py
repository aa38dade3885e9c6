"""Rust's tree of modules. A module's space is its file, and `::name` for each inline `mod`."""

import json
from collections.abc import Iterator

from codex.sources.base import Offer
from codex.sources.code.languages import cargo
from codex.sources.code.mentions import Referrer, ancestors, join, parent
from codex.sources.code.symbols import rules
from codex.sources.code.symbols.language import Narrowing

CRATE, SUPER, CRATES, OUTSIDE = "crate", "super", "crates", "outside"
MACROS = "/macros"
"""A macro's scope is the text after it, whatever module that is in."""

_MAX_DEPTH = 40


def child(space: str, path: str, name: str, written_path: str | None) -> list[str]:
    """Where `mod name;` may be. Whether its file is a crate's root is not known yet."""
    inline = [each for each in space.removeprefix(path).split("::") if each.isidentifier()]
    folder, stem = parent(path), path.rpartition("/")[2].removesuffix(".rs")
    homes = [folder] if stem in ("mod", "lib", "main") else [join(folder, stem), folder]
    if written_path is not None:
        return [join(home, *inline, written_path) for home in (homes if inline else [folder])]
    return [join(home, *inline, name + end) for home in homes for end in (".rs", "/mod.rs")]


def offers(space: str, path: str, candidates: list[str]) -> Iterator[Offer]:
    for at, each in enumerate(candidates):
        yield Offer(f"rust parent {each}", json.dumps([space, path, candidates[:at]]))


def _declarer(path: str, site: Referrer) -> tuple[str, str] | None:
    """The space and file of the `mod` that names `path`. A library goes before a program."""
    offered = map(json.loads, site.lookup.offered(f"rust parent {path}"))
    found = [(space, file) for space, file, earlier in offered if not site.first_file(*earlier)]
    return max(
        found, key=lambda each: (each[1] == site.path, each[1].endswith("lib.rs")), default=None
    )


def _crate(path: str, site: Referrer) -> str:
    for _ in range(_MAX_DEPTH):
        if (above := _declarer(path, site)) is None:
            break
        path = above[1]
    return path


def _package(path: str, site: Referrer) -> str | None:
    return site.first_file(*(join(folder, "Cargo.toml") for folder in ancestors(path)))


def modules(text: str, site: Referrer) -> Iterator[str]:
    if text == CRATES:
        yield f"/{CRATES} {site.path}"
    elif text == CRATE:
        root = _crate(site.path, site)
        yield root
        # No `mod` names it yet, or only one that a macro writes.
        if not root.endswith(("lib.rs", "main.rs")) and "/bin/" not in root:
            source = join(parent(_package(root, site) or "Cargo.toml"), "src")
            usual = site.first_file(f"{source}/lib.rs", f"{source}/main.rs")
            yield from [usual] if usual and root.startswith(f"{source}/") else []
    elif text == SUPER:
        if above := _declarer(site.path, site):
            yield above[0]
    elif text != OUTSIDE and (found := site.first_file(*json.loads(text))):
        yield found


def crates(space: str, name: str, site: Referrer) -> Iterator[str]:
    if space.startswith(f"/{CRATES} "):
        path = space.partition(" ")[2]
        if root := rules.nearest(cargo.libraries(name, path, site.lookup), path):
            yield root


def same_crate(site: Referrer, path: str) -> bool:
    """Cargo refuses a cycle between packages, except through their tests."""
    return _package(site.path, site) == _package(path, site)


def visibility(site: Referrer) -> Narrowing:
    """A macro that is not exported stays in its package."""
    return lambda entries: [
        each
        for each in entries
        if not (each.kind == "macro" and each.is_private) or same_crate(site, each.path)
    ]
