import json

import pytest

from codex.errors import InputError, NotFoundError
from codex.model.privacy import public
from tests.sources.facilities.support import facility_records

OLDER = """
    ssh_host: gate.secret.example
    description: Reached through gate.secret.example
    hostnames: [login7]
    contact: helpdesk
    paths: {data: [/secret/*/raw], code: [/secret/code/]}
    known_systems:
      mdsplus:
        server: mds.secret.example
        trees: [Main]
        main_subtrees: [MAGNETICS]
        video_trees: [camera]
    exploration_hints:
      - Start here: /secret/code
    knowledge:
      tools: {grep: available, rg: unavailable, gcc: 11.5.0, /secret/bin/fd: available}
      python: {version: 3.10, path: /secret/py, packages: [numpy==1.26.4, "MDSplus (in /secret)"]}
      os: {name: Rocky Linux, version: 9.10, kernel: 5.14.0}
      mdsplus: {trees: ["demo (on mds.secret.example)"]}
      notes: [No scheduler on login7]
      anything_else: {kept: /secret/too, cores: 64}
    """


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["tcv", "iter", "jet", "jt-60sa"])
def test_real_configurations_give_the_expected_facts(lab, corpus, name):
    file = f"configs/{name}.yaml"
    expected = json.loads((corpus / "facility/expected.json").read_text())[file]
    lab.write(f"facilities/{name}.yaml", (corpus / "facility" / file).read_bytes())
    entities, _ = lab.exported(name)
    facility = entities[f"facility:{name}"]
    for slot in ("facility", "name", "ssh_host", "excluded_directories"):
        assert facility[slot] == expected[slot]
    assert facility.get("server") == expected["mdsplus_server"]
    assert [e["tree_name"] for e in entities.values() if "tree_name" in e] == expected["trees"]
    states = {e["path"]: e["state"] for e in entities.values() if "path" in e}
    assert states == {
        root: "skipped" if root in expected["excluded_directories"] else "unknown"
        for root in expected["discovery_roots"]
    }
    assert lab.records()[1:] == ((), ())


def test_what_is_declared_is_unknown_and_what_was_observed_is_explored(lab):
    lab.configure(OLDER)
    entities, links = lab.exported()
    assert entities["path:lab#/secret/code"]["state"] == "unknown"
    assert entities["path:lab#/secret/*/raw"]["purpose"] == "data"
    assert {e["name"]: e["state"] for e in entities.values() if "tree_name" in e} == {
        **dict.fromkeys(("main", "magnetics", "camera"), "unknown"),
        "demo": "explored",
    }
    assert ("tree:lab#main", "CONTAINS", "tree:lab#magnetics") in links
    assert lab.do("manifest")["manifest"]["hints"] == ["Start here: /secret/code"]


def test_the_knowledge_section_keeps_versions_as_text_and_unknown_keys_as_they_are(lab):
    lab.configure(OLDER)
    entities, _ = lab.exported()
    environment = entities["environment:lab"]
    assert (environment["python_version"], environment["os_version"]) == ("3.10", "9.10")
    tools = {
        e["name"]: (e["available"], e.get("version")) for e in entities.values() if "tool_name" in e
    }
    assert tools == {
        "grep": (True, None),
        "rg": (False, None),
        "gcc": (True, "11.5.0"),
        "fd": (True, None),
    }
    assert entities["package:lab#numpy"]["version"] == "1.26.4"
    metadata = entities["facility:lab"]["metadata"]
    assert metadata["contact"] == "helpdesk"
    assert metadata["knowledge"]["anything_else"] == {"kept": "/secret/too", "cores": 64}


def test_public_records_hold_no_host_path_or_version(lab):
    lab.put("a.py", content="import numpy\nTree('demo', 1)")
    lab.do("explore", lab.disk, "--explorer", "someone@login7")
    lab.do("scan")
    findings = (
        "tools: [{name: jq, version: 1.6.9, path: /secret/jq, notes: on login7}, h5ls 1.12.7]"
    )
    lab.do("finish", "-", "--partial", "/secret is slow", stdin=findings)
    lab.configure(OLDER)
    text = json.dumps(list(filter(None, map(public, facility_records(lab.settings, "lab")))))
    private = ["secret", "login7", str(lab.disk), "a.py", "Rocky", "3.10", "9.10", "5.14.0"]
    assert [
        word for word in [*private, "11.5.0", "1.26.4", "1.6.9", "1.12.7"] if word in text
    ] == []
    assert all(name in text for name in ("tool:lab#h5ls", "tree:lab#demo", "package:lab#numpy"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(lab, encoding):
    clean = lab.configure(OLDER + "location: Zürich\n").read_text()
    expected = lab.exported()
    lab.write("facilities/lab.yaml", clean.replace("\n", "\r\n").encode(encoding))
    assert lab.exported() == expected


def test_one_bad_item_is_a_warning_with_its_line(lab):
    lab.configure("knowledge:\n  tools:\n    - {name: rg, available: perhaps}\n    - jq\n")
    assert lab.records()[2] == (
        "facilities/lab.yaml:4: skipped: `available` must be true or false, not `perhaps`",
    )
    assert lab.entity("tool:lab#jq")["available"]


@pytest.mark.parametrize(("text", "line"), [("", 1), ("- a", 1), ("a: 1\nssh_host: [x, y]", 2)])
def test_a_broken_file_is_named_with_its_line(lab, text, line):
    lab.write("facilities/lab.yaml", text)
    with pytest.raises(InputError, match=f"^facilities/lab.yaml:{line}: "):
        facility_records(lab.settings, "lab")


def test_an_unknown_facility_lists_the_known_ones(lab):
    with pytest.raises(NotFoundError, match="there are: lab"):
        facility_records(lab.settings, "../facilities/lab")


def test_an_id_that_looks_like_a_path_stays_text(lab):
    name = "../../$(touch x)'"
    lab.write("facilities/odd.yaml", {"facility": name})
    assert lab.cli("facility", "explore", name).code == 0
    assert lab.cli("facility", "finish", name, stdin="notes: [hello]").code == 0
    assert lab.exported(name)[0][f"facility:{name}"]["notes"] == ["hello"]
    assert {path.name for path in (lab.root / "data/facilities").iterdir()} == {".gitignore", "odd"}


def test_the_records_can_be_moved_out_of_the_workspace(lab):
    lab.write("codex.toml", f'[facility]\nfolder = "{lab.disk}/kept"')
    lab.report("tools: [rg]")
    assert (lab.disk / "kept/lab/artifacts/tools.json").exists()
    assert "tool:lab#rg" in {record.get("id") for record in lab.records()[0]}


def test_a_newer_record_is_refused(lab):
    lab.report("tools: [rg]")
    record = next(lab.root.glob("data/facilities/lab/records/*"))
    record.write_text(record.read_text().replace('"version": 2', '"version": 3'))
    assert "upgrade it" in lab.refusal("status")
    assert record.name in lab.records()[1][0]


@pytest.mark.parametrize(
    ("description", "is_public"),
    [
        ("Plasma lab, run by A/B (e.g. for tests).", True),
        ("Behind gate.secret.example", False),
        ("Behind login7", False),
        ("Codes are in /secret", False),
        ("Runs Rocky 9.4", False),
    ],
)
def test_a_description_is_public_unless_it_names_a_host_path_or_version(
    lab, description, is_public
):
    lab.configure(f"description: {description}\nhostnames: [login7]")
    assert description in lab.cli("export-graph", "lab").out
    assert (description in lab.cli("export-graph", "lab", "--public").out) == is_public
    assert ("description" in lab.entity("facility:lab")) == is_public


def test_an_edit_of_the_knowledge_section_that_loses_to_an_exploration_is_a_warning(lab):
    lab.configure("knowledge: {}\n")
    lab.report("tools: {gcc: 11.5.0, fd: available}\nos: {version: 9.10}\nqueue: short")
    lab.do("forget", "tool:fd")
    lab.config.write_text(
        "facility: lab\nknowledge:\n  tools:\n    gcc: 12.1\n    fd: available\n    new: 1.0\n"
        "  os: {version: 9.10}\n  queue: long\n"
    )
    for verb in ("status", "manifest", "artifacts", "explore"):
        gcc, fd, queue = lab.attempt(verb).json["warnings"]
        assert gcc.startswith("facilities/lab.yaml:4: `gcc`: `version` is 12.1 here")
        assert "found 11.5.0" in gcc
        assert "forgotten" in fd
        assert "found short" in queue
    assert len(lab.records()[1]) + len(lab.records()[2]) == 3
    lab.do("finish", "-", stdin="tools: {gcc: 12.1, fd: available}\nqueue: long")
    assert lab.attempt("status").json["warnings"] == []


def test_the_knowledge_section_as_codex_writes_it_gives_no_warning(lab):
    lab.configure(OLDER.replace("ssh_host", "gateway"))
    lab.do("explore")
    lab.do("probe")
    lab.do("finish", "-", stdin="mdsplus: {server: b, bindings: yes}\ncores: 8\nfast: true")
    for fact in ("tool:gcc", "package:numpy", "tree:demo", "environment", "mdsplus", "key:cores"):
        assert lab.attempt("status").json["warnings"] == []
        lab.do("forget", fact)
    assert lab.attempt("status").json["warnings"] == []
