"""Tasks that cannot be read make answers about tasks incomplete, and fail no CI."""

import pytest

from codex.sources.trackers.base import TASKS_UNREAD

MARKERS = "<<<<<<< HEAD\n- [ ] 1. a\n=======\n- [x] 1. a\n>>>>>>> other\n"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".kiro/specs/a/tasks.md", MARKERS),
        ("specs/001-a/tasks.md", MARKERS),
        ("openspec/changes/a/tasks.md", MARKERS),
        ("backlog/tasks/task-1.md", MARKERS),
        (".taskmaster/tasks/tasks.json", MARKERS),
        (".beads/issues.jsonl", MARKERS),
        (".beads/issues.jsonl", '{"id": "a"}\n{"id": \n{"id": \n{"id": "b"}\n'),
        (".beads/beads.db", "a store without its export"),
    ],
)
def test_what_hides_tasks_is_marked(sandbox, file, text):
    sandbox.write(file, text)
    _, unreadable, [notice] = sandbox.records()
    assert (unreadable, notice.endswith(TASKS_UNREAD)) == ((), True)


def test_a_sparse_checkout_names_the_tracker_that_it_leaves_out(sandbox):
    sandbox.write(".beads/issues.jsonl", {"id": "a"})
    sandbox.write("src/a.txt", "")
    sandbox.commit()
    sandbox.git("sparse-checkout", "set", "src")
    _, unreadable, [notice] = sandbox.records()
    assert (unreadable, notice.endswith(TASKS_UNREAD)) == ((), True)
    sandbox.write("codex.toml", '[trackers]\nignore = ["beads"]')
    assert sandbox.records()[1:] == ((), ())


def test_only_check_calls_its_answer_complete(sandbox):
    sandbox.write(".kiro/specs/a/tasks.md", MARKERS)
    sandbox.write(".kiro/specs/b/tasks.md", "- [ ] 1. Write it\n")
    for words in ("next", "why b/1", "brief b/1", "guard a.py", "claim"):
        answer = sandbox.cli(*words.split(), "--json").json
        assert not answer["complete"], words
        assert "a/tasks.md:1: has a merge conflict" in answer["warnings"][0]
    checked = sandbox.cli("check", "edit_collision", "--json")
    assert (checked.code, checked.json["complete"]) == (0, True)
