"""Work is counted in database hits, which a busy machine does not change."""

import random
from itertools import pairwise

import pytest

from codex.analysis.checks import cycles
from codex.analysis.dispatch import why
from codex.model.records import entity, relationship
from tests.analysis.checks.helpers import conflicts, write_graph
from tests.helpers.hits import database_hits


def profiled(sandbox, *types):
    """Check a workspace, and give its conflicts and the hits of every query that it took."""
    sandbox.session.sync()
    with database_hits() as hits:
        return conflicts(sandbox, *types, sync=False), sum(hits)


def busy_project(size):
    """Gives every check of the graph something to find, in proportion to `size`."""
    for n in range(size):
        agent, other, file = f"agent:{n:04}#000", f"agent:{n ^ 1:04}#000", f"file:{n}/a.py"
        yield entity(agent, status="WIP", updated="2020-01-01T00:00:00Z")
        yield entity(file, layer="code", broken_links=['{"line": 1, "target": "gone"}'])
        yield entity(f"plan:{n:04}", duplicate_of=f"plan:{n - 1:04}" if n % 2 else None)
        yield entity(f"feature:{n:04}#1", title_key="tests")
        yield entity(f"tool:lab#{n}", available=False)
        yield relationship(agent, "REQUIRES", f"tool:lab#{n}")
        yield relationship(agent, "BLOCKS", other)
        yield relationship(agent, "IMPLEMENTS", f"feature:{n:04}#9")
        yield relationship(agent, "MODIFIES", f"file:{n}")
        yield relationship(agent, "MODIFIES", "file:README.md")
        yield relationship(file, "DEPENDS_ON", f"file:{n ^ 1}/a.py")


def test_work_follows_the_projects_own_size_and_not_its_neighbours(new_sandbox):
    small, large = new_sandbox(), new_sandbox()
    write_graph(small, busy_project(20))
    write_graph(large, busy_project(400))
    found, alone = profiled(small)
    assert len({conflict.type for conflict in found}) == 10
    assert profiled(large)[1] < 1.2 * 20 * alone
    assert profiled(small)[1] < 1.2 * alone
    assert alone < 20 * 600


def diamonds(count):
    for top in range(0, 3 * count, 3):
        yield from [(top, top + 1), (top, top + 2), (top + 1, top + 3), (top + 2, top + 3)]


SHAPES = {
    "diamonds": ([*diamonds(60)], []),
    "closed diamonds": ([*diamonds(60), (180, 0)], [181]),
    "chain": ([*pairwise(range(1000))], []),
    "ring": ([*pairwise(range(1000)), (999, 0)], [1000]),
    "deep and dense": ([(n, n + step) for n in range(600) for step in (1, 2, 3)], []),
    "chained pairs": ([*pairwise(range(600)), *((n + 1, n) for n in range(0, 600, 2))], [2] * 300),
    "star": ([link for n in range(1, 600) for link in ((0, n), (n, 0))], [600]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_finding_cycles_is_linear_in_any_shape(sandbox, monkeypatch, shape):
    monkeypatch.setattr(cycles, "_SEARCH_BUDGET", 2_000)  # Scaled down, like the shapes.
    links, sizes = SHAPES[shape]
    agents = [f"agent:0001#{number}" for number in range(max(map(max, links)) + 1)]
    random.Random(1).shuffle(agents)
    dependencies = [relationship(agents[a], "DEPENDS_ON", agents[b]) for a, b in links]
    write_graph(sandbox, [*map(entity, agents), *dependencies])
    found, hits = profiled(sandbox, "circular_dependency")
    assert [len(conflict.entities) for conflict in found] == sizes
    assert hits < 100 * (len(agents) + len(links))


@pytest.mark.parametrize(("shape", "state"), [("chain", "waiting"), ("ring", "stuck")])
def test_dispatch_is_linear(sandbox, shape, state):
    links, _ = SHAPES[shape]
    agents = [f"agent:0001#{number:03}" for number in range(1000)]
    dependencies = [relationship(agents[a], "DEPENDS_ON", agents[b]) for a, b in links]
    write_graph(sandbox, [*(entity(agent, status="GAP") for agent in agents), *dependencies])
    sandbox.session.sync()
    with database_hits() as hits:
        assert why(sandbox.session, agents[0], sync=False).data.state == state
    assert sum(hits) < 250 * len(agents)
