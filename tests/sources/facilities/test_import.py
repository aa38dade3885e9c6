import json

import pytest

LINE = {
    "ts": "2025-01-15T10:30:00",
    "cmd": "which rg",
    "exit": 1,
    "stdout": "",
    "output_file": None,
}
STAMP = {"facility": "lab", "explored_at": "2025-01-15T10:31:00Z"}
MANIFEST = {
    "explorer": "model-0",
    "last_exploration": "2025-01-15T10:30:00Z",
    "directories": {
        "explored": [{"path": "/codes", "files": 1234}],
        "partial": [{"path": "/data", "note": "Too large"}],
    },
}


def write_cache(lab, manifest="lab/manifest.json", log="lab.jsonl"):
    tools = {"tools": [{"name": "rg", "available": False}, {"name": "jq", "available": True}]}
    lab.put("lab/artifacts/tools.json", content=json.dumps(STAMP | tools))
    lab.put(manifest, content=json.dumps(MANIFEST))
    lab.put(log, content=f"{json.dumps(LINE)}\n{{torn")


@pytest.mark.parametrize(
    ("manifest", "log", "folder"),
    [
        ("lab/manifest.json", "lab/sessions/2025.jsonl", ""),
        ("lab/artifacts/manifest.json", "lab.jsonl", ""),
        ("lab/artifacts/manifest.json", "lab.jsonl", "lab"),
    ],
)
def test_both_layouts_are_imported_once(lab, manifest, log, folder):
    write_cache(lab, manifest, log)
    outcome = lab.attempt("import", lab.disk / folder)
    assert (len(outcome.data["files"]), outcome.data["commands"]) == (3, 1)
    assert ".jsonl:2: is no command" in outcome.err
    assert (lab.state("/codes"), lab.state("/data")) == ("explored", "partial")
    assert lab.entity("tool:lab#rg")["discovered_at"] == STAMP["explored_at"]
    history = lab.do("history")["explorations"]
    assert {past["explorer"] for past in history} == {"model-0"}
    assert [command["cmd"] for past in history for command in past["commands"]] == ["which rg"]
    before = lab.files()
    assert lab.do("import", lab.disk / folder)["files"] == []
    assert lab.files() == before


def test_an_old_cache_does_not_override_a_newer_observation(lab):
    lab.report("tools: {rg: 14.1}")
    write_cache(lab)
    lab.do("import", lab.disk)
    assert lab.entity("tool:lab#rg")["available"]


def test_a_damaged_cache_changes_nothing(lab):
    write_cache(lab)
    lab.put("lab/artifacts/data.json", content='{"mdsplus": {')
    before = lab.files()
    assert "data.json:2: invalid" in lab.refusal("import", lab.disk)
    assert "holds no artifacts" in lab.refusal("import", lab.disk / "absent")
    assert lab.files() == before


def test_a_facility_with_no_configuration_can_be_imported_but_not_explored(lab):
    lab.config.unlink()
    write_cache(lab)
    lab.do("import", lab.disk)
    assert "tool:lab#jq" in {record.get("id") for record in lab.records()[0]}
    assert "write facilities/lab.yaml" in lab.refusal("explore")


def test_a_logged_command_with_nulls_is_imported(lab):
    line = '{"ts": "2025-01-15T10:30:00", "cmd": "ls", "exit": 0, "truncated": null}'
    lab.put("lab.jsonl", content=line)
    assert lab.do("import", lab.disk)["commands"] == 1
