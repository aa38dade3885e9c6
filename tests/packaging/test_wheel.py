"""codex from its wheel alone, outside the checkout. Only its dependencies are borrowed."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
PLACE_IN_WHEEL = {
    "codex": "codex",
    "cypher": "codex/shipped/cypher",
    "ontology": "codex/shipped/ontology",
}


def run(*command, expect=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    offline = ["--no-isolation"] if find_spec("hatchling") else []
    run(sys.executable, "-m", "build", "--wheel", *offline, "--outdir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", folder / "bin" / "python")
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel)
    # Python reads no .pth file in a folder added so, and thus misses the editable install.
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder


def test_it_holds_every_file_of_the_product_and_nothing_else(wheel):
    expected = {
        f"{place}/{file.relative_to(ROOT / folder).as_posix()}"
        for folder, place in PLACE_IN_WHEEL.items()
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith(".")
    }
    with ZipFile(wheel) as zipped:
        held = {name for name in zipped.namelist() if ".dist-info/" not in name}
    assert held == expected
    kinds = {".cypher", ".yaml", ".jsonld", ".html", ".js", ".css", ".sql", ".sh", ".txt", ".toml"}
    assert kinds <= {Path(name).suffix for name in held}


def test_the_main_job_runs_from_it(installed, sandbox):
    example = ROOT / "examples" / "observatory"
    ignored = shutil.ignore_patterns(".codex-graph", "codex.toml")
    shutil.copytree(example, sandbox.root, dirs_exist_ok=True, ignore=ignored)
    environment = {**os.environ, "CODEX_GRAPH_PROJECT": sandbox.project, "PYTHONPATH": ""}
    there = {"cwd": sandbox.root, "env": environment}

    where = "import sys, codex.support.disk as d; print(d.shipped('cypher'), *sys.path, sep='\\n')"
    cypher, *search_path = run(installed / "bin" / "python", "-c", where, **there).splitlines()
    assert Path(cypher).is_relative_to(installed.resolve())
    assert str(ROOT) not in search_path

    codex, long_name = (installed / "bin" / name for name in ("codex", "codex-graph"))
    run(codex, "init", **there)
    conflicts = json.loads(run(codex, "check", "--json", expect=1, **there))["data"]["conflicts"]
    assert {"file_contention", "circular_dependency"} <= {each["type"] for each in conflicts}
    assert "photometry.py" in run(long_name, "impact", "src/pipeline/calibration.py", **there)
    assert "@context" in json.loads(run(codex, "export-graph", "ridge", **there))
