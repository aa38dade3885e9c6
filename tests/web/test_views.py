"""What the views say, asked through their routes."""

import subprocess
import time
from datetime import timedelta

from codex.analysis.dispatch import next_agents
from codex.sources.branches.claims import Claim, ClaimStore
from codex.support.leases import now
from tests.helpers.plans import agent_path, write_agent, write_plan


def view(client, name, **question):
    return client.get(f"/api/views/{name}", params=question).json()["data"]


def ids(items):
    return [item["id"] for item in items]


def git(folder, *arguments):
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    subprocess.run(["git", *who, *arguments], cwd=folder, check=True, capture_output=True)


def commit_all(root):
    git(root, "init", "-b", "main")
    git(root, "add", ".")
    git(root, "commit", "-m", "Begin")


def test_the_board_places_each_open_task_and_names_its_plan(sandbox, client):
    assert not view(client, "work")["result"]["has_work"]
    write_plan(sandbox, 1)
    write_agent(sandbox, 1, 1, status="WIP", files=["a.py"])
    write_agent(sandbox, 1, 2, status="WIP", files=["a.py"])
    write_agent(sandbox, 1, 3, status="GAP")
    write_agent(sandbox, 1, 4, status="GAP", depends_on=["001", "006"])
    write_agent(sandbox, 1, 5, status="BLOCKED")
    write_agent(sandbox, 1, 6, status="PASS")
    board = view(client, "work")["result"]
    places = {
        place: [task["name"] for task in board[place]]
        for place in ("running", "ready", "waiting", "stuck")
    }
    assert places == {
        "running": ["Task 1", "Task 2"],
        "ready": ["Task 3"],
        "waiting": ["Task 4"],
        "stuck": ["Task 5"],
    }
    assert board["ready"][0]["plan"] == {"id": "plan:0001", "name": "Plan 1"}
    assert ids(board["waiting"][0]["waits_for"]) == ["agent:0001#001"]
    assert board["stuck"][0]["reason"] == "is marked as blocked"
    assert [each["type"] for each in board["collisions"]] == ["file_contention"]
    overview = view(client, "overview", limit=2)["graph"]
    assert ids(overview["nodes"]) == ids(board["running"])


def test_the_board_shows_holders_edits_collisions_and_the_merge_order(sandbox, client, tmp_path):
    root = sandbox.settings.root
    sandbox.write("a.py", "VALUE = 1\n")
    write_agent(sandbox, 1, 1, status="GAP", files=["a.py"], depends_on=["002"])
    write_agent(sandbox, 1, 2, status="GAP", files=["b.py"])
    commit_all(root)
    for number, name in enumerate(("early", "late"), 1):
        git(root, "worktree", "add", tmp_path / name)
        (tmp_path / name / "a.py").write_text(f"VALUE = {name!r}\n")
        task = tmp_path / name / agent_path(1, number)
        task.write_text(task.read_text().replace("GAP", "WIP"))
    with ClaimStore(sandbox.settings).editing() as claims:
        claim = Claim(
            task="agent:0001#001",
            holder="scout",
            worktree=str(tmp_path / "early"),
            seconds=600,
            started_at=now(),
            expires_at=now() + timedelta(seconds=600),
        )
        claims.append(claim)
    board = view(client, "work")["result"]
    assert [(task["holders"], task["branches"]) for task in board["running"]] == [
        (["scout"], ["branch:early"]),
        ([], ["branch:late"]),
    ]
    assert board["merge_order"] == ["branch:late", "branch:early"]
    assert {each["id"] for each in board["branches"] if "a.py" in each["files"]} == {
        "branch:early",
        "branch:late",
    }
    assert {"edit_collision", "out_of_scope"} <= {each["type"] for each in board["collisions"]}


def test_the_revision_moves_with_any_worktree_and_not_with_a_question(sandbox, client, tmp_path):
    def revision():
        return client.get("/api/revision").json()["data"]["revision"]

    def at_rest():
        while (seen := revision()) and (time.sleep(0.3) or seen != revision()):
            pass
        return seen

    def wait_until_past(seen):
        deadline = time.monotonic() + 20
        while revision() == seen:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    root, other = sandbox.settings.root, tmp_path / "elsewhere"
    write_agent(sandbox, 1, 1, status="GAP")
    commit_all(root)
    view(client, "work")
    seen = at_rest()
    view(client, "work")
    assert at_rest() == seen
    git(root, "worktree", "add", other)
    wait_until_past(seen)
    seen = at_rest()
    (other / "new.py").write_text("")
    wait_until_past(seen)


def test_every_folder_tree_and_tool_of_a_large_facility_is_counted_and_listed(sandbox, client):
    folders = [f"/data/run{number:03}" for number in range(260)]
    known = {"tools": {"rg": "available"}, "mdsplus": {"trees": ["dome"]}}
    config = {"facility": "lab", "ssh_host": "lab.invalid", "paths": {"data": folders}}
    sandbox.write("facilities/lab.yaml", config | {"knowledge": known})
    for explorer, path in (("scout", folders[-1]), ("ranger", "/unheard/of")):
        assert sandbox.cli("facility", "explore", "lab", path, "--explorer", explorer).code == 0
    (lab,) = view(client, "facilities")["result"]["facilities"]
    assert lab["folders"] == {"exploring": 2, "unknown": 259}
    assert {"tool:lab#rg", "tree:lab#dome", f"path:lab#{folders[-2]}"} < set(ids(lab["things"]))

    for explorer, path in (("scout", folders[-1]), ("ranger", "/unheard/of")):
        shown = client.get("/api/show", params={"id": f"path:lab#{path}"}).json()["data"]
        assert shown["properties"].items() >= {"state": "exploring", "explorer": explorer}.items()
        assert f"path:lab#{path}" in ids(view(client, "around", of=shown["id"])["graph"]["nodes"])
    assert client.get("/api/show", params={"id": "path:lab#/other"}).status_code == 404


def test_a_file_shows_the_tasks_that_claim_it_by_a_glob_or_a_folder(sandbox, client):
    sandbox.write("src/deep/app.py", "")
    for number, claims in enumerate((["src/**/*.py"], ["src/", "src/deep"], ["src/*.py"]), 1):
        write_agent(sandbox, 1, number, status="GAP", files=claims)
    shown = client.get("/api/show", params={"id": "src/deep/app.py"}).json()["data"]
    through = {each["id"]: each["properties"]["through"] for each in shown["relationships"]}
    assert through == {"agent:0001#001": "file:src/**/*.py", "agent:0001#002": "file:src"}
    links = view(client, "around", of="src/deep/app.py")["graph"]["links"]
    assert {link["source"] for link in links} == through.keys()


def test_an_edit_between_the_questions_of_a_view_is_left_to_the_next(sandbox):
    write_agent(sandbox, 1, 1, status="WIP")
    session = sandbox.session.syncing_once()
    first = next_agents(session)
    write_agent(sandbox, 1, 2, status="WIP")
    assert next_agents(session, sync=False) == first
    assert len(next_agents(sandbox.session).data.running) == 2
