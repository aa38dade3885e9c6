"""Other tools, installed outside the project and named by environment variables."""

import json
import os
from pathlib import Path

from benchmarks.harness import Run, median, timed
from codex.database.endpoint import find_endpoint
from codex.support.progress import SILENT

_LIMPS_SETTINGS = {
    "configVersion": 1,
    "scoring": {"weights": {"dependency": 40, "priority": 30, "workload": 30}, "biases": {}},
}


def limps(workspace: Path, verb: str, *arguments: str) -> float | None:
    """The seconds that `limps graph VERB` takes on the same plan files."""
    program = os.environ.get("BENCH_LIMPS")
    if not program:
        return None
    home = workspace.with_name("limps")
    config = home / "config.json"

    def run(*words: str) -> float:
        command = [program, "graph", *words, "--json", "--config", str(config)]
        return median(
            lambda: timed(command, home, HOME=str(home)), 3 if verb == words[0] == "search" else 1
        )

    if not home.exists():
        home.mkdir()
        folders = {"plansPath": str(workspace / "plans"), "dataPath": str(home / "db")}
        config.write_text(json.dumps(_LIMPS_SETTINGS | folders))
        if verb != "reindex":
            run("reindex")
    return run(verb, *arguments)


def cartography(snapshot: Path) -> tuple[float, float] | None:
    """The seconds that a cartography program takes to load a snapshot: in all, and writing."""
    python = os.environ.get("BENCH_CARTOGRAPHY_PYTHON")
    if not python:
        return None
    server = find_endpoint(SILENT)
    job = json.dumps([server.uri, server.username, server.password, str(snapshot)])
    script = Path(__file__).with_name("cartography_load.py")
    run = timed([python, str(script)], snapshot.parent, BENCH_JOB=job)
    return run.seconds, float(run.output)


def django_source() -> Path | None:
    folder = os.environ.get("BENCH_DJANGO")
    return Path(folder) if folder else None


def released_program() -> tuple[str, dict[str, str]] | None:
    """The first release's command, and an environment that gives it a server of its own."""
    if not (program := os.environ.get("BENCH_RELEASED")):
        return None
    home = f"{os.environ['CODEX_GRAPH_HOME']}/released"
    return program, {"CODEX_GRAPH_HOME": home, "CODEX_GRAPH_EMBEDDINGS": "off"}


def released(root: Path, *words: str) -> Run | None:
    if not (found := released_program()):
        return None
    return timed([found[0], "-C", str(root), *words], root, **found[1])


def codegraph(root: Path, *words: str) -> Run | None:
    if not (program := os.environ.get("BENCH_CODEGRAPH")):
        return None
    quiet = {
        "CODEGRAPH_TELEMETRY": "0",
        "CODEGRAPH_NO_UPDATE_CHECK": "1",
        "CODEGRAPH_NO_DAEMON": "1",
    }
    return timed([program, *words], root, HOME=str(root.parent), **quiet)
