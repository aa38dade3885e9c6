"""`next`, `why` and `check` on other tools' trackers."""

import json
import shutil

import pytest


def keys(tasks):
    return sorted(task["id"].split(":", 2)[2] for task in tasks)


def beads(sandbox, *issues):
    def line(key, links=(), **fields):
        edges = [{"depends_on_id": target, "type": kind} for kind, target in links]
        return json.dumps({"id": key, "status": "open", "dependencies": edges, **fields})

    sandbox.write(".beads/issues.jsonl", "\n".join(line(key, **rest) for key, rest in issues))


def test_phases_run_in_order_and_a_shared_file_serially(sandbox):
    sandbox.write(
        "specs/001-s/tasks.md",
        """\
        ## Phase 1
        - [ ] T1 [P] Write src/a.py
        - [ ] T2 [P] Extend src/a.py
        - [ ] T3 [P] Think
        ## Phase 2
        - [x] T4 Done early
        - [ ] T5 [P] Five
        - [ ] T6 [P] Six (depends on T7)
        - [ ] T7 Seven
        """,
    )
    found = sandbox.cli("next", "--json").data
    waves = [[key[-2:] for key in keys(wave)] for wave in (found["ready"], *found["waves"])]
    assert waves == [["T1", "T3"], ["T2"], ["T5"], ["T7"], ["T6"]]
    assert [(task["state"], task["collisions"]) for task in found["ready"]] == [
        ("todo", "known"),
        ("todo", "unknown"),
    ]
    why = sandbox.cli("why", "001-s/T5", "--json").data
    assert "phases run in order" in why["reason"]
    assert [wait["implied"] for wait in why["waits_for"]] == [True] * 3
    [finding] = sandbox.cli("check", "parallel_contention", "--json").data["conflicts"]
    assert finding["entities"][1:] == ["agent:speckit:001-s/T2", "file:src/a.py"]


def test_kiro_follows_its_waves_and_offers_no_parent(sandbox):
    sandbox.write(
        ".kiro/specs/k/tasks.md",
        """\
        - [ ] 1. Parent
          - [ ] 1.1 Later
          - [ ]* 1.2 Optional
        - [ ] 2. Checkpoint
        - [ ] 3. Parent of finished work
        - [x] 3.1 Finished
        - [ ] 4. First

        ```json
        {"waves": [{"id": 0, "tasks": ["4"]}, {"id": 1, "tasks": ["1.1", "1.2"]}]}
        ```
        """,
    )
    found = sandbox.cli("next", "--json").data
    waves = [keys(wave) for wave in (found["ready"], *found["waves"])]
    assert waves == [["k/4"], ["k/1.1", "k/1.2"], ["k/2"]]
    assert found["stuck"] == found["later"] == []
    assert "plan:kiro:k is no task" in sandbox.cli("why", ".kiro/specs/k/tasks.md").err
    assert "only groups" in sandbox.cli("why", "kiro:k/1", "--json").data["reason"]


def test_beads_children_inherit_blockers_and_are_no_cycle(sandbox):
    beads(
        sandbox,
        *((key, {}) for key in ("a", "b", "free")),
        ("epic", {"links": [("blocks", "a"), ("blocks", "b")]}),
        ("child", {"links": [("parent-child", "epic"), ("blocks", "free")]}),
        ("grandchild", {"links": [("parent-child", "child")]}),
        ("part", {"links": [("parent-child", "free"), ("blocks", "nowhere")], "priority": 0}),
        ("after", {"links": [("parent-child", "free"), ("blocks", "free")]}),
        ("fan", {"links": [("waits-for", "free")]}),
        ("wisp", {"ephemeral": True}),
        ("someday", {"defer_until": "2999-01-01T00:00:00Z"}),
    )
    found = sandbox.cli("next", "--json").data
    assert keys(found["ready"]) == ["a", "b", "free", "part"]
    assert found["ready"][0]["id"] == "agent:beads:part"
    assert [keys(wave) for wave in found["waves"]] == [
        ["after", "child", "epic", "grandchild"],
        ["fan"],
    ]
    assert keys(found["stuck"]) == ["someday", "wisp"]
    assert keys(sandbox.cli("why", "grandchild", "--json").data["waits_for"]) == ["a", "b", "free"]
    assert sandbox.cli("check", "circular_dependency", "--json").data["conflicts"] == []


def test_only_a_named_tracker_can_fail_a_check(sandbox):
    beads(sandbox, ("a", {"links": [("blocks", "b")]}), ("b", {"links": [("blocks", "a")]}))
    sandbox.write(".taskmaster/tasks/tasks.json", "{")
    outcome = sandbox.cli("check", "--json")
    assert (outcome.code, [each["severity"] for each in outcome.data["conflicts"]]) == (
        0,
        ["warning"],
    )
    for table, code in (
        ('use = ["beads"]', 1),
        ('use = ["taskmaster"]\nignore = ["beads"]', 2),
    ):
        sandbox.write("codex.toml", f"[trackers]\n{table}")
        assert sandbox.cli("check", "circular_dependency").code == code


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["backlog", "beads", "kiro", "openspec", "speckit", "taskmaster"])
def test_real_repositories_read_as_their_tools_read_them(sandbox, corpus, name):
    shutil.copytree(corpus / "trackers" / name, sandbox.root, dirs_exist_ok=True)
    expected = json.loads((corpus / "trackers" / f"{name}.json").read_text())
    records = sandbox.records()[0]
    tasks = {r["id"]: r for r in records if r["type"] == "Agent" and "key" in r}
    assert {task["key"]: task["state"] for task in tasks.values()} == expected["tasks"]
    assert sorted(
        [tasks[link["source"]]["key"], tasks[link["target"]]["key"]]
        for link in records
        if link.get("relation") == "DEPENDS_ON" and link["target"] in tasks
    ) == sorted(expected["depends_on"])
    if "ready" in expected:
        offered = keys(sandbox.cli("next", "--json").data["ready"])
        assert offered
        assert {key.partition(".")[0] if name == "taskmaster" else key for key in offered} <= {
            *expected["ready"]
        }
