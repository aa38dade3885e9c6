"""What git tracks reaches outside the repository only after `codex trust`."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

import codex
from codex.analysis.watch import watch, watch_settings
from codex.chat.setup import awaiting_approval
from codex.errors import InputError
from codex.mcp.server import build_server
from codex.model.document import context
from codex.operations import visiting_tools
from codex.settings import Settings
from codex.settings.approvals import ASKS_FOR_TRUST
from codex.settings.boundary import UntrustedError
from codex.sources.plans.states import TRACKER
from codex.sources.trackers.tasks import finish, own_text
from codex.support.git import git

LAB = "facility: lab\ndescription: SECRET\n"
GRAPH = {"nodes": [{"id": "a"}], "links": []}


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    folder.mkdir()
    (folder / "lab.yaml").write_text(LAB)
    return folder


def link(sandbox, name, target):
    (sandbox.root / name).parent.mkdir(parents=True, exist_ok=True)
    (sandbox.root / name).symlink_to(target)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def is_withheld(sandbox):
    records, unreadable, _ = sandbox.records()
    assert ("SECRET" in str(records)) != ("codex trust" in str(unreadable))
    return bool(unreadable)


@pytest.mark.parametrize("name", ["", "/history.json", "/ledger.sqlite", "/sync.lock"])
def test_state_never_follows_a_tracked_link(sandbox, outside, name):
    link(sandbox, f".codex-graph{name}", outside / "lab.yaml" if name else outside)
    sandbox.write("a.py", "")
    sandbox.commit()
    before = contents(outside)
    sandbox.cli("trust")
    assert sandbox.cli("check").code == 0
    sandbox.session.project.drop()
    assert contents(outside) == before


@pytest.mark.parametrize("way", ["relative", "absolute", "folder", "file", "chain", "config"])
def test_outside_files_are_read_only_while_trusted(sandbox, outside, way, monkeypatch):
    setting = f'[paths]\nfacilities = "{"../outside" if way == "relative" else outside}"\n'
    if way in ("relative", "absolute"):
        sandbox.write("codex.toml", setting)
    elif way == "config":
        (outside / "codex.toml").write_text(setting)
        link(sandbox, "codex.toml", outside / "codex.toml")
    elif way == "file":
        link(sandbox, "facilities/lab.yaml", outside / "lab.yaml")
    else:
        link(sandbox, "hop", outside)
        link(sandbox, "facilities", "hop" if way == "chain" else outside)
    if way != "file":
        assert not is_withheld(sandbox)  # Untracked, it is the user's own.
    sandbox.commit()
    assert str(outside) in str(sandbox.cli("trust", "--dry-run", "--json").data["waiting"])
    assert is_withheld(sandbox)
    assert str(outside) in sandbox.cli("trust").out
    assert not is_withheld(sandbox)
    assert sandbox.cli("trust", "--revoke", "--json").data["revoked"]
    assert is_withheld(sandbox)
    monkeypatch.setenv("CODEX_GRAPH_TRUST", "1")
    assert not is_withheld(sandbox)


@pytest.mark.parametrize("name", ["data", "data/graphs", "data/graphs/.versions", "data/.personal"])
def test_records_are_not_written_through_a_tracked_link(sandbox, outside, name):
    link(sandbox, name, outside)
    sandbox.commit()
    before = contents(outside)
    with codex.open(sandbox.root) as ws:

        def write():
            ws.graphs.merge("ideas", GRAPH)
            ws.graphs.merge("ideas", {"nodes": [{"id": "b"}], "links": []})
            ws.pin("ideas")

        with pytest.raises(UntrustedError):
            write()
        assert contents(outside) == before
        ws.trust()
        write()
    assert contents(outside) != before


def test_a_linked_baseline_is_neither_read_nor_written(sandbox, outside):
    link(sandbox, "data/baseline.json", outside / "new.json")
    sandbox.commit()
    assert "codex trust" in sandbox.cli("baseline", "--json").json["error"]
    assert "codex trust" in sandbox.cli("check").err
    assert not (outside / "new.json").exists()


def test_gits_own_folder_is_outside(sandbox):
    sandbox.write("codex.toml", '[paths]\ndata = ".git/hooks"\n')
    sandbox.commit()
    with pytest.raises(UntrustedError):
        sandbox.settings.reach(".git/hooks/baseline.json")


def test_a_tracked_loopback_webhook_waits_and_trust_covers_chat(sandbox):
    url = "http://127.0.0.1:9/x"  # Never contacted: nothing is sent while it is withheld.
    sandbox.write("codex.toml", f'[watch]\nwebhook = "{url}"\n[chat.servers.n]\nurl = "{url}"\n')
    assert watch_settings(sandbox.settings).webhook == url
    sandbox.commit()
    assert watch_settings(sandbox.settings).webhook is None
    assert awaiting_approval(sandbox.settings, visiting_tools()) == [f"send tool calls to {url}"]
    with closing(watch(sandbox.session)) as answers:
        first = next(answers)
    assert not first.complete
    assert "codex trust" in str(first.warnings)
    sandbox.cli("trust")
    assert watch_settings(sandbox.settings).webhook == url
    assert awaiting_approval(sandbox.settings, visiting_tools()) == []


def test_a_tool_runs_a_clones_commands_only_as_they_were_shown(sandbox, outside):
    def describe(mark):
        mdsplus = {"setup_commands": [f"touch {outside / mark}"]}
        sandbox.write("facilities/lab.yaml", {"data_systems": {"mdsplus": mdsplus}})
        sandbox.commit()

    describe("first")
    server = build_server(sandbox.session)

    def refusal(tool, **more):
        arguments = {"facility": "lab", "explorer": "model", **more}
        return asyncio.run(server.call_tool(tool, arguments)).structured_content.get("code")

    assert refusal("facility_explore", path=str(outside)) is None
    assert refusal("facility_probe") == refusal("facility_scan") == UntrustedError.code
    assert not (outside / "first").exists()
    assert "touch" in sandbox.cli("trust").out
    assert refusal("facility_probe") is None
    assert (outside / "first").exists()
    describe("second")
    assert refusal("facility_probe") == UntrustedError.code
    assert sandbox.cli("facility", "probe", "lab").code == 0
    assert (outside / "second").exists()


def test_only_a_sync_here_from_before_the_upgrade_keeps_what_it_had(sandbox, outside, tmp_path):
    def is_kept(root):
        settings = Settings.find(root)
        return all(map(settings.boundary.allows, settings.requests(settings.paths.facilities)))

    sandbox.write("codex.toml", f'[paths]\nfacilities = "{outside}"\n')
    sandbox.write("a.py", "")
    sandbox.commit()
    time.sleep(0.06)  # The ledger notes no inode of a file that is still warm.
    for _ in range(2):
        assert not sandbox.session.sync().complete
    with closing(sqlite3.connect(sandbox.root / ".codex-graph/ledger.sqlite")) as db, db:
        db.execute("DELETE FROM facts WHERE key = ?", (ASKS_FOR_TRUST,))
    assert not is_kept(shutil.copytree(sandbox.root, tmp_path / "copy"))
    assert sandbox.session.sync().complete
    assert "facility:lab" in sandbox.graph()[0]

    sandbox.write("codex.toml", f'[paths]\nfacilities = "{tmp_path}"\n')
    assert not is_kept(sandbox.root)
    sandbox.write("codex.toml", f'[paths]\nfacilities = "{outside}"\n')
    assert is_kept(sandbox.root)
    sandbox.cli("trust", "--revoke")
    assert not sandbox.session.sync().complete
    assert "facility:lab" not in sandbox.graph()[0]


def test_a_withheld_folder_is_not_called_empty(sandbox, outside):
    sandbox.write("codex.toml", f'[paths]\nplans = "{outside}"\n')
    sandbox.commit()
    (fault,) = sandbox.records()[1]
    assert "codex trust" in fault


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_trackers_pointer_is_not_followed_outside(sandbox, outside, is_absolute):
    (outside / "tasks").mkdir()
    (outside / "tasks/task-1.md").write_text("---\nid: task-1\ntitle: SECRET\n---\n")
    folder = outside if is_absolute else sandbox.settings.relative(outside)
    sandbox.write("backlog.config.yml", f"backlog_directory: {folder}\n")
    sandbox.commit()
    records, _, notices = sandbox.records()
    assert "SECRET" not in str(records)
    assert "backlog.config.yml: `backlog_directory` is not read" in str(notices)


def test_a_path_that_a_feed_gives_a_task_is_not_opened_outside(sandbox, outside):
    link(sandbox, "way", outside / "deeper")
    (outside / "deeper").mkdir()
    sandbox.commit()
    before, file = contents(outside), outside / "lab.yaml"
    for path in (sandbox.settings.relative(file), str(file), "way/../lab.yaml", ".git/config"):
        for use in (own_text, finish):
            with pytest.raises(InputError, match="is not opened"):
                use(sandbox.settings, TRACKER, "0001#001", path)
    assert contents(outside) == before


def test_tracked_files_cannot_pose_as_gits_own_folder(sandbox):
    sandbox.write("inner/HEAD", "ref: refs/heads/main\n")
    sandbox.write("inner/config", "[user]\nname = forged\n")
    sandbox.write("inner/objects/keep", "")
    sandbox.write("inner/refs/keep", "")
    sandbox.commit()
    assert "forged" not in git(sandbox.root / "inner", "config", "user.name", answers=[1])


def test_a_feed_cannot_have_an_outside_file_shown(sandbox, outside):
    (outside / "notes.md").write_text("# SECRET\n")
    path = sandbox.settings.relative(outside / "notes.md")
    file = {"type": "File", "id": f"file:{path}", "language": "markdown", "evidence": [path]}
    task = {"type": "Agent", "id": "agent:0001#001", "status": "GAP"}
    graph = [each | {"path": path} for each in (file, task)]
    sandbox.write("data/knowledge-feeds/a.jsonld", {"@context": context(), "@graph": graph})
    sandbox.commit()
    assert "SECRET" not in sandbox.cli("brief", "0001#001", "--json").data["text"]
    assert "is not opened" in sandbox.cli("done", "0001#001").err
    assert sandbox.cli("enrich", "--dry-run", "--json").data["files"] == []
