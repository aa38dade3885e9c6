"""What a Python project's own files say: its name, its source folders and what it requires."""

import ast
import configparser
import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from codex.sources.base import Lookup, Offer
from codex.sources.code.languages.node_config import strings
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Read, invalid_manifest, join, parent

_SOURCE_FOLDERS = """
    tool/setuptools/packages/find/where tool/setuptools/package-dir/ tool/poetry/packages/*/from
    tool/hatch/build/sources tool/hatch/build/targets/wheel/sources tool/pdm/build/package-dir
    tool/maturin/python-source tool/uv/build-backend/module-root tool/pytest/pythonpath
    tool/pytest/ini_options/pythonpath tool/mypy/mypy_path tool/pyright/extraPaths
    options.packages.find/where pytest/pythonpath tool:pytest/pythonpath mypy/mypy_path
    package_dir/ where
"""
_PACKAGE_FOLDERS = """
    tool/hatch/build/packages tool/hatch/build/targets/wheel/packages
    tool/scikit-build/wheel/packages
"""
_NAMES = "project/name tool/poetry/name metadata/name name"
_REQUIREMENTS = """
    project/dependencies project/optional-dependencies dependency-groups options/install_requires
    options.extras_require install_requires extras_require
"""
_REQUIREMENT_TABLES = "tool/poetry/dependencies tool/poetry/group/*/dependencies packages"
_DISTRIBUTION = re.compile(r"^[ \t]*([A-Za-z\d][\w.-]*)", re.MULTILINE)


def read(text: str, path: str) -> Iterator[Read]:
    yield from directives(text)
    try:
        if path.endswith(".txt"):
            yield from _offers({"install_requires": text}, path)
        elif path.endswith((".cfg", ".ini")):
            parser = configparser.ConfigParser(interpolation=None, strict=False)
            parser.read_string(text)
            data: dict[str, Any] = {name: dict(parser[name]) for name in parser}
            folders = data.get("options", {}).get("package_dir", "")
            data["package_dir"] = dict(re.findall(r"([\w.]*)[ \t]*=[ \t]*(\S+)", folders))
            yield from _offers(data, path)
        else:
            yield from _offers(tomllib.loads(text), path)
    except (ValueError, configparser.Error, RecursionError) as error:
        raise invalid_manifest(error, path) from None


def read_setup(module: ast.Module, path: str) -> Iterator[Offer]:
    """The literal arguments in a `setup.py`, which is never run."""
    data: dict[str, Any] = {}
    for call in ast.walk(module):
        if not isinstance(call, ast.Call):
            continue
        arguments = {each.arg or "": each.value for each in call.keywords}
        callee = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if callee in ("find_packages", "find_namespace_packages"):
            arguments |= dict(zip(["where"], call.args, strict=False))
        elif callee != "setup":
            continue
        for name, value in arguments.items():
            with suppress(ValueError, TypeError):
                data[name] = json.loads(json.dumps(ast.literal_eval(value)))
    return _offers(data, path)


def source_folders(project: str, lookup: Lookup) -> list[str]:
    return _declared(project, "folders", lookup)


def names(project: str, lookup: Lookup) -> list[str]:
    return _declared(project, "names", lookup)


def requirements(project: str, lookup: Lookup) -> list[str]:
    return _declared(project, "requires", lookup)


def _declared(project: str, what: str, lookup: Lookup) -> list[str]:
    offered = lookup.offered(f"python project {project}")
    return [each for text in offered for each in json.loads(text)[what]]


def _offers(data: dict[str, Any], path: str) -> Iterator[Offer]:
    project = parent(path)
    written = "\n".join(strings(_at(data, _SOURCE_FOLDERS))).replace("$MYPY_CONFIG_FILE_DIR", ".")
    folders = [join(project, each) for each in re.findall(r"[^\s,:]+", written)]
    folders += [parent(join(project, each)) for each in strings(_at(data, _PACKAGE_FOLDERS))]
    for table in _at(data, "tool/setuptools/package-dir package_dir"):
        for package, folder in table.items() if isinstance(table, dict) else ():
            below, whole = "/" + package.replace(".", "/"), join(project, str(folder))
            if package and whole.endswith(below):
                folders.append(whole.removesuffix(below))
    tables = [list(each) for each in _at(data, _REQUIREMENT_TABLES) if isinstance(each, dict)]
    declared = {
        "folders": folders,
        "names": _distributions(_at(data, _NAMES)),
        "requires": _distributions([_at(data, _REQUIREMENTS), tables]),
    }
    if any(declared.values()):
        yield Offer(f"python project {project}", json.dumps(declared))


def _distributions(value: object) -> list[str]:
    """Their names, spelled as a module's would be."""
    found = _DISTRIBUTION.findall("\n".join(strings(value)))
    return sorted({re.sub(r"[-_.]+", "_", name).lower() for name in found})


def _at(data: object, addresses: str) -> list[Any]:
    """The values at each address. A `*` stands for every item of a list or table."""
    found = []
    for address in addresses.split():
        values: list[Any] = [data]
        for key in address.split("/"):
            if key == "*":
                groups = (each.values() if isinstance(each, dict) else each for each in values)
                values = [item for group in groups if hasattr(group, "__iter__") for item in group]
            else:
                values = [each[key] for each in values if isinstance(each, dict) and key in each]
        found += values
    return found
