"""Any file gives records that Neo4j takes, or an `InputError`. Nothing else may happen."""

import shutil
import time
from collections.abc import Iterable
from contextlib import closing
from random import Random

from codex.database.connection import Connection
from codex.errors import InputError, UsageError
from codex.sources.facilities.exploring.exploration import explore, finish
from codex.support.text import decode
from codex.sync.offline import read_offline
from codex.sync.scan import scan
from tools.stress import contents, specimens
from tools.stress.mutations import mutated
from tools.stress.trial import Tally, Trial, new_trial

BUG = "which is a bug"
_SLOW_SECONDS = 5
_SYNC_EVERY = 20
_FINDINGS = "findings.yaml"
_NEIGHBOURS = {
    "facilities/lab.yaml": "knowledge: {trees: [magnetics]}\n",
    "plans/0002-web/agents/001-second.md": "# Second\n",
    "web/main.ts": 'import "@/lib"; import "#own"; import "shop"; import "shop/lib";\n',
    "web/lib.ts": "",
    "src/core.py": "",
}


def spoiled_file(seed: int) -> tuple[str, bytes]:
    random = Random(seed)
    content: str | bytes
    if random.random() < 0.6:
        path, content = random.choice(specimens.SPECIMENS)
    else:
        kind = random.choice((*contents.PLACES, *[contents.feed] * 12))
        path, content = contents.PLACES[kind][0], kind(random)
    return path, mutated(content.encode() if isinstance(content, str) else content, random)


def run_inputs(seeds: Iterable[int]) -> Tally:
    tally = Tally()
    with closing(Connection()) as connection, new_trial(connection) as trial:
        for seed in seeds:
            path, content = spoiled_file(seed)
            started = time.process_time()
            try:
                refusal = read_file(trial, path, content, sync=seed % _SYNC_EVERY == 0)
            except Exception as error:
                refusal = f"{error!r}, {BUG}"
            if (seconds := time.process_time() - started) > _SLOW_SECONDS:
                refusal = f"it took {seconds:.0f} s, {BUG}"
            tally.counts["refused" if refusal else "read"] += 1
            if BUG in refusal:
                tally.failures.append(f"input {seed}, {path}: {refusal}")
    return tally


def read_file(trial: Trial, path: str, content: bytes, sync: bool = False) -> str:
    """Read `content` among a few valid files. Gives the refusals, or nothing."""
    for entry in trial.root.iterdir():
        if entry.name != ".codex-graph":
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    for neighbour, text in _NEIGHBOURS.items():
        trial.write(neighbour, text)
    trial.write(path, content)
    try:
        settings = trial.settings
        if not all(_stays_inside(settings.relative(folder)) for folder in _folders(trial)):
            return "not read: it names a folder outside the workspace"
        if path == _FINDINGS:
            explore(settings, "lab", explorer="stress")
            finish(settings, "lab", decode(content))
        found = scan(settings, {})
        with read_offline(found, found.sources) as reading:
            for _ in reading.records:
                pass
        if sync:
            trial.session.sync()
    except (InputError, UsageError) as error:
        return str(error)
    skipped = (notice for notice in reading.notices if notice.endswith("(left out)"))
    return " ".join((*reading.unreadable, *skipped))


def _folders(trial: Trial) -> list[str]:
    settings = trial.settings
    table = settings.tables.get("facility")
    records = table.get("folder", "") if isinstance(table, dict) else ""
    return [settings.paths.plans, settings.paths.facilities, settings.paths.data, str(records)]


def _stays_inside(folder: str) -> bool:
    """A spoiled setting such as `data = "/"` is valid, and would have the whole disk read."""
    return not folder.startswith(("..", "~"))
