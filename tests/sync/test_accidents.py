"""After an accident, the next command repairs the graph or says what it cannot vouch for."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

import codex.session
from codex.database.project import DisplacedError, Project
from codex.sync.report import SyncReport
from tests.helpers.plans import write_agent


@pytest.fixture
def synced(sandbox):
    for number in range(4):
        write_agent(sandbox, 1, number, files=[f"{number}.ts", "shared.ts"], tags=["t"])
    sandbox.session.sync()
    return sandbox


def tamper(sandbox, cypher):
    sandbox.session.project.write(lambda tx: tx.run(cypher, {}), token=None)


def stop_at_write(monkeypatch, number):
    """Fail as a kill would, before the given write reaches the server."""
    write, calls = Project.write, []

    def failing(self, work, token):
        calls.append(work)
        if len(calls) >= number:
            raise KeyboardInterrupt
        return write(self, work, token)

    monkeypatch.setattr(Project, "write", failing)


class TestRepair:
    @pytest.mark.parametrize(
        ("is_large", "write_number"), [*product([True], range(1, 7)), *product([False], (2, 3))]
    )
    def test_a_sync_stopped_at_any_write(self, synced, monkeypatch, is_large, write_number):
        if is_large:
            monkeypatch.setattr("codex.database.writer._SENT_TOGETHER", 0)
        before = synced.graph()
        write_agent(synced, 1, 0, files=["new.ts"], status="WIP")
        with monkeypatch.context() as patched:
            stop_at_write(patched, write_number)
            assert synced.cli("sync").code == 130
        write_agent(synced, 1, 0, files=["0.ts", "shared.ts"], tags=["t"])
        synced.session.sync()
        assert synced.graph() == before

    @pytest.mark.parametrize("damage", [None, b"", b"not a database" * 100])
    def test_a_lost_or_damaged_ledger(self, synced, damage):
        ledger = synced.root / ".codex-graph/ledger.sqlite"
        shutil.rmtree(ledger.parent) if damage is None else ledger.write_bytes(damage)
        write_agent(synced, 1, 0, files=["shared.ts"], tags=["t"])
        report = synced.session.sync().data
        assert vars(report.entities) == {"added": 0, "changed": 0, "removed": 1}

    def test_a_wiped_database(self, synced):
        before = synced.graph()
        synced.session.project.drop()
        synced.session.sync()
        assert synced.graph() == before

    def test_a_rebuild_undoes_edits_made_in_the_database(self, synced):
        before = synced.graph()
        tamper(
            synced,
            """
            MATCH (a:Agent {project: $project, id: 'agent:0001#000'})-[:TAGGED_WITH]->(tag)
            SET a.status = 'PASS' REMOVE tag:Tag
            CREATE (a)-[:TAGGED_WITH]->(tag), (a)-[:BLOCKS]->(a)
            """,
        )
        synced.session.sync(rebuild=True)
        assert synced.graph() == before


class TestHonesty:
    def test_an_answer_without_a_sync_says_when_it_is_stale(self, synced):
        assert synced.cli("status", "--no-sync", "--json").json["warnings"] == []
        write_agent(synced, 1, 9)
        assert "stale" in synced.cli("status", "--no-sync").err

    def test_an_answer_from_a_half_written_graph_says_so(self, synced, monkeypatch):
        monkeypatch.setattr(codex.session, "_WAIT_FOR_WRITER_SECONDS", 0.1)
        project = synced.session.project
        project.begin_writing(project.state())
        answer = synced.session.answer(lambda reader: None, sync=False)
        assert not answer.complete
        assert "half written" in answer.warnings[0]

    def test_a_question_is_asked_again_when_a_sync_disturbed_it(self, synced):
        seen = []

        def question(reader):
            seen.append(len(synced.graph()[0]))
            if len(seen) == 1:
                write_agent(synced, 1, 9)
                synced.session.sync()
            return seen[-1]

        assert synced.session.answer(question).data == seen[0] + 1


class TestSeveralWriters:
    def test_concurrent_syncs_write_each_change_once(self, synced):
        write_agent(synced, 2, 0, files=["x.ts"])
        session = synced.session
        with ThreadPoolExecutor(8) as pool:
            reports = list(pool.map(lambda _: session.sync().data, range(8)))
        assert sum(report != SyncReport() for report in reports) == 1

    def test_a_displaced_writer_writes_no_more(self, synced):
        project = synced.session.project
        token = project.begin_writing(project.state())
        synced.session.sync()
        with pytest.raises(DisplacedError):
            project.set_state(token, writing=False)


class TestAnotherCheckout:
    @pytest.fixture
    def second(self, synced, new_sandbox):
        second = new_sandbox()
        second.project = synced.project
        shutil.copytree(synced.root / "plans", second.root / "plans")
        return second

    def test_with_the_same_files_it_just_answers(self, synced, second):
        assert second.cli("status", "--json").data["owner"].endswith(str(synced.root))

    def test_with_other_files_it_is_offered_the_ways_out(self, synced, second):
        write_agent(second, 5, 0)
        refused = second.cli("status", "--json")
        assert (refused.code, refused.json["code"]) == (2, "not_owner")
        assert all(way in refused.err for way in ("--no-sync", "PROJECT", "--take-over"))
        assert second.cli("status", "--no-sync").code == 0
        assert second.cli("sync", "--take-over").code == 0
        assert "agent:0005#000" in synced.graph()[0]
        assert synced.cli("status").code == 2

    def test_it_becomes_the_owner_when_the_first_is_gone(self, synced, second):
        shutil.rmtree(synced.root)
        write_agent(second, 5, 0)
        assert second.cli("status", "--json").data["owner"].endswith(str(second.root))
        assert "agent:0005#000" in second.graph()[0]
