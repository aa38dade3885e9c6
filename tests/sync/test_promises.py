"""The graph is a function of the files."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.sync import memory
from codex.sync.report import SyncReport
from tests.helpers.plans import agent_path, snapshot, write_agent, write_feed

FILES = st.sampled_from(["a.py", "b.py", "lib/c.py"])
AGENT_TEXTS = st.builds(
    "---\nstatus: {}\ndepends_on: [{}]\nfiles: [{}]\ntags: [t]\n---\n# Task\n".format,
    st.sampled_from(["WIP", "GAP"]),
    st.sampled_from(["", "0", "1", "0001", "0002#000"]),
    FILES,
)
LINKS = st.lists(
    st.tuples(FILES, st.just("depends_on"), st.just("z.py"), st.sampled_from([0.3, 0.9])),
    min_size=1,
    max_size=3,
)
PLAN_FOLDERS = ["plans/0001-a", "plans/0001-b", "plans/Completed/0001-c", "plans/0002-d"]
SOURCES = st.one_of(
    st.tuples(
        st.builds("{}/agents/00{}-x.md".format, st.sampled_from(PLAN_FOLDERS), st.integers(0, 1)),
        AGENT_TEXTS,
    ),
    st.tuples(FILES, st.sampled_from(["", "import a\n", "import b\nfrom lib import c\n"])),
    st.tuples(st.just("docs/architecture.md"), FILES.map("[it](../{})\n".format)),
    st.tuples(
        st.sampled_from(["data/knowledge-feeds/1.json", "data/knowledge-feeds/2.json"]),
        st.builds(snapshot, LINKS, owner=st.sampled_from(["ops", "web"])),
    ),
)
STEPS = st.one_of(
    st.tuples(st.just("write"), SOURCES),
    st.tuples(st.just("write"), SOURCES),
    st.tuples(st.sampled_from(["delete", "rename"]), st.integers(0, 9)),
)


def user_files(sandbox):
    found = sorted(sandbox.root.rglob("*"))
    return [path for path in found if path.is_file() and ".codex-graph" not in path.parts]


def fresh_copy(sandbox, new_sandbox):
    copy = new_sandbox()
    ignore = shutil.ignore_patterns(".codex-graph")
    shutil.copytree(sandbox.root, copy.root, ignore=ignore, dirs_exist_ok=True)
    copy.session.sync()
    return copy


@settings(max_examples=15)
@given(
    st.sampled_from([1, memory._WORTH_KEEPING]),
    st.lists(SOURCES, min_size=4, max_size=8),
    st.lists(STEPS, min_size=3, max_size=6),
)
def test_any_sequence_of_changes_gives_the_graph_of_a_fresh_copy(
    new_sandbox, monkeypatch, worth_keeping, sources, steps
):
    monkeypatch.setattr(memory, "_WORTH_KEEPING", worth_keeping)
    sandbox = new_sandbox()
    for source in sources:
        sandbox.write(*source)
    for verb, subject in steps:
        assert sandbox.session.sync().complete
        if verb == "write":
            sandbox.write(*subject)
        elif files := user_files(sandbox):
            file = files[subject % len(files)]
            file.unlink() if verb == "delete" else file.rename(file.with_stem(file.stem + "2"))
    sandbox.session.sync()
    assert sandbox.graph() == fresh_copy(sandbox, new_sandbox).graph()


@settings(max_examples=6)
@given(st.lists(SOURCES, min_size=3, max_size=5, unique_by=lambda source: source[0]))
def test_the_order_of_loading_is_irrelevant(new_sandbox, sources):
    forward, backward = new_sandbox(), new_sandbox()
    for sandbox, order in ((forward, sources), (backward, sources[::-1])):
        for source in order:
            sandbox.write(*source)
            sandbox.session.sync()
    assert forward.graph() == backward.graph()


@settings(max_examples=6)
@given(st.lists(SOURCES, min_size=3, max_size=6), LINKS)
def test_removing_a_source_restores_what_the_others_said(new_sandbox, sources, links):
    sandbox = new_sandbox()
    for source in sources:
        sandbox.write(*source)
    sandbox.session.sync()
    before = sandbox.graph()
    feed = write_feed(sandbox, links, name="0", owner="newcomer")
    sandbox.session.sync()
    assert sandbox.graph()[0]["file:z.py"]["owner"] == "newcomer"
    feed.unlink()
    sandbox.session.sync()
    assert sandbox.graph() == before


@settings(max_examples=6)
@given(st.lists(SOURCES, min_size=4, max_size=8))
def test_an_export_loads_as_the_same_graph(new_sandbox, sources):
    original, copy = new_sandbox(), new_sandbox()
    for source in sources:
        original.write(*source)
    write_agent(
        original, 7, 0, files=['a b/100%[x]#"é".ts'], odd={"nested": [1, None]}, depends_on=[9]
    )
    assert copy.cli("load", "-", stdin=original.cli("export-graph").out).code == 0
    assert copy.graph() == original.graph()


def test_a_sync_with_nothing_changed_writes_nothing(sandbox):
    file = write_agent(sandbox, 1, 0, files=["a.ts"])
    session = sandbox.session
    session.sync()
    state = session.project.state()
    file.write_bytes(file.read_bytes())
    assert session.sync().data == SyncReport()
    assert session.sync(rebuild=True).data == SyncReport()
    assert session.project.state() == state


def test_only_the_difference_is_written_and_counted(sandbox):
    write_agent(sandbox, 1, 0, files=["a.ts", "b.ts"])
    write_agent(sandbox, 1, 1, files=["a.ts"])
    sandbox.cli("sync")
    write_agent(sandbox, 1, 0, files=["c.ts"], status="WIP")
    assert sandbox.cli("sync", "--json").data == {
        "sources": {"added": 0, "changed": 1, "removed": 0},
        "entities": {"added": 1, "changed": 1, "removed": 1},
        "relationships": {"added": 1, "changed": 0, "removed": 2},
    }


def test_a_relationship_keeps_the_best_claim_and_everyones_evidence(sandbox):
    write_feed(sandbox, [("a", "depends_on", "b", 0.6)], name="1")
    write_feed(sandbox, [("a", "depends_on", "b", 0.9)], name="2")
    sandbox.session.sync()
    ((_, link),) = sandbox.graph()[1]
    assert link["confidence"] == 0.9
    assert [item.split(".json")[0][-1] for item in link["evidence"]] == ["1", "2"]


def test_projects_in_one_database_leave_each_other_alone(new_sandbox):
    one, other = new_sandbox(), new_sandbox()
    other.project = f"{one.project}:agent"
    for sandbox in (one, other):
        write_agent(sandbox, 1, 0, files=["a.ts"])
        sandbox.session.sync()
    before = other.graph()
    one.session.project.drop()
    assert one.graph() == ({}, [])
    assert other.graph() == before != ({}, [])


class TestAnUnreadableSource:
    @pytest.fixture
    def broken(self, sandbox):
        write_agent(sandbox, 1, 0, files=["a.ts"], status="WIP")
        sandbox.session.sync()
        sandbox.before = sandbox.graph()
        sandbox.write(agent_path(1, 0), "---\nstatus: WIP\nfiles: [a.ts\n---\n")
        return sandbox

    @pytest.mark.parametrize("flags", [(), ("--rebuild",)])
    def test_keeps_its_facts_and_is_named_with_its_line(self, broken, flags):
        outcome = broken.cli("sync", *flags)
        assert outcome.code == 2
        assert f"{agent_path(1, 0)}:3: invalid YAML" in outcome.err
        assert broken.graph() == broken.before

    def test_keeps_its_facts_when_the_ledger_is_lost_too(self, broken):
        shutil.rmtree(broken.root / ".codex-graph")
        assert not broken.session.sync().complete
        assert broken.graph() == broken.before

    def test_does_not_stop_the_others(self, broken):
        write_agent(broken, 1, 1)
        broken.session.sync()
        assert "agent:0001#001" in broken.graph()[0]

    def test_is_a_warning_on_every_answer_until_it_is_mended(self, broken):
        for flags in ((), (), ("--no-sync",)):
            (warning,) = broken.cli("query", "RETURN 1", *flags, "--json").json["warnings"]
            assert agent_path(1, 0) in warning
        write_agent(broken, 1, 0)
        assert broken.cli("query", "RETURN 1", "--json").json["warnings"] == []
