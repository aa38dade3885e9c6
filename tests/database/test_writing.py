"""Batches run side by side, and still give one graph and obey the project's token."""

import threading
import time
from contextlib import closing

import pytest
from neo4j.exceptions import ServiceUnavailable

import codex.database.writer
import codex.sync.run
from codex.database.pipeline import Pipeline
from codex.database.project import DisplacedError
from codex.database.writer import Writer
from codex.model.rows import Link
from tests.helpers.plans import write_agent
from tests.sources.feeds.builders import FEEDS, snapshot

BLOCKED = """
    SHOW TRANSACTIONS YIELD status, parameters
    WHERE status STARTS WITH 'Blocked' AND parameters.project = $project RETURN status
"""


def fill(sandbox):
    """Rows of one class with different properties, and links that share their ends."""
    feed = snapshot(*((f"m{n}.py", f"m{n // 7}.py") for n in range(1, 300)))
    for artifact in feed["artifacts"][::3]:
        artifact |= {"owner": "`}) DETACH DELETE entity //", "metadata": {"a": [1]}}
    sandbox.write(f"{FEEDS}/feed.json", feed)
    for number in range(20):
        write_agent(sandbox, 1, number, files=[f"m{number}.py", "src/*.ts"], tags=["t"])
    sandbox.session.sync()


def write(project, token, *entity_ids, link=None):
    with closing(Writer(project, token, lambda _: None)) as writer:
        for entity_id in entity_ids:
            writer.entity(entity_id, {"id": entity_id}, is_new=True)
        if link:
            writer.relationship(link, {"confidence": 1.0}, is_new=True)
        writer.flush()
        writer.wait()


def test_many_bulk_batches_give_the_graph_that_one_plain_batch_does(new_sandbox, monkeypatch):
    plain, bulk = new_sandbox(), new_sandbox()
    fill(plain)
    monkeypatch.setattr(codex.database.writer, "BATCH_SIZE", 8)
    monkeypatch.setattr(codex.database.writer, "_SENT_TOGETHER", 0)
    monkeypatch.setattr(codex.database.writer, "_WORTH_ITS_OWN_PLAN", 1)
    fill(bulk)
    assert len(plain.graph()[1]) > 300
    assert bulk.graph() == plain.graph()


@pytest.mark.parametrize("created_together", [True, False])
def test_a_batch_that_waits_for_the_project_holds_no_lock_on_its_ends(sandbox, created_together):
    project = sandbox.session.project
    token = project.begin_writing(project.state())
    with closing(Writer(project, token, lambda _: None)) as writer:
        if created_together:
            writer.entity("tag:a", {"id": "tag:a"}, is_new=True)
            writer.flush()
            writer.wait()
        else:
            write(project, token, "tag:a")
        with project.scratch() as scratch:
            writer.relationship(Link("tag:a", "BLOCKS", "tag:a"), {}, is_new=True)
            writer.flush()
            while not sandbox.session.project.read(lambda tx: tx.run(BLOCKED, {})):
                time.sleep(0.01)
            scratch.rows("internal/store/delete_entities", rows=[f"{project.prefix}tag:a"])
        writer.wait()
    assert len(sandbox.graph()[1]) == 1


class TestADisplacedWriter:
    @pytest.mark.parametrize("entity_id", ["tag:new", "tag:t"], ids=["new", "made by the other"])
    def test_creates_no_entity(self, sandbox, entity_id):
        write_agent(sandbox, 1, 0, tags=["t"])
        project = sandbox.session.project
        token = project.begin_writing(project.state())
        sandbox.session.sync()
        before = sandbox.graph()
        with pytest.raises(DisplacedError):
            write(project, token, entity_id)
        assert sandbox.graph() == before

    def test_is_stopped_before_the_repair_reads_the_graph(self, sandbox, monkeypatch):
        write_agent(sandbox, 1, 0, tags=["t"])
        sandbox.session.sync()
        before = sandbox.graph()
        project, reconcile = sandbox.session.project, codex.sync.run.reconcile
        token = project.begin_writing(project.state())

        def with_a_late_batch(*arguments):
            reconcile(*arguments)
            with pytest.raises(DisplacedError):
                write(project, token, link=Link("tag:t", "BLOCKS", "tag:t"))

        monkeypatch.setattr(codex.sync.run, "reconcile", with_a_late_batch)
        sandbox.session.sync()
        assert sandbox.graph() == before


class TestThePipeline:
    def test_a_stage_waits_for_all_of_the_one_before(self):
        order, second_began = [], threading.Event()

        def slow():
            second_began.wait(0.2)
            order.append("first")

        with closing(Pipeline()) as pipeline:
            pipeline.submit(slow)
            pipeline.next_stage()
            pipeline.submit(lambda: (order.append("second"), second_began.set()))
            pipeline.wait()
        assert order == ["first", "second"]

    def test_a_failure_keeps_later_stages_from_running(self):
        ran, submitted = [], threading.Event()

        def failing():
            submitted.wait()
            raise ServiceUnavailable

        with closing(Pipeline()) as pipeline:
            pipeline.submit(failing)
            pipeline.next_stage()
            pipeline.submit(lambda: ran.append(True))
            submitted.set()
            with pytest.raises(ServiceUnavailable):
                pipeline.wait()
        assert not ran
