"""What `tsconfig.json`, the files that it extends, and `package.json` say about imports."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.sources.base import Lookup, Offer
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Read, ancestors, join, parent
from codex.support.globs import id_pattern
from codex.support.yaml import parse_yaml

ENTRY_FIELDS = ("source", "types", "typings", "module", "main")

_CONFIG_NAME = re.compile(r"(?:[tj]sconfig(?:\..*)?|package)\.json")
_CONFIG_FOLDER = "${configDir}"
_COMPILER_OPTIONS = ("baseUrl", "paths", "moduleSuffixes", "rootDir", "outDir")
_DEPENDENCY_FIELDS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_LOCAL_VERSION = re.compile(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.))(.+)")
_SAMPLE = re.compile(r"(?:^|/)_*(?:tests?|fixtures?|examples?|templates?|dist|build)_*(?:/|$)")
_NODE_MODULES = """
    assert buffer cluster console constants crypto dns domain events fs http http2 https module net
    os path process querystring readline stream timers tls tty url util vm zlib
"""
_BUILT_IN = frozenset(_NODE_MODULES.split())
_MAX_LENIENT_LENGTH = 50_000
_MAX_EXTENDED = 50


class Aliases(NamedTuple):
    """Paths here start at the workspace root."""

    config: str
    base_url: str | None
    paths: dict[str, list[str]]
    suffixes: list[str]
    root_dir: str | None
    out_dir: str | None
    included: list[str]
    excluded: list[str]

    def includes(self, path: str) -> bool:
        def covers(globs: list[str]) -> bool:
            return "." in globs or _matches([*globs, *(f"{each}/**" for each in globs)], path)

        return covers(self.included) and not covers(self.excluded)


def read(text: str, path: str) -> Iterator[Read]:
    yield from directives(text)
    name = path.rpartition("/")[2]
    if name in ("pnpm-workspace.yaml", "lerna.json"):
        with suppress(InputError):  # Its own tool reports that.
            listed = mapping(parse_yaml(text, path)).get("packages", ["packages/*"])
            yield from _workspaces(listed, path)
        return
    is_config = _CONFIG_NAME.fullmatch(name)
    if not (is_config or '"compilerOptions"' in text or '"extends"' in text):
        return
    try:
        data = mapping(_parse(text))
    except ValueError as error:
        if not is_config:
            return
        line = re.search(r":(\d+) ", str(error))
        cause = "is not valid JSON, so the imports that rely on it are missed"
        raise InputError(cause, path, int(line[1]) if line else None) from None
    if name == "package.json":
        kept = {key: data.get(key) for key in (*ENTRY_FIELDS, "exports", "imports", "version")}
        for field in _DEPENDENCY_FIELDS:
            for package, version in mapping(data.get(field)).items():
                yield Offer(f"node dependency {parent(path)} {package}", str(version))
        workspaces = data.get("workspaces")
        yield from _workspaces(mapping(workspaces).get("packages", workspaces), path)
        if isinstance(data.get("name"), str):
            yield Offer(f"node package {data['name']}", parent(path))
    else:
        options = mapping(data.get("compilerOptions"))
        kept = {key: data.get(key) for key in ("extends", "references")}
        kept |= {key: data[key] for key in ("include", "files", "exclude") if key in data}
        kept |= {key: options[key] for key in _COMPILER_OPTIONS if key in options}
    yield Offer(f"node config {path}", json.dumps(kept))


def _workspaces(globs: object, path: str) -> Iterator[Offer]:
    if listed := list(strings(globs)):
        yield Offer(f"node workspaces {parent(path)}", json.dumps(listed))


def config_at(path: str, lookup: Lookup) -> dict[str, Any]:
    offered = lookup.offered(f"node config {path}")
    return json.loads(offered[0]) if offered else {}


def required_version(name: str, importer: str, lookup: Lookup) -> tuple[str, str] | None:
    """The folder of the nearest `package.json` that depends on a package, and what it asks for."""
    for folder in ancestors(importer):
        for version in lookup.offered(f"node dependency {folder} {name}"):
            return folder, version
    return None


def package_of(specifier: str, importer: str, lookup: Lookup) -> tuple[str, str] | None:
    """The folder of the workspace's own package that a specifier names, and the rest of it."""
    parts = specifier.split("/")
    size = 2 if specifier.startswith("@") else 1
    name, rest = "/".join(parts[:size]), "/".join(parts[size:])
    asker, version = required_version(name, importer, lookup) or (".", "")
    if local := _LOCAL_VERSION.match(version):
        return join(asker, local[1]), rest
    folders = lookup.offered(f"node package {name}")
    if not folders or (name in _BUILT_IN and not version):
        return None
    above = list(ancestors(importer))
    if not version and (own := next((each for each in above if each in folders), None)):
        return own, rest
    from_registry = not re.fullmatch(r"\*?|workspace:.*", version)
    members = _members(folders, above, lookup)
    if members is None:
        members = [] if from_registry else list(folders)
    elif from_registry:
        members = [each for each in members if _may_satisfy(each, version, lookup)]
    if len(members) > 1:
        members = [each for each in members if not _SAMPLE.search(each)]
    return (members[0], rest) if len(members) == 1 else None


def _members(folders: Sequence[str], above: list[str], lookup: Lookup) -> list[str] | None:
    """Those that a package manager links, or None if no folder above declares workspaces."""
    members = None
    for root in above:
        offered = lookup.offered(f"node workspaces {root}")
        if globs := [glob for text in offered for glob in json.loads(text)]:
            wanted = [join(root, each) for each in globs if not each.startswith("!")]
            unwanted = [join(root, each[1:]) for each in globs if each.startswith("!")]
            members = [
                each
                for each in folders
                if each == root or (_matches(wanted, each) and not _matches(unwanted, each))
            ]
            if members:
                break
    return members


def _may_satisfy(package: str, version: str, lookup: Lookup) -> bool:
    """A member of another major version is passed over for the registry's."""
    major = re.fullmatch(r"[\^~=]?(\d+)[\w.+-]*", version)
    own = config_at(join(package, "package.json"), lookup).get("version")
    if major and isinstance(own, str):
        return own.partition(".")[0] == major[1]
    return not version.startswith(("npm:", "git", "http"))


def _matches(globs: Iterable[str], path: str) -> bool:
    with suppress(ValueError):  # Too many alternatives.
        return any(re.fullmatch(id_pattern(glob, None), f"file:{path}") for glob in globs)
    return False


def aliases_of(config: str, importer: str, lookup: Lookup) -> list[Aliases]:
    """Of a config and its `references`, those that include the importer come first."""
    own, others = _aliases(config, lookup), []
    references = config_at(config, lookup).get("references")
    for reference in references if isinstance(references, list) else ():
        other = join(parent(config), str(mapping(reference).get("path")))
        if not other.endswith(".json"):
            other = join(other, "tsconfig.json")
        if parent(other) == parent(config) or config_at(other, lookup).get("include"):
            others.append(_aliases(other, lookup))
    if including := [each for each in others if each.includes(importer)]:
        return [own, *including] if own.includes(importer) else [*including, own]
    return [own, *(each for each in others if parent(each.config) == parent(config))]


def build_folders(package: str, lookup: Lookup) -> Iterator[tuple[str, str]]:
    """Each `outDir` of a package, and the folder that is compiled into it."""
    for name in ("tsconfig.json", "tsconfig.build.json"):
        settings = _aliases(join(package, name), lookup)
        if settings.out_dir:
            for source in filter(None, (settings.root_dir, join(package, "src"), package)):
                yield settings.out_dir, source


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
        for pattern, targets in mapping(patterns).items()
    }

    def places(*keys: str) -> list[str]:
        found = (settings[key] for key in keys if key in settings)
        return [from_root(folder, each) for folder, value in found for each in strings(value)]

    lists_files = any(settings.get(key, ("", None))[1] is not None for key in ("include", "files"))
    return Aliases(
        config,
        base_url,
        paths,
        suffixes=list(filter(None, strings(settings.get("moduleSuffixes", ("", None))[1]))),
        root_dir=next(iter(places("rootDir")), None),
        out_dir=next(iter(places("outDir")), None),
        included=places("include", "files") if lists_files else [parent(config)],
        excluded=places("exclude"),
    )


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
            place = (parent(path), name) if name.startswith(".") else package_of(name, path, lookup)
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


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
