import json
from textwrap import dedent

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.model.validation import validated
from codex.settings import Settings
from codex.sources.facilities.config import Config
from codex.sources.facilities.exploring.account import facts_of, parse_account
from codex.sources.facilities.exploring.records import now
from codex.sources.facilities.facts import Step, Visit
from codex.sources.facilities.graph import records
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.layout import Site

TYPED = {
    "environment": {
        "python": {"version": "3.9.21", "path": None, "packages": ["h5py==3.1"], "notes": "old"},
        "os": {"name": "RHEL", "version": "9.6", "kernel": None},
        "compilers": [{"name": "gcc", "version": "11.5.0", "path": "/usr/bin/gcc"}],
        "module_system": {"available": True, "type": "lmod", "loaded_modules": ["imas"]},
    },
    "tools": {
        "cli_tools": [{"name": "rg", "available": False, "path": None, "category": "search"}]
    },
    "filesystem": {
        "important_paths": [{"path": "/data", "purpose": "shots", "path_type": "data"}],
        "tree": {"path": "/code", "children": [{"name": "a", "node_type": "file", "size": 3}]},
        "statistics": {"total_files": 1},
    },
    "data": {
        "mdsplus": {"available": True, "server": "mds", "trees": ["TCV"], "python_bindings": True},
        "hdf5": {"available": False},
        "notes": ["no 🙂 yet"],
    },
}


def test_each_typed_artifact_is_taken_and_given_back(lab):
    for artifact in TYPED.values():
        lab.report(json.dumps(artifact | {"facility": "lab"}, indent="\t"))
    entities, _ = lab.exported()
    assert entities["path:lab#/code/a"]["size_bytes"] == 3
    assert entities["path:lab#/data"]["purpose"] == "shots"
    assert entities["tree:lab#tcv"]["server"] == "mds"
    environment = lab.do("artifact", "environment")
    assert environment["python"]["packages"] == ["h5py==3.1"]
    assert environment["module_system"] == TYPED["environment"]["module_system"]
    assert [compiler["version"] for compiler in environment["compilers"]] == ["11.5.0"]
    data = lab.do("artifact", "data")
    assert (data["facility"], data["hdf5"], data["notes"]) == (
        "lab",
        {"available": False},
        ["no 🙂 yet"],
    )
    assert lab.do("artifact", "filesystem")["statistics"] == {"total_files": 1}
    for name in TYPED:
        before = lab.do("artifact", name)
        lab.report(json.dumps(before))
        stamps = {"explored_at": None, "explorations": None, "survey": None}
        assert lab.do("artifact", name) | stamps == before | stamps


@pytest.mark.parametrize(
    "tools",
    [
        "{rg: 14.1, fd: unavailable}",
        "{rg: available (14.1), fd: Not Found}",
        "{rg: {version: 14.1}, fd: false}",
        "[rg 14.1, fd (missing)]",
        "[{rg: 14.1}, {name: fd, available: no}]",
        "{available: [rg==14.1], unavailable: [fd]}",
    ],
)
def test_every_spelling_of_tools_gives_the_same_facts(lab, tools):
    lab.report(f"tools: {tools}")
    assert lab.do("artifact", "tools")["tools"] == [
        {"name": "fd", "available": False},
        {"name": "rg", "available": True, "version": "14.1"},
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("just words", ":1: must be `key: value`"),
        ('{"tools": [', "invalid YAML"),
        ("notes: [fine]\npython: [3]", ":2: `python` must be"),
        ("notes: [fine]\ntools:\n- {available: true}", ":3: a tool needs a name"),
        ("tools: [{name: rg, available: perhaps}]", "true or false"),
        ("tree: {path: /a, size: -1}", "whole number"),
        ("tree: {path: /a, node_type: moon}", "not file, directory or symlink"),
        ("facility: other", "is about `other`"),
        ("a: " + "[" * 200, "nested"),
    ],
)
def test_bad_findings_leave_the_exploration_open_and_every_file_unchanged(lab, text, cause):
    lab.configure("knowledge: {}")
    lab.do("explore", "/a")
    before = lab.files()
    assert cause in lab.refusal("finish", "-", stdin=text)
    assert lab.files() == before
    assert lab.state("/a") == "exploring"


KEYS = st.sampled_from(
    [
        *("tools", "python", "os", "mdsplus", "trees", "paths", "tree", "notes", "name", "path"),
        *("version", "available", "packages", "children", "size", "compilers", "module_system"),
        *("subtrees", "server", "data", "state", "other"),
    ]
)
ANY_SHAPE = st.recursive(
    st.sampled_from([None, True, 3, -1, 3.1, "", " ", "a", "/a", "a b", "no", "~", "::"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=150)
@given(st.dictionaries(KEYS, ANY_SHAPE, max_size=3))
def test_no_shape_is_refused_and_each_gives_valid_records(tmp_path_factory, document):
    facts, _ = facts_of(parse_account(json.dumps(document), "f"), "f")
    times = {"started_at": now(), "finished_at": now()}
    visit = Visit(id="a", explorer="e", outcome="finished", steps=[Step(now(), facts)], **times)
    site = Site(Settings(tmp_path_factory.getbasetemp(), "p"), "lab")
    made = list(records(Knowledge(site, Config("lab"), [visit])))
    assert all(map(validated, made))
    assert "facility:lab" in {record.get("id") for record in made}


SECTION = """\
    odd:   [1,2]   # spacing
    # Before
    knowledge:  # beside
        tools:
            grep: available  # about grep
            rg: unavailable  # about rg
        python: {version: 3.9, packages: [numpy==1.0, "MDSplus (bindings work)"]}
        # between
        paths: []
        notes:
        - 'Old: note'
        by_hand: 1.50

    # After, in Zürich
    last: "010"
    """


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_the_knowledge_section_stays_current_and_the_rest_untouched(lab, encoding, newline):
    before = dedent(SECTION)
    lab.write("facilities/lab.yaml", before.replace("\n", newline).encode(encoding))
    lab.report("""
        tools: {rg: 14.10}
        python: {version: 3.10, packages: [numpy==2.0]}
        mdsplus: {server: mds, trees: [Demo]}
        paths: [/data]
        notes: [no]
        queues: {gpu: 4}
        """)
    lab.do("forget", "grep")
    after = lab.config.read_bytes().decode(encoding)
    assert after.count(newline) == after.count("\n")
    after = after.replace(newline, "\n")
    assert after.startswith(before[: before.index("    tools")])
    assert after.endswith(before[before.index("\n# After") :])
    assert all(kept in after for kept in ("# about grep", "# about rg", "# between", "1.50"))
    assert yaml.safe_load(after)["knowledge"] == {
        "tools": {"rg": "14.10"},
        "python": {"version": "3.10", "packages": ["numpy==2.0", "MDSplus (bindings work)"]},
        "mdsplus": {"server": "mds", "trees": ["demo"]},
        "paths": ["/data"],
        "notes": ["Old: note", "no"],
        "by_hand": 1.5,
        "queues": {"gpu": 4},
    }


@pytest.mark.parametrize(
    "section",
    [
        "knowledge:",
        "knowledge: {}  # empty",
        "knowledge:\n  tools: []\n",
        "knowledge:\n  tools: [jq, rg]\n",
        "knowledge:\n  tools:\n  - {name: rg, available: false}\n",
        "base: &base {jq: 1.6}\nknowledge:\n  tools: {<<: *base}\n",
    ],
)
def test_every_shape_of_section_says_alone_what_was_found(lab, section):
    lab.configure(section)
    many = ", ".join(f"tool{n}: 1.{n}" for n in range(12))
    lab.report(f"tools: {{rg: 14.1, {many}}}")
    lab.write("facilities/copy.yaml", lab.config.read_text().replace("lab", "copy", 1))
    assert lab.exported("copy")[0]["tool:copy#rg"]["version"] == "14.1"
    assert max(map(len, lab.config.read_text().splitlines())) < 100


def test_findings_may_come_in_a_markdown_fence(lab):
    assert lab.report("```yaml\ntools: [rg]\n```\n")["produced"] == ["tool:lab#rg"]


def test_no_section_is_added(lab):
    before = lab.config.read_bytes()
    lab.report("tools: [rg]")
    assert lab.config.read_bytes() == before
