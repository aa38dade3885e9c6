"""What the code imports and what `pyproject.toml` declares agree."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
INSTALLED = packages_distributions()


def names(requirements):
    return {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", each)[0].lower()) for each in requirements}


def imported(*folders):
    """For each outside module, the distributions that provide it."""
    modules = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, "benchmarks", "codex", "tests", "tools"}
    return {module: names(INSTALLED.get(module, [module])) for module in modules}


def undeclared(modules, extras):
    declared = names(PROJECT["dependencies"]).union(*(names(EXTRAS[extra]) for extra in extras))
    return sorted(module for module, providers in modules.items() if not providers & declared)


def test_the_package_declares_what_it_imports_and_imports_what_it_requires():
    modules = imported("codex")
    assert undeclared(modules, EXTRAS.keys() - {"dev"}) == []
    unused = names(PROJECT["dependencies"]).difference(*modules.values())
    assert unused <= {"neo4j-rust-ext"}  # The driver loads it.


def test_development_code_declares_what_it_imports():
    assert undeclared(imported("tests", "tools"), EXTRAS) == []
