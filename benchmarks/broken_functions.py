"""Which test files fail when one function of a Python project raises an error.

    python benchmarks/broken_functions.py PROJECT SOURCE_FOLDER failures.json

The functions are a seeded sample. A copy of the project gets a probe at the start of each, which
notes the tests that pass through it, or raises. Only those tests are run again with it broken.
The project's test dependencies must be importable. This forks, so it does not run on Windows.
"""

import argparse
import ast
import builtins
import json
import os
import random
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

Function = ast.FunctionDef | ast.AsyncFunctionDef
COLLECTION = ""
SECONDS_PER_RUN = 600


def functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, Function]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Function | ast.ClassDef):
            if isinstance(child, Function) and "overload" not in str(
                [ast.unparse(each) for each in child.decorator_list]
            ):
                yield prefix + child.name, child
            yield from functions(child, f"{prefix}{child.name}.")
        else:
            yield from functions(child, prefix)


def add_probes(root: Path, folder: str, count: int, seed: int) -> list[dict[str, Any]]:
    trees = {path: ast.parse(path.read_bytes()) for path in sorted((root / folder).rglob("*.py"))}
    every = [(path, *each) for path, tree in trees.items() for each in functions(tree)]
    sample = []
    for number, (path, name, node) in enumerate(random.Random(seed).sample(every, count)):
        where = {"path": path.relative_to(root).as_posix(), "line": node.body[-1].lineno}
        sample.append({**where, "name": name, "failing": []})
        node.body.insert(
            ast.get_docstring(node) is not None, ast.parse(f"_probe({number})").body[0]
        )
    for path, tree in trees.items():
        path.write_text(ast.unparse(tree), encoding="utf-8")
    return sample


class Run:
    """A pytest plugin that notes what each test passes through and which tests fail."""

    def __init__(self, broken: int | None, only: set[str] | None) -> None:
        self.broken, self.only, self.test = broken, only, COLLECTION
        self.through: dict[int, set[str]] = {}
        self.failed: list[str] = []

    def probe(self, number: int) -> None:
        if number == self.broken:
            raise RuntimeError("broken on purpose")
        self.through.setdefault(number, set()).add(self.test)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if self.only is None or item.nodeid in self.only]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.test = nodeid

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.failed.append(report.nodeid)


def run(path: str, broken: int | None = None, only: set[str] | None = None) -> dict[str, Any]:
    """Run one test file in a process of its own, which has not imported the project yet."""
    with tempfile.TemporaryFile("w+") as result:
        if not (child := os.fork()):
            try:
                json.dump(_run_here(path, broken, only), result)
                result.flush()
            finally:
                os._exit(0)  # Leaving normally would delete the parent's copy of the project.
        os.waitpid(child, 0)
        result.seek(0)
        return dict(json.loads(result.read() or '{"code": -1, "through": {}, "failed": []}'))


def _run_here(path: str, broken: int | None, only: set[str] | None) -> dict[str, Any]:
    signal.alarm(SECONDS_PER_RUN)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    plugin = Run(broken, only)
    vars(builtins)["_probe"] = plugin.probe
    flags = ["--assert=plain", "--tb=no", "-pno:cacheprovider", *(["-x"] if only else [])]
    code = pytest.main([path, *flags], plugins=[plugin])
    through = {number: sorted(tests) for number, tests in plugin.through.items()}
    return {"code": code, "through": through, "failed": plugin.failed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("folder", help="the package, such as src/click")
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    output = options.output.absolute()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(options.project, Path(scratch) / "project"))
        sample = add_probes(root, options.folder, options.count, options.seed)
        os.chdir(root)
        sys.path.insert(0, str((root / options.folder).parent))
        files = sorted(path.as_posix() for path in Path("tests").rglob("test_*.py"))
        for path in files:
            clean = run(path)
            print(f"{path}: exit {clean['code']}, {len(clean['failed'])} fail unbroken", flush=True)
            if clean["code"] not in (0, 1):
                continue
            for number, tests in clean["through"].items():
                passing = set(tests) - set(clean["failed"])
                if passing and run(path, int(number), passing)["code"] not in (0, 5):
                    sample[int(number)]["failing"].append(path)
    output.write_text(json.dumps({"test_files": files, "functions": sample}, indent=1))


if __name__ == "__main__":
    main()
