"""Neo4j is asked once for each state of the graph."""

import json
import time
from datetime import UTC, datetime, timedelta

from codex.analysis.checks import check, cycles
from codex.database.project import Project
from tests.helpers.plans import write_agent


def test_a_result_lasts_until_a_sync_or_an_amendment(sandbox, monkeypatch):
    write_agent(sandbox, 1, 0)
    asked, rows = [], Project.rows

    def counting(self, query, /, **parameters):
        asked.append(query)
        return rows(self, query, **parameters)

    def ask():
        found = sandbox.session.answer(lambda reader: reader.rows("status")).data
        count = sum(row["count"] for row in found if row["name"] == "Agent")
        found.clear()
        return count, asked.count("status")

    monkeypatch.setattr(Project, "rows", counting)
    assert [ask(), ask(), ask(), ask()] == [(1, 1), (1, 2), (1, 2), (1, 2)]
    write_agent(sandbox, 1, 1)
    assert [ask(), ask()] == [(2, 3), (2, 3)]
    sandbox.session.project.amend(lambda _: None)
    assert ask() == (2, 4)


def test_a_deferred_task_is_offered_when_its_time_comes(sandbox):
    due = datetime.now(UTC) + timedelta(seconds=4)
    issue = {"id": "bd-1", "title": "Later", "status": "open", "defer_until": due.isoformat()}
    sandbox.write(".beads/issues.jsonl", json.dumps(issue))
    for _ in range(3):
        ready = sandbox.cli("next", "--json").data["ready"]
        assert not ready or datetime.now(UTC) > due
    time.sleep(max(0, (due - datetime.now(UTC)).total_seconds()))
    assert len(sandbox.cli("next", "--json").data["ready"]) == 1


def test_the_search_for_cycles_outlives_only_edits_that_cannot_change_them(sandbox, monkeypatch):
    searches, search = [], cycles._cycles
    monkeypatch.setattr(cycles, "_cycles", lambda *given: searches.append(1) or search(*given))

    def after(path, text):
        sandbox.write(path, text)
        searches.clear()
        found = check(sandbox.session, "code_cycle").data.conflicts
        return [list(each.evidence) for each in found], len(searches)

    sandbox.write("a.py", "import b\n")
    for _ in range(2):  # The first question shows that this process lives on.
        assert after("b.py", "import a\n") == ([["a.py:1", "b.py:1"]], 1)
    assert after("b.py", "import a\ndef new(): ...\n") == ([["a.py:1", "b.py:1"]], 0)
    assert after("b.py", "\nimport a\n") == ([["a.py:1", "b.py:2"]], 1)
    assert after("codex.toml", '[inference.layers]\narchitecture = ["b.py"]\n')[0] == []
    assert after("codex.toml", "")[0] == [["a.py:1", "b.py:2"]]
    assert after("b.py", "")[0] == []
