"""What one agent is told that it waits for."""

from codex.analysis.dispatch import why


def explain(sandbox, name, **limits):
    return why(sandbox.session, name, **limits).data


def test_each_state(sandbox, agent):
    for number, status in enumerate(("PASS", "WIP", "GAP", "BLOCKED", "GAP")):
        agent(f"0001#00{number}", status)
    states = [explain(sandbox, f"0001#{number}", parallel=1).state for number in range(5)]
    assert states == ["finished", "running", "ready", "stuck", "waiting"]


def test_direct_waits_name_their_lines_and_lead_to_roots(sandbox, agent):
    sandbox.write("plans/0001-p/plan.md", "---\ndepends_on: [0002]\n---\n")
    agent("0001#000", depends_on=[2])
    agent("0001#001", blocks=[0])
    agent("0001#002", "PASS")
    agent("0002#000", "WIP", depends_on=["0003#000"])
    agent("0003#000")
    found = explain(sandbox, "plans/0001-p/agents/000.md")
    assert [(w.id, w.relation, w.through, w.evidence) for w in found.waits_for] == [
        ("agent:0001#001", "BLOCKS", None, ("plans/0001-p/agents/001.md:3",)),
        ("plan:0002", "DEPENDS_ON", "plan:0001", ("plans/0001-p/plan.md:2",)),
    ]
    assert [root.id for root in found.roots] == ["agent:0002#000"]
    assert (found.state, found.wave) == ("waiting", 3)


def test_a_collision_names_the_rival_and_the_file(sandbox, agent):
    agent("0001#000", "WIP", files=["src/"])
    agent("0001#001", files=["src/a.py"])
    found = explain(sandbox, "0001#001")
    assert [(c.id, c.running, c.files) for c in found.collisions] == [
        ("agent:0001#000", True, ("file:src/a.py",))
    ]
    assert "agent:0001#000  in progress  src/a.py" in sandbox.cli("why", "0001#001").out


def test_a_cycle_is_shown_in_order_even_from_behind_it(sandbox, agent):
    for number, needed in enumerate((3, 3, 1, 2, 4)):
        agent(f"0001#00{number}", depends_on=[needed])
    assert explain(sandbox, "0001#000").cycle == tuple(f"agent:0001#00{n}" for n in (1, 3, 2))
    assert explain(sandbox, "0001#004").cycle == ("agent:0001#004",)


def test_a_distant_hold_is_the_reason(sandbox, agent):
    agent("0001#000", depends_on=[1])
    agent("0001#001", depends_on=[7])
    reason = explain(sandbox, "0001#000").reason
    assert reason == "waits for agent:0001#007, which is not defined anywhere"


def test_only_a_defined_agent_can_be_explained(sandbox, agent):
    agent("0001#000", depends_on=[7])
    codes = [
        sandbox.cli("why", name, "--json").json["code"] for name in ("0001#5", "0001#7", "0001")
    ]
    assert codes == ["not_found", "not_found", "usage"]
