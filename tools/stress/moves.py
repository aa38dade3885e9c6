"""What a user does to a workspace between two syncs. A move gives False if it found no object."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from random import Random

from codex.errors import NotFoundError
from codex.operations._loading import load, unload
from codex.settings import STATE_FOLDER
from codex.sources.facilities.exploring.amendments import forget
from codex.sources.facilities.exploring.exploration import explore, finish
from codex.sources.facilities.exploring.scan import scan
from codex.sources.feeds.loaded import LoadedFeeds
from codex.sources.graphs.named import add_files
from tools.stress import branch_moves, contents
from tools.stress.contents import PLACES, PLAN_FOLDERS, Content
from tools.stress.trial import Trial

Move = Callable[[Trial, Random], bool]

_KINDS = (*PLACES, contents.agent, contents.agent, contents.feed, contents.python)


def edit(trial: Trial, random: Random) -> bool:
    kind = random.choice(_KINDS)
    trial.write(random.choice(PLACES[kind]), kind(random))
    return True


def delete(trial: Trial, random: Random) -> bool:
    if chosen := _existing(trial, random):
        (trial.root / chosen[1]).unlink()
    return bool(chosen)


def rename(trial: Trial, random: Random) -> bool:
    if chosen := _existing(trial, random):
        target = trial.root / random.choice(PLACES[chosen[0]])
        target.parent.mkdir(parents=True, exist_ok=True)
        (trial.root / chosen[1]).replace(target)
    return bool(chosen)


def move_a_plan(trial: Trial, random: Random) -> bool:
    old, new = (trial.root / folder for folder in random.sample(PLAN_FOLDERS, 2))
    if possible := old.is_dir():
        shutil.rmtree(new, ignore_errors=True)
        new.parent.mkdir(exist_ok=True)
        old.rename(new)
    return possible


def load_a_feed(trial: Trial, random: Random) -> bool:
    path = random.choice(("../one/index.json", "../two/index.json", "../one/ci.jsonl"))
    load(trial.session, [trial.write(path, contents.feed(random))])
    return True


def unload_a_feed(trial: Trial, random: Random) -> bool:
    if names := sorted(LoadedFeeds(trial.settings).receipts):
        unload(trial.session, random.choice(names))
    return bool(names)


def merge_a_graph(trial: Trial, random: Random) -> bool:
    add_files(trial.settings, "cells", [BytesIO(contents.named_graph(random).encode())])
    return True


def explore_a_facility(trial: Trial, random: Random) -> bool:
    trial.write("facilities/lab.yaml", contents.facility(random))
    settings = trial.settings
    if random.random() < 0.2:
        script = trial.write(f"../disk/{random.choice('ab')}.py", contents.python(random))
        explore(settings, "lab", str(script.parent), explorer="stress", again=True)
        scan(settings, "lab", again=True)
    else:
        explore(settings, "lab", explorer="stress")
    finish(settings, "lab", contents.findings(random))
    if random.random() < 0.3:
        with suppress(NotFoundError):
            forget(settings, "lab", random.choice(("tree:magnetics", "package:numpy", "tool:rg")))
    return True


def break_and_mend(trial: Trial, random: Random) -> bool:
    """A sync meets a file that was saved half way, perhaps just after the ledger was lost."""
    chosen = _existing(trial, random)
    if chosen is None or chosen[0] is contents.configuration:
        return False
    kind, path = chosen
    whole = (trial.root / path).read_bytes()
    trial.write(path, whole[: random.randint(0, len(whole))])
    if random.random() < 0.3:
        lose_the_ledger(trial, random)
    trial.session.sync()
    trial.write(path, random.choice((whole, kind(random))))
    return True


def lose_the_ledger(trial: Trial, random: Random) -> bool:
    shutil.rmtree(trial.root / STATE_FOLDER, ignore_errors=True)
    return True


def _existing(trial: Trial, random: Random) -> tuple[Content, str] | None:
    places = ((kind, path) for kind, paths in PLACES.items() for path in paths)
    present = [place for place in places if (trial.root / place[1]).exists()]
    return random.choice(present) if present else None


WEIGHTS: dict[Move, int] = {
    edit: 10,
    delete: 5,
    rename: 5,
    move_a_plan: 3,
    load_a_feed: 4,
    unload_a_feed: 5,
    merge_a_graph: 1,
    explore_a_facility: 2,
    break_and_mend: 2,
    lose_the_ledger: 1,
    branch_moves.edit_on_a_branch: 14,
    branch_moves.commit: 6,
    branch_moves.merge_a_branch: 5,
    branch_moves.remove_a_worktree: 2,
    branch_moves.claim_or_release: 8,
}


def make_a_move(trial: Trial, random: Random) -> str:
    """Gives the name of the move that was made."""
    while True:
        (move,) = random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if move(trial, random):
            return move.__name__.replace("_", " ")


def populate(trial: Trial, random: Random, edits: int = 25) -> None:
    for _ in range(edits):
        edit(trial, random)
