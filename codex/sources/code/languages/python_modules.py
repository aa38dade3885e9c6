"""Finds the file that a Python import names, with no `sys.path` to go by."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property

from codex.model.ids import normal_path
from codex.sources.base import Offer
from codex.sources.code.languages import python_project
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
_RUNS_ITSELF = re.compile(r"""\A#!|^if __name__ *== *["']__main__""", re.MULTILINE)
# pytest and Jupyter put the file's folder on `sys.path`, as Python does for a script.
_RUN_BY_A_TOOL = re.compile(r"(?:test_.*|.*_test|conftest)\.py|.*\.ipynb")


def offers(text: str, path: str) -> Iterator[Offer]:
    parts = path.split("/")
    if parts[-1] == "__init__.py" and len(parts) > 2:
        yield Offer(_package_key(parts[-2]), parent(path))
    if _RUNS_ITSELF.search(text):
        yield Offer(f"python script {path}", "")


def resolve(imports: Sequence[Mention], site: Referrer) -> Iterator[Resolved]:
    finder = PythonFinder(site, [each.text for each in imports])
    for mention in imports:
        module, _, name = mention.text.partition(":")
        written = f"from {module} import {name}" if name else f"import {module}"
        if found := finder.find(module, "" if name == "*" else name):
            path, root, confidence = found
            how = f"found from {root}/" if root and root != "." else ""
            yield Resolved(mention._replace(text=written), path, confidence, how)


def module_file(site: Referrer, module: str, name: str = "") -> str | None:
    """The file that `import module` or `from module import name` leads to."""
    found = PythonFinder(site, [f"{module}:{name}"]).find(module, name)
    return found[0] if found else None


class PythonFinder:
    def __init__(self, site: Referrer, imports: Sequence[str]) -> None:
        """The file's `imports`, each as `module:name`, show which of its folders are packages."""
        self._site = site
        self._imports = imports
        self._folders = list(ancestors(site.path))

    def find(self, module: str, name: str) -> tuple[str, str, float] | None:
        """The file, the root that it is under, and the confidence."""
        dots = _dots(module)
        parts = module[dots:].split(".")
        choices = [[*parts, name], parts] if name else [parts]
        if dots:
            base = join(self._site.folder, *[".."] * (dots - 1))
            paths = (self._module(join(base, *each), not any(each)) for each in choices)
            return next(((path, "", EXACT) for path in paths if path), None)
        roots = self._roots
        if is_standard := parts[0] in sys.stdlib_module_names:
            # A namesake is ours only when the import names a module inside it.
            choices = [each for each in choices if len(each) > 1]
            roots = {root: sure for root, sure in roots.items() if sure == EXACT}
        for choice in choices:
            for root, confidence in roots.items():
                path = self._top_level(root, choice)
                is_itself = path == self._site.path and len(choice) == 1
                if path and not is_itself and not self._is_a_library(choice, root):
                    return path, root, confidence
        return None if is_standard else self._in_another_project(choices)

    def _is_a_library(self, parts: list[str], root: str) -> bool:
        """A required library wins over a namesake in a folder that only may be on `sys.path`."""
        return (
            len(parts) == 1
            and root not in self._site.options.python_roots
            and not self._project_of(root)
            and parts[0].lower() in self._required
        )

    def _in_another_project(self, choices: list[list[str]]) -> tuple[str, str, float] | None:
        for choice in choices:
            wanted, others = [], []
            for root in self._roots_that_hold(choice):
                path, project = self._top_level(root, choice), self._project_of(root)
                if not (path and project):
                    continue
                is_loose_file = root == project and parent(path) == root
                if self._required.intersection(python_project.names(project, self._site.lookup)):
                    wanted.append((path, root))
                elif not is_loose_file and not self._is_required_from_elsewhere(choice, project):
                    others.append((path, root))
            if found := wanted or others:
                return (*found[0], GUESSED) if len(found) == 1 else None
        return None

    def _is_required_from_elsewhere(self, parts: list[str], project: str) -> bool:
        is_named = bool(python_project.names(project, self._site.lookup))
        return is_named and parts[0].lower() in self._required

    def _roots_that_hold(self, parts: list[str]) -> list[str]:
        lookup, ending = self._site.lookup, "/" + "/".join(parts)
        modules = [path.removesuffix(".py") for path in lookup.named(f"{parts[-1]}.py")]
        stems = (*lookup.offered(_package_key(parts[-1])), *modules)
        return sorted({stem.removesuffix(ending) for stem in stems if stem.endswith(ending)})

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
    def _required(self) -> set[str]:
        lookup = self._site.lookup
        return {
            name for folder in self._folders for name in python_project.requirements(folder, lookup)
        }

    @cached_property
    def _roots(self) -> dict[str, float]:
        """The folders that could be on `sys.path` when this file runs, likeliest first."""
        site, folders = self._site, self._folders
        roots = dict.fromkeys(map(normal_path, site.options.python_roots), EXACT)
        packages = [each for each in folders[:-1] if self._module(each, package_only=True)]
        if packages:
            roots.setdefault(parent(packages[-1]), EXACT)
        relative = max(map(_dots, self._imports), default=0)
        named = [each for each in folders[:-1] if self._is_imported_by_name(each)]
        inside = max([relative, *(folders.index(each) + 1 for each in (*packages, *named[:1]))])
        for depth, folder in enumerate(folders):
            declared = python_project.source_folders(folder, site.lookup)
            if self._is_project_root(folder):
                usual = (join(folder, name) for name in _SOURCE_FOLDERS)
                declared += [folder, *filter(site.lookup.is_folder, usual)]
            for root in declared:
                roots[root] = EXACT
            if depth >= inside:
                roots.setdefault(folder, LIKELY)
        if site.folder not in roots and not relative:
            is_run = site.folder not in packages and _RUN_BY_A_TOOL.fullmatch(
                site.path.rpartition("/")[2]
            )
            if is_run or site.path.endswith(".ipynb") or self._is_script:
                roots[site.folder] = LIKELY
        return roots

    @property
    def _is_script(self) -> bool:
        return bool(self._site.lookup.offered(f"python script {self._site.path}"))

    def _is_imported_by_name(self, folder: str) -> bool:
        """`from app.db import x`, in a file below app/, shows that app/ is a package."""
        name = folder.rpartition("/")[2]
        return any(
            self._module(join(folder, re.split("[.:]", each)[1]))
            for each in self._imports
            if each.startswith((f"{name}.", f"{name}:"))
        )

    def _project_of(self, root: str) -> str | None:
        """The project that puts this folder on `sys.path`."""
        for folder in (root, *ancestors(root)):
            if root in python_project.source_folders(folder, self._site.lookup):
                return folder
        name = root.rpartition("/")[2]
        is_usual = name == "src" or (name == "lib" and self._is_project_root(parent(root)))
        if is_usual and not self._module(root, package_only=True):
            return parent(root)
        return root if self._is_project_root(root) else None

    def _is_project_root(self, folder: str) -> bool:
        if folder == "." or self._site.first_file(*(join(folder, name) for name in _MANIFESTS)):
            return True
        return folder.rpartition("/")[2] == "src" and not self._module(folder, package_only=True)


def _dots(module: str) -> int:
    return len(module) - len(module.lstrip("."))


def _package_key(name: str) -> str:
    return f"python package {name}"
