"""The same tasks in each tracker, against our own plan files."""

import json
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Figure, bench, expect, median

_CHAIN = 10
_LIMIT = 1.25


class _Task(NamedTuple):
    """Each waits for the one before it in its chain, and changes three files."""

    chain: int
    step: int

    @property
    def number(self) -> int:
        return self.chain * _CHAIN + self.step

    @property
    def title(self) -> str:
        return f"Build step {self.step} of part {self.chain}"

    @property
    def files(self) -> list[str]:
        return [f"src/p{self.chain}/m{self.step}_{n}.ts" for n in range(3)]

    @property
    def text(self) -> str:
        return f"Add the handler and its types to {', '.join(self.files)}."


Chains = list[list[_Task]]
Files = Iterator[tuple[str, str]]


def figures(tasks: int = 10_000) -> Iterator[Figure]:
    chains = [
        [_Task(chain, step) for step in range(_CHAIN)] for chain in range(1, tasks // _CHAIN + 1)
    ]
    ours = _costs(_plans, chains)
    for name, write in _WRITERS.items():
        for work, seconds in _costs(write, chains).items():
            yield Figure(f"{work}, {tasks:,} tasks in {name}", seconds, "plans", ours[work], _LIMIT)


def _costs(write: Callable[[Chains], Files], chains: Chains) -> dict[str, float]:
    firsts = []
    for _ in range(2):
        with bench() as space:
            _save(space.root, write(chains))
            firsts.append(space.codex("sync").seconds)
    with bench() as space:
        _save(space.root, write(chains))
        firsts.append(space.codex("sync").seconds)
        expect("ready", len(space.codex("next", "--json").data["ready"]), len(chains))
        return {
            "First `sync`": statistics.median(firsts),
            "`check`": median(lambda: space.codex("check", "--json"), 3),
            "`next`": median(lambda: space.codex("next", "--json"), 3),
        }


def _save(root: Path, files: Files) -> None:
    for name, text in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def _plans(chains: Chains) -> Files:
    for task in (task for chain in chains for task in chain):
        waits = [task.step - 1] if task.step else []
        fields = f"title: {task.title}\nstatus: GAP\ndepends_on: {waits}\nfiles: {task.files}"
        name = f"plans/{task.chain:04}-work/agents/{task.step:03}-task.md"
        yield name, f"---\n{fields}\n---\n{task.text}\n"


def _backlog(chains: Chains) -> Files:
    yield "backlog/config.yml", "statuses: [To Do, In Progress, Done]\n"
    for task in (task for chain in chains for task in chain):
        waits = [f"task-{task.number - 1}"] if task.step else []
        fields = f"id: task-{task.number}\ntitle: {task.title}\nstatus: To Do"
        name = f"backlog/tasks/task-{task.number} - Work.md"
        yield name, f"---\n{fields}\ndependencies: {waits}\n---\n{task.text}\n"


def _beads(chains: Chains) -> Files:
    def line(task: _Task) -> str:
        waits = [{"depends_on_id": f"bd-{task.number - 1}", "type": "blocks"}] if task.step else []
        fields = {"title": task.title, "description": task.text, "dependencies": waits}
        return json.dumps({"id": f"bd-{task.number}", "status": "open", **fields})

    yield ".beads/issues.jsonl", "\n".join(line(task) for chain in chains for task in chain)


def _taskmaster(chains: Chains) -> Files:
    def item(task: _Task) -> dict[str, object]:
        waits = [task.number - 1] if task.step else []
        fields = {"title": task.title, "description": task.text, "dependencies": waits}
        return {"id": task.number, "status": "pending", **fields}

    tasks = [item(task) for chain in chains for task in chain]
    yield ".taskmaster/tasks/tasks.json", json.dumps({"master": {"tasks": tasks}}, indent=2)


def _checkboxes(folder: str, number: str) -> Callable[[Chains], Files]:
    def write(chains: Chains) -> Files:
        for chain in chains:
            boxes = (f"- [ ] {number.format(t.step + 1)} {t.title}\n  {t.text}\n" for t in chain)
            yield f"{folder}/{chain[0].chain:04}-work/tasks.md", "".join(boxes)

    return write


_WRITERS = {
    "Backlog.md": _backlog,
    "Beads": _beads,
    "Task Master": _taskmaster,
    "spec-kit": _checkboxes("specs", "T{:03}"),
    "OpenSpec": _checkboxes("openspec/changes", "1.{}"),
    "Kiro": _checkboxes(".kiro/specs", "{}."),
}
