"""Precision and recall of inferred imports on Flask, Django and RxJS. It needs no database.

    python benchmarks/inference_accuracy.py [--work FOLDER] [--corpus FOLDER]

Sources come from the package registries, through pip and npm, and are kept in the work folder.
Python is compared with grimp. RxJS is compared with the TypeScript compiler: with the list in the
corpus if one is given, or else with the compiler itself. Exits 1 below the target.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from codex.settings import Settings
from codex.sync.offline import read_offline
from codex.sync.scan import scan

TARGET = 0.99
Edges = set[tuple[str, str]]

COMPILER_IMPORTS = """
const ts = require("typescript"), path = require("path"), root = process.argv[1];
const config = ts.readConfigFile(root + "/tsconfig.json", ts.sys.readFile).config;
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const edges = ts.sys.readDirectory(root + "/src", [".ts"]).flatMap((file) =>
  ts.preProcessFile(ts.sys.readFile(file), true, true).importedFiles.flatMap(({ fileName }) => {
    const found = ts.resolveModuleName(fileName, file, options, ts.sys).resolvedModule;
    return found ? [[file, found.resolvedFileName].map((each) => path.relative(root, each))] : [];
  }));
console.log(JSON.stringify(edges));
"""


def inferred(root: Path) -> tuple[Edges, Edges]:
    """Every import, and those for type checking alone."""
    found = scan(Settings.find(root), {})
    with read_offline(found, found.sources) as reading:
        imports = [record for record in reading.records if record.get("relation") == "DEPENDS_ON"]
    edges = {
        (each["source"].removeprefix("file:"), each["target"].removeprefix("file:")): each
        for each in imports
    }
    return set(edges), {edge for edge, record in edges.items() if record.get("type_only")}


def by_grimp(root: Path, package: str, *, runtime_only: bool = False) -> tuple[set[str], Edges]:
    import grimp

    sys.path.insert(0, str(root))
    graph = grimp.build_graph(package, cache_dir=None, exclude_type_checking_imports=runtime_only)
    sys.path.pop(0)

    def file_of(module: str) -> str:
        stem = module.replace(".", "/")
        return f"{stem}/__init__.py" if (root / stem).is_dir() else f"{stem}.py"

    return set(map(file_of, graph.modules)), {
        (file_of(module), file_of(imported))
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module) - {module}
    }


def report(name: str, found: Edges, expected: Edges) -> bool:
    right = len(found & expected)
    precision, recall = right / (len(found) or 1), right / (len(expected) or 1)
    print(f"{name:32} {len(expected):6,} {len(found):6,} {precision:9.2%} {recall:8.2%}")
    for sign, edges in (("extra", found - expected), ("missed", expected - found)):
        for source, target in sorted(edges)[:10]:
            print(f"    {sign}: {source} -> {target}")
    return min(precision, recall) >= TARGET


def measure_python(work: Path, package: str, version: str) -> bool:
    root = work / f"{package}-{version}"
    if not root.exists():
        install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
        subprocess.run([*install, "--target", root, f"{package}=={version}"], check=True)
    modules, expected = by_grimp(root, package)
    found, type_only = (
        # grimp does not see folders without __init__.py, so it cannot judge edges that touch them.
        {edge for edge in edges if modules.issuperset(edge)}
        for edges in inferred(root)
    )
    passed = report(root.name, found, expected)
    if expected_type_only := expected - by_grimp(root, package, runtime_only=True)[1]:
        passed &= report(f"{root.name}, type-only", type_only, expected_type_only)
    return passed


def measure_rxjs(work: Path, corpus: Path | None) -> bool:
    root = work / "node_modules" / "rxjs"
    if not root.exists():
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(work)]
        subprocess.run([*install, "rxjs@7.8.1", "typescript@5.9"], check=True)
    if corpus:
        oracles = json.loads((corpus / "code" / "expected.json").read_bytes())["import_oracles"]
        listed = oracles["rxjs-7.8.1"]["imports"]
    else:
        command = ["node", "-e", COMPILER_IMPORTS, str(root)]
        listed = json.loads(subprocess.check_output(command, cwd=work))
    (root / "codex.toml").write_text('[inference]\nexclude = ["/dist"]\n')
    found = {edge for edge in inferred(root)[0] if edge[0].endswith(".ts")}
    expected = {(source, target) for source, target in listed if not target.startswith("..")}
    return report("rxjs-7.8.1", found, expected)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--work", type=Path, help="keep the sources here for the next run")
    parser.add_argument("--corpus", type=Path, help="the folder that holds code/expected.json")
    arguments = parser.parse_args()
    started = time.process_time()
    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        print(f"{'':32} {'oracle':>6} {'found':>6} {'precision':>9} {'recall':>8}")
        results = [
            measure_python(work, "flask", "3.0.3"),
            measure_python(work, "django", "5.1.4"),
            measure_rxjs(work, arguments.corpus),
        ]
    print(f"{time.process_time() - started:.1f} s of CPU time")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
