"""Which agents can start, in which waves."""

import random
from itertools import combinations

import pytest

from codex.analysis.dispatch import next_agents


def names(tasks):
    return [task.id.removeprefix("agent:") for task in tasks]


def waves(sandbox, **limits):
    found = next_agents(sandbox.session, **limits).data
    return [names(wave) for wave in (found.ready, *found.waves)]


def test_dependencies_and_blocks_order_the_waves(sandbox, agent):
    agent("0001#000", "PASS")
    agent("0001#001", depends_on=[2])
    agent("0001#002", depends_on=[0, "0009#000"], body="Block: Agent 3")
    agent("0001#003", blocks=[4])
    agent("0001#004")
    agent("0009#000", "WIP", folder="archive/")
    assert waves(sandbox) == [["0001#002", "0001#003"], ["0001#001", "0001#004"]]


def test_agents_that_share_a_file_take_turns_and_others_fill_the_gap(sandbox, agent):
    agent("0001#000", files=["x.py"])
    agent("0001#001", files=["./x.py", "y.py"])
    agent("0001#002", files=["y.py"])
    assert waves(sandbox) == [["0001#000", "0001#002"], ["0001#001"]]


@pytest.mark.parametrize(
    ("first", "second", "collide"),
    [
        ("src/", "src/a/b.py", True),
        ("src/**/*.py", "src/a/b.py", True),
        ("lib/a*", "lib/*.txt", True),
        ("src/*.py", "src/a/b.py", False),
        ("src", "src2/a.py", False),
        ({"path": "a.py", "repo": "web"}, "a.py", False),
    ],
)
def test_files_collide_as_in_file_contention(sandbox, agent, first, second, collide):
    agent("0001#009", "PASS", files=["lib/a.txt"])
    agent("0001#000", "WIP", files=[first])
    agent("0001#001", files=[second])
    assert waves(sandbox) == ([[], ["0001#001"]] if collide else [["0001#001"]])
    agent("0001#001", "WIP", files=[second])
    assert bool(sandbox.cli("check", "file_contention", "--json").data["conflicts"]) is collide


def test_a_plans_waits_are_its_agents_and_a_plan_ends_with_its_agents(sandbox, agent):
    sandbox.write("plans/0001-p/plan.md", "---\ndepends_on: [0002, 0003, 0004]\n---\n")
    sandbox.write("plans/0003-p/plan.md", "Status: complete")
    agent("0001#000")
    agent("0002#000", "WIP")
    agent("0002#001", depends_on=[0])
    agent("0004#000", "PASS")
    assert waves(sandbox) == [[], ["0002#001"], ["0001#000"]]


def test_limits_on_width_and_depth(sandbox, agent):
    for number in range(5):
        agent(f"0001#00{number}")
    assert waves(sandbox, parallel=2, waves=2) == [
        ["0001#000", "0001#001"],
        ["0001#002", "0001#003"],
    ]
    assert names(next_agents(sandbox.session, parallel=2, waves=2).data.later) == ["0001#004"]


def test_the_longest_chain_goes_first(sandbox, agent):
    agent("0001#000")
    agent("0001#001", depends_on=["0001#000"])
    agent("0002#000")
    agent("0003#000", depends_on=["0002-p"])
    agent("0003#001", depends_on=["0003#000"])
    found = next_agents(sandbox.session, parallel=1).data
    order = [task.id[6:] for wave in (found.ready, *found.waves) for task in wave]
    assert order == ["0002#000", "0001#000", "0003#000", "0001#001", "0003#001"]


def test_what_can_never_start_is_stuck_with_its_reason(sandbox, agent):
    sandbox.write("plans/0003-p/plan.md", "Status: superseded")
    sandbox.write("plans/0004-p/plan.md", "Status: draft")
    agent("0001#000", "BLOCKED")
    agent("0001#001", depends_on=[0])
    agent("0001#002", depends_on=[99])
    agent("0001#003", depends_on=[3])
    agent("0001#004", depends_on=[3])
    agent("0001#005", "done")
    agent("0001#006", depends_on=["0004"])
    agent("0002#000", depends_on=["0002"])
    agent("0003#000")
    found = next_agents(sandbox.session).data
    assert not found.ready
    assert {task.id[6:]: task.reason for task in found.stuck} == {
        "0001#000": "is marked as blocked",
        "0001#001": "waits for agent:0001#000, which is marked as blocked",
        "0001#002": "waits for agent:0001#099, which is not defined anywhere",
        "0001#003": "is on or behind a circular dependency",
        "0001#004": "is on or behind a circular dependency",
        "0001#005": "has a status that codex does not know",
        "0001#006": "waits for plan:0004, which has no tasks and is not complete",
        "0002#000": "is on or behind a circular dependency",
        "0003#000": "is in a superseded plan",
    }


@pytest.mark.parametrize("seed", range(3))
def test_random_waves_are_safe_and_as_full_as_they_can_be(sandbox, agent, seed):
    chance = random.Random(seed)
    keys = chance.sample([f"0001#{number:03}" for number in range(40)], 40)
    needs = {
        key: set(chance.sample(keys[:n], min(n, chance.randrange(3)))) for n, key in enumerate(keys)
    }
    files = {key: {f"{chance.randrange(15)}.py" for _ in range(2)} for key in keys}
    for key in keys:
        agent(key, depends_on=needs[key], files=files[key])
    done = set()
    for wave in waves(sandbox, waves=40):
        assert all(files[a].isdisjoint(files[b]) for a, b in combinations(wave, 2))
        free = {key for key in keys if key not in done and needs[key] <= done}
        taken = set().union(*(files[key] for key in wave))
        assert set(wave) <= free
        assert all(files[key] & taken for key in free)
        done.update(wave)
    assert done == set(keys)


def test_a_chain_of_diamonds_longer_than_one_query_is_ordered(sandbox, agent):
    for number in range(600):
        level = number - number % 2
        agent(f"0001#{number:03}", depends_on=[level - 2, level - 1] if level else [])
    found = next_agents(sandbox.session, waves=2).data
    assert (len(found.ready), len(found.later), found.stuck) == (2, 596, ())
    roots = sandbox.cli("why", "0001#599", "--json").data["roots"]
    assert [root["id"] for root in roots] == ["agent:0001#000", "agent:0001#001"]


def test_it_leaves_the_graph_as_it_was(sandbox, agent):
    agent("0001#000", "WIP", files=["a.py"])
    agent("0001#001", depends_on=[0], files=["a.py"])
    sandbox.session.sync()
    before = sandbox.graph()
    assert waves(sandbox) == [[], ["0001#001"]]
    assert sandbox.graph() == before


def test_an_unreadable_task_is_not_reported_as_finished(sandbox):
    sandbox.write("plans/0001-a/agents/000-a.md", "---\nstatus: [\n---\n")
    assert sandbox.cli("next").out == "No unfinished task could be read.\n"


def test_the_command(sandbox, agent):
    assert sandbox.cli("next").out == "No task is unfinished.\n"
    agent("0001#000", body="# Schema")
    assert "Ready now (1)\n  agent:0001#000  Schema" in sandbox.cli("next").out
    assert sandbox.cli("next", "--json").data["ready"][0]["id"] == "agent:0001#000"
    assert sandbox.cli("next", "--parallel", "0").code == 2


def test_an_unreadable_agent_makes_the_answer_incomplete(sandbox, agent):
    agent("0001#000")
    sandbox.write("plans/0001-p/agents/001.md", "---\nfiles: [\n---\n")
    answer = next_agents(sandbox.session)
    assert not answer.complete
    assert "001.md" in answer.warnings[0]


def test_tasks_that_first_compete_in_a_late_wave_take_turns_there(sandbox, agent):
    agent("0001#000", files=["src/deep/a.py"])
    agent("0001#001", depends_on=["000"], files=["src/deep/a.py"])
    agent("0001#002", depends_on=["001"], files=["src"])
    agent("0001#003", depends_on=["001"], files=["src/deep/b.py"])
    agent("0001#004", depends_on=["003"], files=["c.py"])
    expected = [["0001#000"], ["0001#001"], ["0001#003"], ["0001#002", "0001#004"]]
    assert waves(sandbox) == waves(sandbox, waves=10**30) == expected
    assert waves(sandbox, waves=3) == expected[:3]
