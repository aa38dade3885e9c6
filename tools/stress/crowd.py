"""Writers and readers at once: none gets an error, and none takes half a graph for a whole one.

Each writer rewrites a ring of files, stamping every node and link with the ring's generation. An
answer that calls itself complete must show each ring whole and of one generation.
"""

import json
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from random import Random

from codex.analysis.checks import check
from codex.database.connection import Connection
from codex.database.reader import Reader
from codex.operations._loading import load
from codex.support.disk import replace_file
from tools.stress.moves import populate
from tools.stress.trial import Tally, Trial, new_trial

PROCESSES = 8
_RING = 40
_NODES = """
    MATCH (file:File {project: $project}) WHERE file.path STARTS WITH 'ring/'
    RETURN file.owner AS stamp, count(*) AS count
"""
_LINKS = """
    MATCH (file:File {project: $project})-[link]->() WHERE file.path STARTS WITH 'ring/'
    RETURN link.created_by AS stamp, count(*) AS count
"""

Rings = dict[str, list[tuple[str, int]]]


def run_crowd(seed: int, projects: int, turns: int) -> Tally:
    """Half of the processes write and half read, `turns` times each, spread over the projects."""
    tally = Tally()
    with ExitStack() as stack:
        connection = stack.enter_context(closing(Connection()))
        trials = [stack.enter_context(new_trial(connection)) for _ in range(projects)]
        for trial in trials:
            populate(trial, Random(seed))
        pool = stack.enter_context(ProcessPoolExecutor(PROCESSES, get_context("spawn")))
        members = [
            pool.submit(_take_part, trial.folder, trial.project.name, seed, number, turns)
            for number in range(PROCESSES)
            for trial in [trials[number // 2 % projects]]
        ]
        for member in members:
            tally.add(member.result())
        for trial in trials:
            trial.session.sync()
            tally.failures += [f"crowd {seed}: {each}" for each in trial.differences()[:3]]
    return tally


def _take_part(folder: Path, project: str, seed: int, number: int, turns: int) -> Tally:
    tally, random = Tally(), Random(f"{seed} {number}")
    with closing(Connection()) as connection:
        trial = Trial(folder, project, connection)
        for turn in range(turns):
            try:
                if number % 2:
                    _read(trial, random, tally)
                else:
                    _write(trial, random, f"w{number}", turn, tally)
            except Exception as error:
                tally.failures.append(f"crowd {seed}, process {number}: {error!r}")
    return tally


def _write(trial: Trial, random: Random, ring: str, generation: int, tally: Tally) -> None:
    stamp = f"{ring} {generation}"
    paths = [f"ring/{ring}/{each}.c" for each in random.sample(range(2 * _RING), _RING)]
    artifacts = [{"id": path, "uri": path, "owner": stamp} for path in paths]
    links = [
        {"sourceId": path, "targetId": paths[place - 1], "kind": "depends_on", "createdBy": stamp}
        for place, path in enumerate(paths)
    ]
    feed = json.dumps({"artifacts": artifacts, "links": links}).encode()
    if ring in ("w0", "w4"):
        load(trial.session, [BytesIO(feed)], name=ring)
    else:
        replace_file(trial.root / f"data/knowledge-feeds/{ring}.json", feed)
        trial.session.sync(rebuild=random.random() < 0.1)
    tally.counts["writes"] += 1
    rings = _look(trial, tally, sync=False)
    if rings is not None and rings[ring][:1] != [(stamp, _RING)]:
        raise AssertionError(f"after writing {stamp}, the graph held {rings[ring]}")


def _read(trial: Trial, random: Random, tally: Tally) -> None:
    time.sleep(random.uniform(0, 0.2))
    if random.random() < 0.3:  # The cycle search takes the project's lock.
        check(trial.session, ["code_cycle"], sync=random.random() < 0.5)
        tally.counts["checks"] += 1
    _look(trial, tally, sync=random.random() < 0.3)


def _look(trial: Trial, tally: Tally, sync: bool) -> Rings | None:
    """The rings, or None when the answer said that it was incomplete."""
    answer = trial.session.answer(_rings, sync=sync)
    tally.counts["whole answers" if answer.complete else "answers marked incomplete"] += 1
    if not answer.complete:
        return None
    for seen in answer.data.values():
        if seen != [(seen[0][0], _RING)] * 2:
            raise AssertionError(f"a complete answer held a torn ring: {seen}")
    return answer.data


def _rings(reader: Reader) -> Rings:
    rings: Rings = defaultdict(list)
    for query in (_NODES, _LINKS):
        for row in reader.untrusted_rows(query, {}):
            rings[str(row["stamp"]).split()[0]].append((row["stamp"], row["count"]))
    return rings
