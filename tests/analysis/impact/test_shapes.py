"""Graphs on which enumerating paths, or one round trip for each step, would never end."""

import gzip
import json
import random

import networkx
import pytest

from codex.analysis import walk
from codex.analysis.impact import impact
from codex.analysis.trace import trace
from codex.database.connection import Transaction
from tests.helpers.plans import write_agent, write_feed


@pytest.fixture
def queries(monkeypatch):
    """The names of the queries that are run."""
    names, rows = [], Transaction.rows

    def counting(self, query, /, **parameters):
        names.append(query)
        return rows(self, query, **parameters)

    monkeypatch.setattr(Transaction, "rows", counting)
    return names


def test_sixty_chained_diamonds(sandbox):
    links = [
        link
        for n in range(60)
        for side in "lr"
        for link in (
            (f"{side}{n}", "depends_on", f"j{n}"),
            (f"j{n + 1}", "depends_on", f"{side}{n}"),
        )
    ]
    write_feed(sandbox, links)
    affected = impact(sandbox.session, "j0").data.affected
    assert len(affected) == 180
    assert (affected[-1].id, affected[-1].depth, len(affected[-1].via)) == ("file:j60", 120, 20)


def test_a_ring_of_ten_thousand_takes_a_few_queries(sandbox, queries):
    write_feed(sandbox, [(f"f{(n + 1) % 10_000}", "depends_on", f"f{n}") for n in range(10_000)])
    session = sandbox.session
    session.sync()
    queries.clear()
    affected = impact(session, "f0").data.affected
    traced = trace(session, "f0").data
    assert [each.depth for each in affected] == list(range(1, 10_000))
    assert affected[-1].via == tuple(f"file:f{n}" for n in range(9980, 10_000))
    assert (traced.upstream[-1].id, traced.downstream[-1].id) == ("file:f1", "file:f9999")
    assert len(queries) < 100


@pytest.mark.parametrize("field", ["depends_on", "blocks"])
def test_a_chain_of_agents_takes_a_few_queries(sandbox, queries, field):
    for n in range(300):
        other = n - 1 if field == "depends_on" else n + 1
        write_agent(sandbox, 1, n, **{field: [other] if 0 <= other < 300 else []})
    assert impact(sandbox.session, "agent:0001#000").data.affected[-1].depth == 299
    assert trace(sandbox.session, "agent:0001#299").data.upstream[-1].depth == 299
    assert len(queries) < 120


@pytest.mark.parametrize(("seed", "batch"), [(0, 20_000), (1, 20_000), (2, 20_000), (3, 7)])
def test_depths_and_paths_equal_an_independent_search(sandbox, monkeypatch, seed, batch):
    monkeypatch.setattr(walk, "_FRONTIER_BATCH", batch)
    chance = random.Random(seed)
    graph = networkx.DiGraph(
        (f"f{n}", f"f{n + step}")
        for n in range(400)
        for step in chance.sample(range(-3, 9), 3)
        if step
    )
    write_feed(sandbox, [(user, "depends_on", used) for used, user in graph.edges])
    expected = networkx.single_source_shortest_path_length(graph, "f0")
    affected = impact(sandbox.session, "f0").data.affected
    assert {each.id[5:]: each.depth for each in affected} | {"f0": 0} == expected
    for each in affected:
        assert len(each.via) == min(each.depth + 1, 20)
        assert networkx.is_path(graph, [step[5:] for step in each.via])


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("index", "file"),
    [
        ("flask-3.0.3", "flask-3.0.3.scip.gz"),
        ("rxjs-7.8.1.scip", "rxjs-7.8.1.scip.gz"),
        ("rxjs-7.8.1.v0.4", "rxjs-7.8.1.v0.4.lsif.gz"),
        ("rxjs-core.v0.5", "rxjs-core.v0.5.uuid-array.lsif.json.gz"),
        ("django-5.1.4", "django-5.1.4.scip.gz"),
    ],
)
def test_closures_of_real_indexes(sandbox, corpus, index, file):
    expected = json.loads((corpus / "code/expected.json").read_text())["indexes"][index]
    sandbox.write(
        "data/knowledge-feeds/index", gzip.decompress((corpus / "code" / file).read_bytes())
    )
    for path, closure in expected["reverse_closure"].items():
        found = [each.depth for each in impact(sandbox.session, path).data.affected]
        counts = {"direct": found.count(1), "within_3_hops": sum(d <= 3 for d in found)}
        assert counts | {"all": len(found)} == closure
    if index.startswith("flask"):
        whole, symbol = (
            {each.id for each in impact(sandbox.session, target, depth=1).data.affected}
            for target in ("flask/signals.py", "flask/signals.py::message_flashed")
        )
        assert set() < symbol < whole


def test_a_deep_wide_graph_is_leapt_through_without_corrections(sandbox, queries):
    links = [(f"f{n + step}", "depends_on", f"f{n}") for n in range(300) for step in range(1, 7)]
    write_feed(sandbox, links)
    assert impact(sandbox.session, "f0").data.affected[-1].depth == 51
    assert queries.count("internal/walk/impact_step") == 36


def test_a_leap_from_the_start_keeps_the_strongest_of_the_shortest_ways(sandbox, monkeypatch):
    chance = random.Random(1)
    links = [
        (f"f{n + step}", "depends_on", f"f{n}", chance.choice([0.6, 0.8, 0.9, 0.9, 1.0]))
        for n in range(500)
        for step in chance.sample(range(1, 12), 6)
    ]
    write_feed(sandbox, links)

    def ways(**options):
        found = impact(sandbox.session, "f0", **options).data.affected
        return [(each.id, each.depth, each.confidence) for each in found]

    leaping = ways()
    monkeypatch.setattr(walk, "_ROUNDS_BETWEEN_LEAPS", 1000)
    assert leaping == ways(depth=1000)  # Another question, so no kept answer serves it.
    assert leaping[-1][1] > 45
