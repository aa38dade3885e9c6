import json
import shutil
import subprocess
import time

import pytest

from codex.sources.facilities.exploring import closing
from tests.sources.facilities.support import Lab


def test_a_path_goes_from_unknown_through_exploring_to_explored(lab):
    assert lab.state("/a") == "unknown"
    lab.do("explore", "/a/b/..//", "--explorer", "model-1")
    assert lab.state("/a") == lab.state("/a/below") == "exploring"
    assert lab.do("finish")["state"] == lab.state("/a") == "explored"
    for path in ("/a", "/a/below"):
        assert "already explored" in lab.refusal("explore", path)
    assert "already explored" in lab.refusal("skip", "/a")
    lab.do("explore", "/a", "--again")
    assert lab.do("discard")["state"] == "explored"


def test_a_partial_path_can_be_taken_up_again(lab):
    lab.do("explore", "/a")
    assert lab.do("finish", "--partial", "too large")["state"] == "partial"
    assert lab.entity("path:lab#/a")["state_reason"] == "too large"
    lab.do("explore", "/a")
    assert lab.do("finish")["state"] == "explored"


def test_discard_keeps_the_log_and_the_reason_but_no_findings(lab):
    lab.put("a")
    lab.do("explore", lab.disk)
    lab.do("scan")
    assert lab.do("discard", "--reason", "backups")["state"] == "skipped"
    assert lab.paths() == {}
    assert not list(lab.root.glob("data/facilities/lab/listings/*"))
    assert "already skipped (backups)" in lab.refusal("explore", lab.disk)
    assert lab.do("history")["explorations"][0]["commands"][0]["cmd"] == f"scan {lab.disk}"


def test_a_path_or_tree_can_be_skipped_unless_another_explorer_holds_it(lab):
    lab.configure("known_systems: {mdsplus: {trees: [atlas]}}")
    lab.do("skip", "tree:ATLAS", "--reason", "raw hardware")
    assert lab.entity("tree:lab#atlas")["state"] == "skipped"
    lab.do("explore", "/a", "--explorer", "one")
    assert "`one` is exploring /a" in lab.refusal("skip", "/a/b", "--explorer", "two")
    lab.do("skip", "/a/b", "--explorer", "one")
    assert (lab.state("/a"), lab.state("/a/b")) == ("exploring", "skipped")


@pytest.mark.parametrize("verb", [["finish"], ["discard"], ["probe"], ["scan", "/"], ["run", "ls"]])
def test_a_verb_with_no_open_exploration_is_an_illegal_move(lab, verb):
    before = lab.files()
    assert lab.attempt(*verb).json["code"] == "illegal_move"
    assert lab.files() == before


def test_a_lease_covers_what_is_above_and_below_its_path(lab):
    lab.do("explore", "/a/b", "--explorer", "one")
    for path in ("/", "/a", "/a/b", "/a/b/c"):
        assert "`one` is exploring /a/b" in lab.refusal("explore", path, "--explorer", "two")
    assert "already exploring" in lab.refusal("explore", "/c", "--explorer", "one")
    lab.do("explore", "/a/bc", "--explorer", "two")
    assert "`one` is exploring" in lab.refusal("scan", "/a/b", "--explorer", "two")
    assert "give --explorer" in lab.refusal("finish")


def test_an_expired_lease_gives_way_and_its_findings_stay(lab):
    lab.put("sub/a")
    lab.do("explore", lab.disk, "--explorer", "crashed", "--lease", "0.05")
    lab.do("scan", lab.disk / "sub")
    time.sleep(0.06)
    assert lab.do("manifest")["manifest"]["exploring"] == []
    assert "had expired" in lab.attempt("explore", lab.disk, "--explorer", "next").err
    assert "sub/a" in lab.paths()
    assert "its lease expired" in lab.refusal("finish", "--explorer", "crashed")


def test_a_late_explorer_can_finish_while_nobody_has_taken_its_path(lab):
    lab.do("explore", "/a", "--lease", "0.001")
    assert lab.do("finish")["state"] == "explored"


def test_eight_explorers_finishing_at_once_all_keep_their_findings(lab):
    lab.configure("knowledge:\n  tools: []  # so far\n")
    processes = []
    for n in range(8):
        lab.do("explore", f"/area{n}", "--explorer", f"e{n}")
        command = ("facility", "finish", "lab", "-", "--explorer", f"e{n}")
        processes.append(lab.spawn(*command, stdin=subprocess.PIPE))
    for n, process in enumerate(processes):
        process.stdin.write(f"tools: [tool{n}]\nqueues: [q{n}]")
        process.stdin.close()
    for process in processes:
        with process:
            assert process.wait() == 0, process.stderr.read()
    stored = json.loads((lab.root / "data/facilities/lab/artifacts/tools.json").read_text())
    assert [tool["name"] for tool in stored["tools"]] == [f"tool{n}" for n in range(8)]
    assert len(stored["explorations"]) == 8
    assert len(lab.do("artifact", "notes")["queues"]) == 8
    assert all(f"tool{n}: available" in lab.config.read_text() for n in range(8))


def test_a_crash_after_the_record_is_written_loses_nothing(lab, monkeypatch):
    def crash(*arguments):
        raise KeyboardInterrupt

    lab.do("explore", "/a")
    lease = next(lab.root.glob("data/facilities/lab/open/*"))
    content = lease.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(closing, "update_section", crash)
        assert lab.attempt("finish", stdin="tools: [rg]").code == 130
    lease.write_bytes(content)
    assert lab.do("status")["open"] == []
    assert lab.do("artifact", "tools")["tools"] == [{"name": "rg", "available": True}]


def test_the_newest_observation_of_a_field_wins_and_history_stays(lab):
    lab.report("python: {version: 3.9, path: /usr/bin/python3}\ntools: {rg: 13.0}")
    lab.report("python: {version: 3.10, path: null}\ntools: {rg: unavailable}")
    entities, links = lab.exported()
    environment = entities["environment:lab"]
    assert (environment["python_version"], environment["python_path"]) == (
        "3.10",
        "/usr/bin/python3",
    )
    assert "version" not in entities["tool:lab#rg"]
    assert sum(link[1:] == ("PRODUCED", "tool:lab#rg") for link in links) == 2


def test_two_copies_of_the_folder_merge_by_putting_their_files_together(lab, tmp_path):
    (tmp_path / "other").mkdir()
    other = Lab(tmp_path / "other")
    lab.report("tools: {rg: 1.0, jq: 1.0}")
    other.report("tools: {rg: 2.0}")
    shutil.copytree(other.root / "data", lab.root / "data", dirs_exist_ok=True)
    tools = lab.do("artifact", "tools")["tools"]
    assert {tool["name"]: tool["version"] for tool in tools} == {"jq": "1.0", "rg": "2.0"}


def test_forget_retracts_declared_and_observed_facts_until_they_are_seen_again(lab):
    lab.configure("discovery_roots: [/never]")
    lab.report("tools: [rg, demo]\nmdsplus: {trees: [demo]}")
    assert "`tool:demo` or `tree:demo`" in lab.refusal("forget", "demo")
    for fact in ("rg", "tree:lab#DEMO", "/never"):
        lab.do("forget", fact)
    assert lab.exported()[0].keys().isdisjoint({"tool:lab#rg", "tree:lab#demo", "path:lab#/never"})
    assert "nothing is known" in lab.refusal("forget", "tool:rg")
    lab.report("tools: [rg]")
    assert lab.entity("tool:lab#rg")["available"]


def test_history_links_the_explorer_and_its_log_to_what_it_produced(lab):
    name = lab.do("explore", "--explorer", "model-1")["exploration"]
    lab.do("run", "echo hello")
    with open(lab.root / f"data/facilities/lab/sessions/{name}.jsonl", "a") as log:
        log.write('{"ts": "torn by a ki')
    lab.do("run", "exit 3")
    lab.do("finish", stdin="tools: [rg]")
    [past] = lab.do("history", name)["explorations"]
    assert (past["explorer"], past["artifacts"], past["produced"]) == (
        "model-1",
        ["tools"],
        ["tool:lab#rg"],
    )
    assert [(c["exit"], c["stdout"]) for c in past["commands"]] == [(0, "hello\n"), (3, "")]


def test_the_short_forms_and_the_text_output_work(lab):
    lab.put("a.py")
    steps = [
        (["facility", "explore", "lab", lab.disk], "on this machine"),
        (["facility", "scan", "lab"], "1 file and 0 directories"),
        (["facility", "run", "lab", "printf", "\x1b[2J%s", "a b"], "\\x1b[2Ja b"),
        (["lab", "--finish"], "is explored."),
        (["lab", "--status"], "explored  1"),
        (["lab", "--artifacts"], "directories"),
        (["lab", "--artifact", "filesystem"], '"listings"'),
        (["facility", "history", "lab"], "finished"),
    ]
    for arguments, expected in steps:
        assert expected in lab.cli(*arguments).out


def test_a_path_whose_scan_failed_is_not_called_explored(lab, monkeypatch):
    lab.do("explore", lab.disk)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(lab.disk))
        assert "is not installed" in lab.refusal("scan")
    closed = lab.do("finish")
    assert (closed["state"], closed["reason"]) == ("partial", "its scan failed")
    assert lab.survey()["state"] == lab.state(lab.disk) == "explored"


def test_findings_that_are_slow_to_arrive_leave_the_exploration_open(lab, monkeypatch):
    lab.do("explore", "/data")
    monkeypatch.setattr("select.select", lambda *_: ([], [], []))
    assert "stays open" in lab.refusal("finish")
    assert lab.state("/data") == "exploring"
