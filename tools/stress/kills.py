"""After a kill at any moment, the next command repairs the graph, and no file is damaged."""

import json
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import closing, suppress
from random import Random

from codex.database.connection import Connection
from codex.operations._loading import load
from codex.sources.facilities.exploring.exploration import explore
from codex.sources.facilities.exploring.records import FacilityRecords
from codex.sync.run import is_current
from tools.stress import contents
from tools.stress.moves import make_a_move, populate
from tools.stress.trial import Tally, Trial, new_trial

SERVER_EVERY = 10
_BULK = 600  # Enough that a command spends a good part of its life writing.
_PATIENCE_SECONDS = 600
_SYNCING = ("sync", "sync --rebuild", "check", "load", "unload")
_OFFLINE = ("graph add", "facility finish")


def run_kills(seed: int, count: int, kill_server: Callable[[], None] | None = None) -> Tally:
    """Go on until `count` kills have met a running command. Every tenth is the server's."""
    tally, random = Tally(), Random(seed)
    with closing(Connection()) as connection, new_trial(connection) as trial:
        populate(trial, random, 60)
        trial.session.sync()
        durations: dict[str, float] = {}
        while (done := tally.counts["kills"]) < count:
            servers_turn = done % SERVER_EVERY == SERVER_EVERY - 1
            faults = _round(trial, random, durations, kill_server if servers_turn else None, tally)
            tally.failures += [f"kill {done + 1} of seed {seed}: {fault}" for fault in faults[:3]]
    return tally


def _round(
    trial: Trial,
    random: Random,
    durations: dict[str, float],
    kill_server: Callable[[], None] | None,
    tally: Tally,
) -> list[str]:
    verb = random.choice(_SYNCING if kill_server else _SYNCING + _OFFLINE)
    make_a_move(trial, random)
    arguments, its_files = _prepare(trial, random, verb)
    trial.write("data/knowledge-feeds/bulk.json", _bulk(random))
    before = trial.files()
    # The first part of a command's life is Python's start, where a kill shows nothing.
    moment = random.uniform(0.4, 1) * durations.get(verb, durations.get("", 1.0))
    manner = "the server" if kill_server else random.choice(("SIGKILL",) * 3 + ("SIGINT",))

    started, process = time.monotonic(), trial.spawn(*arguments)
    with suppress(subprocess.TimeoutExpired):
        process.wait(moment)
    if process.returncode is not None:
        durations[verb] = time.monotonic() - started
    else:
        kill_server() if kill_server else process.send_signal(getattr(signal, manner))
        durations[verb] = max(moment, durations.get(verb, moment)) * 1.1
        tally.counts.update(("kills", f"by: {manner}", f"during: {verb}"))
    _, said = process.communicate(timeout=_PATIENCE_SECONDS)
    faults = []
    # An interrupt while Python is still importing codex cannot be caught.
    if "Traceback" in said and (manner != "SIGINT" or "in run\n" in said):
        faults.append(f"it printed {said[-1500:]}")
    if kill_server:
        trial.project.connection.close()
    else:
        faults += _passing_for_whole(trial, tally)

    started, repair = time.monotonic(), trial.spawn("sync")
    _, said = repair.communicate(timeout=_PATIENCE_SECONDS)
    durations.setdefault("", time.monotonic() - started)
    faults += [f"the next sync failed: {said}"] if repair.returncode else trial.differences()
    after = trial.files()
    damaged = (p for p in before if after.get(p) != before[p] and not p.startswith(its_files))
    faults += [f"{path} was changed" for path in damaged]
    return [f"{verb}, {manner}: {fault}" for fault in faults]


def _passing_for_whole(trial: Trial, tally: Tally) -> list[str]:
    """Before any repair, a graph that gives no warning must be right."""
    state = trial.project.state()
    tally.counts["left half written"] += state.writing
    if state.writing or not is_current(trial.settings, state):
        return []
    return [f"it looked whole, but {difference}" for difference in trial.differences()]


def _prepare(trial: Trial, random: Random, verb: str) -> tuple[list[str], tuple[str, ...]]:
    """The command's arguments, and the beginnings of the paths that it is meant to change."""
    if verb in ("load", "unload"):
        feed = trial.write("../large.json", _bulk(random))
        if verb == "unload":
            load(trial.session, [feed])
        return [verb, str(feed)], ("data/loaded/large.json",)
    if verb == "graph add":
        graph = trial.write("../graph.json", contents.named_graph(random))
        return ["graph", "add", str(graph), "--name", "cells"], ("data/graphs/cells.json",)
    if verb == "facility finish":
        trial.write("facilities/far.yaml", "# A comment\nknowledge:\n  tools: {grep: available}\n")
        if not FacilityRecords.of(trial.settings, "far").leases():
            explore(trial.settings, "far", explorer="stress")
        findings = trial.write("../findings.yaml", contents.findings(random))
        derived = (f"data/facilities/far/{name}" for name in ("open", "artifacts", "manifest"))
        return ["facility", "finish", "far", str(findings)], ("facilities/far.yaml", *derived)
    return verb.split(), ()


def _bulk(random: Random) -> str:
    paths = [f"lib/{number}.c" for number in random.sample(range(2 * _BULK), _BULK)]
    links = [
        {"sourceId": path, "targetId": random.choice(paths), "kind": kind}
        for path in paths
        for kind in ("depends_on", "references")
    ]
    return json.dumps({"artifacts": [{"id": path, "uri": path} for path in paths], "links": links})
