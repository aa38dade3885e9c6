import json
import random
from operator import itemgetter

import networkx
import pytest

from codex.analysis.dispatch import next_agents, why
from codex.model.records import entity, relationship
from tests.analysis.checks.helpers import conflicts, entities, write_graph
from tests.helpers.plans import agent_path, write_agent, write_plan


def test_a_cycle_is_given_in_order_with_the_line_of_each_link(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", depends_on=[2])
    write_agent(sandbox, 1, 1, status="WIP", depends_on=[0], blocks=[2])
    write_agent(sandbox, 1, 2, status="WIP")
    write_agent(sandbox, 1, 3, status="WIP", depends_on=[2])
    [found] = conflicts(sandbox, "circular_dependency")
    assert found.severity == "error"
    assert found.entities == ("agent:0001#000", "agent:0001#001", "agent:0001#002")
    assert [
        itemgetter("source", "relation", "target", "evidence")(step)
        for step in found.details["cycle"]
    ] == [
        ("agent:0001#000", "DEPENDS_ON", "agent:0001#002", [f"{agent_path(1, 0)}:4"]),
        ("agent:0001#002", "BLOCKS", "agent:0001#001", [f"{agent_path(1, 1)}:5"]),
        ("agent:0001#001", "DEPENDS_ON", "agent:0001#000", [f"{agent_path(1, 1)}:4"]),
    ]


def test_waiting_for_oneself_or_ones_own_plan_is_a_cycle(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", depends_on=[0])
    write_agent(sandbox, 1, 1, status="WIP", depends_on=["0001-work"])
    write_agent(sandbox, 2, 0, status="WIP", depends_on=["0001-work"])
    assert entities(sandbox, "circular_dependency") == [
        ["agent:0001#000"],
        ["agent:0001#001", "plan:0001"],
    ]


def test_an_agent_that_has_not_begun_waits_for_what_its_plan_does(sandbox):
    write_plan(sandbox, 2, depends_on=["0001"])
    write_agent(sandbox, 1, 0, status="GAP", depends_on=["0002#000"])
    write_agent(sandbox, 2, 0, status="GAP")
    [found] = conflicts(sandbox, "circular_dependency")
    assert found.entities == ("agent:0001#000", "agent:0002#000", "plan:0001")
    assert "agent:0002#000 (as part of plan:0002) → plan:0001" in found.message
    assert "plans/0002-work/0002-work-plan.md:3" in found.evidence
    write_agent(sandbox, 2, 0, status="WIP")
    assert not conflicts(sandbox, "circular_dependency")


def test_a_cycle_of_plans_does_not_list_their_agents(sandbox):
    for plan in (1, 2):
        write_plan(sandbox, plan, depends_on=[f"{3 - plan:04}"])
        write_agent(sandbox, plan, 0, status="GAP")
    assert entities(sandbox, "circular_dependency") == [["plan:0001", "plan:0002"]]


def test_an_agent_that_blocks_its_own_plan_waits_for_nothing(sandbox):
    write_agent(sandbox, 1, 0, status="GAP", blocks=["0001-work"])
    assert not conflicts(sandbox, "circular_dependency")
    assert why(sandbox.session, "0001#000").data.state == "ready"


def test_there_is_a_cycle_exactly_where_dispatch_finds_a_deadlock(sandbox):
    chance, records = random.Random(3), []
    for group in range(120):
        work = []
        for plan in (f"{group:03}{digit}" for digit in range(3)):
            work.append(f"plan:{plan}")
            records.append(entity(f"plan:{plan}"))
            for agent in (f"agent:{plan}#000", f"agent:{plan}#001"):
                work.append(agent)
                records.append(entity(agent, status="GAP"))
                records.append(relationship(f"plan:{plan}", "CONTAINS", agent))
        for _ in range(4):
            source, target = chance.sample(work, 2)
            records.append(relationship(source, chance.choice(["DEPENDS_ON", "BLOCKS"]), target))
    write_graph(sandbox, records)

    def groups(ids):
        return {each.partition(":")[2][:3] for each in ids}

    found = conflicts(sandbox, "circular_dependency")
    assert sum("as part of" in each.message for each in found) > 5
    stuck = next_agents(sandbox.session).data.stuck
    assert groups(each.entities[0] for each in found) == groups(each.id for each in stuck)


def test_the_search_leaves_the_graph_as_it_was(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", blocks=[1])
    write_agent(sandbox, 1, 1, status="WIP", blocks=[0])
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
