"""Seeded workspaces with planted answers."""

import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

AGENTS_PER_PLAN = 10
NOW = "2026-03-01"

_VERBS = ["Add", "Split", "Cache", "Retire", "Validate", "Stream", "Index", "Audit", "Batch"]
_NOUNS = ["session", "invoice", "ledger", "report", "upload", "search", "billing", "webhook"]
_PROSE = (
    "The {0} module has outgrown its first design. Move the {1} rules behind one interface, keep "
    "the old entry points working, and cover both with tests before anything is deleted.\n"
)

Edge = tuple[int, int]


@dataclass(frozen=True)
class Planted:
    conflicts: set[tuple[str, frozenset[str]]]
    impact_target: str
    impact_size: int
    search_text: str
    search_hit: str
    editable: Path


def write_plans(root: Path, agents: int, seed: int = 1, sharing: bool = True) -> Planted:
    """Plans of 10 chained agents, 3 features and 30 files, with one conflict of each kind.

    With `sharing`, the agents of a plan also take turns at 3 more files, as real ones do.
    """
    chance = random.Random(seed)
    for plan in range(1, agents // AGENTS_PER_PLAN + 1):
        folder = root / "plans" / f"{plan:04}-work"
        (folder / "agents").mkdir(parents=True)
        titles = [f"{chance.choice(_VERBS)} {chance.choice(_NOUNS)} {plan}{n}" for n in "abc"]
        if plan <= 2:
            titles[0] = "Rotate the signing keys"
        features = "".join(f"### #{n}: {title}\n\n" for n, title in enumerate(titles, 1))
        (folder / f"{folder.name}-plan.md").write_text(
            f"---\ntitle: Plan {plan}\nstatus: active\n---\n\n# Plan {plan}\n\n{features}"
        )
        for agent in range(AGENTS_PER_PLAN):
            file = folder / "agents" / f"{agent:03}-task.agent.md"
            file.write_text(_agent(plan, agent, chance, sharing))
    ring = frozenset(f"agent:0003#{agent:03}" for agent in range(AGENTS_PER_PLAN))
    return Planted(
        conflicts={
            ("file_contention", frozenset({"agent:0001#004", "agent:0002#004", "file:src/hot.ts"})),
            ("feature_overlap", frozenset({"feature:0001#1", "feature:0002#1"})),
            ("circular_dependency", ring),
            ("stale_wip", frozenset({"agent:0004#004"})),
        },
        impact_target="src/p5/m0_0.ts",
        impact_size=AGENTS_PER_PLAN,
        search_text="quarantine poisoned uploads",
        search_hit="agent:0006#006",
        editable=root / "plans/0007-work/agents/009-task.agent.md",
    )


def _agent(plan: int, agent: int, chance: random.Random, sharing: bool) -> str:
    nouns = chance.sample(_NOUNS, 2)
    title = f"{chance.choice(_VERBS)} {nouns[0]} step {agent}"
    files = [f"src/p{plan}/m{agent}_{n}.ts" for n in range(3)]
    files += [f"src/p{plan}/shared{agent % 3}.ts"] * sharing
    waits_for = [agent - 1] if agent else [9] if plan == 3 else []
    if plan <= 2 and agent == 4:
        files.append("src/hot.ts")
    if (plan, agent) == (6, 6):
        title = "Quarantine poisoned uploads"
    return (
        f"---\ntitle: {title}\nstatus: {'PASS' if agent < 4 else 'WIP' if agent == 4 else 'GAP'}\n"
        f"persona: coder\ndepends_on: [{', '.join(f'{n:03}' for n in waits_for)}]\n"
        f"files: [{', '.join(files)}]\ntags: [{nouns[0]}]\n"
        f"updated: {'2026-01-01' if plan == 4 else NOW}\n---\n\n"
        f"# Agent {agent:03}: {title}\n\nFeatures: #{agent % 3 + 1}\n\n{_PROSE.format(*nouns)}"
    )


def module(number: int) -> str:
    return f"src/d{number // 100}/m{number}.py"


def write_snapshot(path: Path, files: int, edges: Iterable[Edge]) -> None:
    """A native snapshot in which each edge is (user, used)."""
    artifacts = ({"id": str(n), "uri": module(n), "layer": "code"} for n in range(files))
    links = ({"sourceId": str(a), "targetId": str(b), "kind": "depends_on"} for a, b in edges)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as stream:
        stream.write('{"label": "benchmark"')
        for key, items in (("artifacts", artifacts), ("links", links)):
            stream.write(f',\n"{key}": [')
            stream.writelines(f"{',' if n else ''}\n{json.dumps(x)}" for n, x in enumerate(items))
            stream.write("]")
        stream.write("}\n")


def packages(files: int, imports: int, seed: int = 1) -> Iterator[Edge]:
    """Groups of 1,000 files that all reach their first; only the first two files form a cycle."""
    chance = random.Random(seed)
    yield 0, 1
    for user in range(files):
        earlier = range(user - user % 1000, user)
        yield from ((user, used) for used in chance.sample(earlier, min(imports, len(earlier))))


def deep_and_dense(files: int, seed: int = 1) -> Iterator[Edge]:
    """No cycles, and as deep as it is large: each file uses the last, and 4 of the 50 before."""
    chance = random.Random(seed)
    for user in range(1, files):
        earlier = range(max(0, user - 50), user - 1)
        yield user, user - 1
        yield from ((user, used) for used in chance.sample(earlier, min(4, len(earlier))))


def tangle(files: int, seed: int = 1) -> Iterator[Edge]:
    chance = random.Random(seed)
    for user in range(files):
        yield from ((user, used) for used in chance.sample(range(files), 3) if used != user)
