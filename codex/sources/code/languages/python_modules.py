"""Finds the file that a Python import names, with no `sys.path` to go by."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property

from codex.model.ids import normal_path
from codex.sources.base import Offer
from codex.sources.code.mentions import (
    EXACT,
    GUESSED,
    LIKELY,
    Mention,
    Referrer,
    Resolved,
    ancestors,
    join,
    parent,
)

_SOURCE_FOLDERS = ("src", "lib")
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_MODULE_ENDINGS = ("/__init__.py", ".py", ".pyx", "/__init__.pyi", ".pyi")


def offers(path: str) -> Iterator[Offer]:
    """Where a top-level name may be found from another project of the workspace."""
    parts = path.split("/")
    if parts[-1] == "__init__.py" and len(parts) > 2:
        yield Offer(_root_key(parts[-2]), "/".join(parts[:-2]))
    if "src" in parts[:-1]:
        below = parts.index("src") + 1
        yield Offer(_root_key(parts[below].partition(".")[0]), "/".join(parts[:below]))


def resolve(imports: Sequence[Mention], site: Referrer) -> Iterator[Resolved]:
    finder = _PythonFinder(site, may_be_script=not any(each.text[0] == "." for each in imports))
    for mention in imports:
        module, _, name = mention.text.partition(":")
        written = f"from {module} import {name}" if name else f"import {module}"
        if found := finder.find(module, "" if name == "*" else name):
            path, root, confidence = found
            how = f"found from {root}/" if root and root != "." else ""
            yield Resolved(mention._replace(text=written), path, confidence, how)


class _PythonFinder:
    def __init__(self, site: Referrer, may_be_script: bool) -> None:
        self._site = site
        self._may_be_script = may_be_script

    def find(self, module: str, name: str) -> tuple[str, str, float] | None:
        """The file, the root that it is under, and the confidence."""
        dots = len(module) - len(module.lstrip("."))
        parts = module[dots:].split(".")
        choices = [[*parts, name], parts] if name else [parts]
        if dots:
            base = join(self._site.folder, *[".."] * (dots - 1))
            paths = (self._module(join(base, *each), not any(each)) for each in choices)
            return next(((path, "", EXACT) for path in paths if path), None)
        roots = self._roots
        if parts[0] in sys.stdlib_module_names:
            # A namesake is ours only when the import names a module inside it.
            choices = [each for each in choices if len(each) > 1]
            roots = {root: sure for root, sure in roots.items() if sure == EXACT}
        for choice in choices:
            for root, confidence in roots.items():
                path = self._top_level(root, choice)
                if path and (path != self._site.path or len(choice) > 1):
                    return path, root, confidence
        return None if roots is not self._roots else self._in_another_project(choices)

    def _in_another_project(self, choices: list[list[str]]) -> tuple[str, str, float] | None:
        offered = self._site.lookup.offered(_root_key(choices[0][0]))
        roots = [root for root in offered if self._is_project_root(root)]
        for choice in choices:
            found = [(path, root) for root in roots if (path := self._top_level(root, choice))]
            if found:
                return (*found[0], GUESSED) if len(found) == 1 else None
        return None

    def _top_level(self, root: str, parts: list[str]) -> str | None:
        if len(parts) > 1 and not self._site.lookup.is_folder(join(root, *parts[:-1])):
            return None
        return self._module(join(root, *parts))

    def _module(self, stem: str, package_only: bool = False) -> str | None:
        is_folder = self._site.lookup.is_folder(stem)
        for ending in _MODULE_ENDINGS:
            if is_folder if ending[0] == "/" else not package_only:
                path = (stem + ending).removeprefix("./")
                if self._site.lookup.is_file(path):
                    return path
        return None

    @cached_property
    def _roots(self) -> dict[str, float]:
        """The folders that could be on `sys.path` when this file runs, likeliest first."""
        site = self._site
        roots = dict.fromkeys(map(normal_path, site.options.python_roots), EXACT)
        folders = list(ancestors(site.path))
        packages = [each for each in folders[:-1] if self._module(each, package_only=True)]
        if packages:
            roots.setdefault(parent(packages[-1]), EXACT)
        for folder in folders:
            if self._is_project_root(folder):
                inner = (join(folder, name) for name in _SOURCE_FOLDERS)
                for root in (folder, *filter(site.lookup.is_folder, inner)):
                    roots.setdefault(root, EXACT)
            elif folder not in packages and self._may_be_script:
                roots.setdefault(folder, LIKELY)
        return roots

    def _is_project_root(self, folder: str) -> bool:
        if folder == "." or self._site.first_file(*(join(folder, name) for name in _MANIFESTS)):
            return True
        return folder.rpartition("/")[2] == "src" and not self._module(folder, package_only=True)


def _root_key(name: str) -> str:
    return f"python root {name}"
