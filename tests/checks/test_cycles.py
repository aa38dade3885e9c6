import json
import random
from operator import itemgetter

import networkx
import pytest

from codex.model.records import entity, relationship
from tests.checks.helpers import agent_path, conflicts, entities, write_agent, write_graph


def test_a_cycle_is_given_in_order_with_the_line_of_each_link(sandbox):
    write_agent(sandbox, 0, depends_on=[2])
    write_agent(sandbox, 1, depends_on=[0], blocks=[2])
    write_agent(sandbox, 2)
    write_agent(sandbox, 3, depends_on=[2])
    [found] = conflicts(sandbox, "circular_dependency")
    assert found.severity == "error"
    assert found.entities == ("agent:0001#000", "agent:0001#001", "agent:0001#002")
    assert [
        itemgetter("source", "relation", "target", "evidence")(step)
        for step in found.details["cycle"]
    ] == [
        ("agent:0001#000", "DEPENDS_ON", "agent:0001#002", [f"{agent_path(0)}:3"]),
        ("agent:0001#002", "BLOCKS", "agent:0001#001", [f"{agent_path(1)}:4"]),
        ("agent:0001#001", "DEPENDS_ON", "agent:0001#000", [f"{agent_path(1)}:3"]),
    ]


def test_waiting_for_oneself_or_ones_own_plan_is_a_cycle(sandbox):
    write_agent(sandbox, 0, depends_on=[0])
    write_agent(sandbox, 1, depends_on=["0001-shop"])
    write_agent(sandbox, 0, plan="0002-next", depends_on=["0001-shop"])
    assert entities(sandbox, "circular_dependency") == [
        ["agent:0001#000"],
        ["agent:0001#001", "plan:0001"],
    ]


def test_the_search_leaves_the_graph_as_it_was(sandbox):
    write_agent(sandbox, 0, blocks=[1])
    write_agent(sandbox, 1, blocks=[0])
    sandbox.session.sync()
    before = sandbox.graph()
    assert conflicts(sandbox, "circular_dependency")
    assert sandbox.graph() == before


def test_components_and_shortest_cycles_agree_with_networkx(sandbox):
    chance, records, expected = random.Random(7), [], networkx.DiGraph()
    for plan in range(150):
        agents = [f"agent:{plan:04}#{number:03}" for number in range(chance.randint(2, 25))]
        records += map(entity, agents)
        for _ in range(chance.randint(1, 2 * len(agents))):
            waiting, awaited = (
                chance.choices(agents, k=2) if plan % 9 == 0 else chance.sample(agents, 2)
            )
            link = chance.choice([(waiting, "DEPENDS_ON", awaited), (awaited, "BLOCKS", waiting)])
            confidence = chance.choice([0.4, 0.5, 1.0, 1.0])
            records.append(relationship(*link, confidence=confidence))
            if confidence >= 0.5:
                expected.add_edge(waiting, awaited)
    write_graph(sandbox, records)

    found = conflicts(sandbox, "circular_dependency")

    components = networkx.strongly_connected_components(expected)
    cyclic = [sorted(each) for each in components if expected.subgraph(each).size()]
    assert len(cyclic) > 50
    assert sorted(list(each.entities) for each in found) == sorted(cyclic)
    for each in found:
        steps = [(step["source"], step["target"]) for step in each.details["cycle"]]
        assert all(expected.has_edge(*step) for step in steps)
        assert [step[1] for step in steps] == [step[0] for step in steps[1:] + steps[:1]]
        component = expected.subgraph(each.entities)
        assert not any(networkx.simple_cycles(component, length_bound=len(steps) - 1))


def test_code_cycles_are_information_and_leave_out_types_and_documents(sandbox):
    sandbox.write("a.py", "\nimport b\n")
    sandbox.write("b.py", "import a\nimport c\n")
    sandbox.write("c.py", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import b\n")
    sandbox.write("one.md", "[two](two.md)")
    sandbox.write("two.md", "[one](one.md)")
    [found] = conflicts(sandbox, "code_cycle")
    assert (found.severity, found.entities) == ("info", ("file:a.py", "file:b.py"))
    assert found.evidence == ("a.py:2", "b.py:1")


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("feed", "index"),
    [
        ("flask-3.0.3.scip.gz", "flask-3.0.3"),
        ("rxjs-7.8.1.scip.gz", "rxjs-7.8.1.scip"),
        ("django-5.1.4.scip.gz", "django-5.1.4"),
    ],
)
def test_real_code_has_its_known_components(sandbox, corpus, feed, index):
    expected = json.loads((corpus / "code/expected.json").read_text())["indexes"][index]
    sandbox.write(f"data/knowledge-feeds/{feed}", (corpus / "code" / feed).read_bytes())
    found = [
        [name.removeprefix("file:") for name in each] for each in entities(sandbox, "code_cycle")
    ]
    assert sorted(map(len, found), reverse=True) == expected["scc_sizes"]
    if "sccs" in expected:
        assert sorted(found) == sorted(map(sorted, expected["sccs"]))
