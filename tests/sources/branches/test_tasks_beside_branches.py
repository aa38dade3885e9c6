"""`next`, `why`, `impact` and the contention checks, with work on other branches."""

import json

from tests.helpers.branches import findings
from tests.helpers.plans import write_agent


def ready(sandbox):
    return [task["id"][-1] for task in sandbox.cli("next", "--json").data["ready"]]


def why(sandbox, number):
    return sandbox.cli("why", f"0001#00{number}", "--json").data


def test_real_edits_hold_tasks_back_and_shared_files_do_not(main, worktree):
    files = {1: "src/a.txt", 2: "src/b*.txt", 3: "src/c.txt", 4: "new.txt", 5: "other.txt"}
    for number, file in files.items():
        write_agent(main, 1, number, files=[file, "CHANGELOG.md", "web/package-lock.json"])
    main.commit()
    one, loose = worktree("one"), worktree("loose")
    write_agent(one, 1, 1, files=["src/a.txt", "CHANGELOG.md"], status="WIP")
    for path in ("src/b.txt", "CHANGELOG.md"):
        one.write(path, "one\n")
    loose.write("src/c.txt", "no task\n")
    assert ready(main) == ready(one) == ["4", "5"]
    assert ready(loose) == ["3", "4", "5"]
    assert why(main, 1)["reason"] == "is in progress on the branch one"
    for number, rival, branch in ((2, "agent:0001#001", "one"), (3, "branch:loose", "loose")):
        found = why(main, number)
        assert f"the branch {branch} has edited" in found["reason"]
        assert [(x["id"], x["running"]) for x in found["collisions"]] == [(rival, True)]

    write_agent(main, 1, 4, files=["CHANGELOG.md"], claimedBy="someone")
    write_agent(main, 1, 5, files=["CHANGELOG.md"], status="PASS")
    main.commit()
    assert (why(main, 4)["state"], findings(main, "file_contention")) == ("running", [])
    assert ready(one) == []
    assert "already done in main" in why(one, 5)["reason"]
    main.write("codex.toml", '[branches]\nshared = ["*.md", "!CHANGELOG.md"]')
    assert len(findings(main, "file_contention")) == 1


def test_a_task_with_a_branch_contends_only_through_its_edits(main, worktree):
    main.write("core.py", "")
    main.write("user.py", "import core\n")
    files = {1: ["core.py"], 2: ["user.py"], 3: ["core.py"]}
    for number in files:
        write_agent(main, 1, number, files=files[number])
    main.commit()
    one, two = worktree("one"), worktree("two")
    for number, each in ((1, one), (2, two)):
        write_agent(each, 1, number, files=files[number], status="WIP")
    one.write("core.py", "CHANGED = 1\n")
    assert findings(main, "indirect_contention") == []
    two.write("user.py", "import core\nCHANGED = 1\n")
    [found] = findings(main, "indirect_contention")
    assert found["entities"] == ["agent:0001#001", "agent:0001#002", "file:core.py", "file:user.py"]

    write_agent(one, 1, 1, files=files[1], status="PASS")
    write_agent(one, 1, 3, files=files[3], status="WIP")
    assert findings(main, "file_contention") == []


def test_impact_since_starts_from_this_branchs_own_edits(main, worktree):
    one = worktree("one")
    one.write("src/a.txt", "committed\n")
    one.commit()
    one.write("new.txt", "untracked\n")
    main.write("src/b.txt", "the base has moved on\n")
    main.commit()
    found = one.cli("impact", "--since", "main", "--json").data
    assert found["targets"] == ["file:new.txt", "file:src/a.txt"]
    assert "cannot compare with `absent`" in one.cli("impact", "--since", "absent").err


def test_impact_names_the_other_branches_that_edit_what_it_reaches(main, worktree):
    main.write("core.py", "")
    main.write("user.py", "import core\n")
    write_agent(main, 1, 1)
    main.commit()
    one = worktree("one")
    write_agent(one, 1, 1, status="WIP")
    one.write("user.py", "import core\nCHANGED = 1\n")
    main.write("core.py", "CHANGED = 1\n")
    found = main.cli("impact", "core.py", "--json").data["affected"]
    assert [x["id"] for x in found] == ["file:user.py", "branch:one", "agent:0001#001"]
    assert "edits user.py" in main.cli("impact", "core.py").out


def test_every_trackers_copy_on_a_branch_is_read(main, worktree):
    def write_tasks(sandbox, word, mark):
        for number, status in ((1, "In Progress" if word else "To Do"), (2, "To Do")):
            text = f"---\nid: job-{number}\ntitle: Job\nstatus: {status}\n---\n"
            sandbox.write(f"backlog/tasks/job-{number} - Job.md", text)
        issues = (("bd-1", "closed" if word else "open"), ("bd-2", "in_progress"))
        lines = (json.dumps({"id": key, "title": "Bead", "status": x}) for key, x in issues)
        sandbox.write(".beads/issues.jsonl", "\n".join(lines) + "\n")
        tasks = [{"id": 1, "title": "Task", "status": "in-progress" if word else "pending"}]
        sandbox.write(".taskmaster/tasks/tasks.json", {"master": {"tasks": tasks}})
        sandbox.write(".kiro/specs/login/tasks.md", f"- [{mark}] 1. First\n- [ ] 2. Second\n")
        sandbox.write("openspec/changes/login/tasks.md", f"## 1. Part\n- [{mark}] 1.1 First\n")
        sandbox.write("features/login/tasks.md", f"- [{mark}] T001 First\n- [ ] T002 Second\n")

    main.write("backlog/config.yml", "task_prefix: job\n")
    main.write(".specify/feature.json", {"feature_directory": "features/login"})
    write_tasks(main, False, " ")
    main.commit()
    write_tasks(worktree("one"), True, "x")
    records, unreadable, notices = main.records()
    tasks = {x["id"]: x for x in records if x["type"] == "Agent"}
    taken = [tasks[x["target"]] for x in records if x.get("relation") == "WORKS_ON"]
    assert [(task["tracker"], task["state"]) for task in taken] == [
        (name, "todo") for name in ("backlog", "beads", "kiro", "openspec", "speckit", "taskmaster")
    ]
    assert (unreadable, notices) == ((), ())
