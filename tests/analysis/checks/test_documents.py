import pytest

from codex.analysis.checks import check
from tests.analysis.checks.helpers import archive, conflicts, entities
from tests.helpers.plans import write_plan

DRIFT = [["file:guide.md", "file:app.py"]]
ONE_SECOND = "2026-03-01T00:00:00Z"


def test_links_to_missing_files_and_headings_are_broken(sandbox):
    sandbox.write("other.md", "# Here\n")
    (sandbox.root / "empty").mkdir()
    links = ["gone.md", "other.md#here", "other.md#there", "empty", "gone.md"]
    sandbox.write("guide.md", "".join(f"[link]({link})\n" for link in links))
    found = conflicts(sandbox, "broken_link")
    assert [(each.details["target"], each.evidence) for each in found] == [
        ("gone.md", ("guide.md:1", "guide.md:5")),
        ("other.md#there", ("guide.md:3",)),
    ]


def test_the_documents_of_archived_plans_are_left_out(sandbox):
    write_plan(sandbox, 1)
    archive(sandbox, 1, "0001-old")
    sandbox.write("plans/Completed/0001-old/notes.md", "[link](gone.md)")
    assert not conflicts(sandbox, "broken_link")
    assert len(conflicts(sandbox, "broken_link", archived=True)) == 1


def test_outside_git_drift_is_said_to_be_unknown(sandbox):
    sandbox.write("guide.md", "[app](app.py)")
    sandbox.write("app.py", "")
    answer = check(sandbox.session, ["doc_drift"])
    assert answer.warnings == ("doc_drift could not judge app.py and 1 more: not in git",)


class TestDrift:
    @pytest.fixture(autouse=True)
    def documented(self, sandbox):
        sandbox.write("guide.md", "\n[app](app.py)\n")
        self.change(sandbox, "app.py", "x = 1\n")

    def change(self, sandbox, path, text):
        sandbox.write(path, text)
        sandbox.commit(ONE_SECOND)

    def test_it_lasts_from_the_files_change_to_the_documents(self, sandbox):
        sandbox.write("app.py", "x = 1\n")
        assert not conflicts(sandbox, "doc_drift")
        self.change(sandbox, "app.py", "x = 2\n")
        [found] = conflicts(sandbox, "doc_drift")
        assert ([list(found.entities)], found.file, found.line) == (DRIFT, "guide.md", 2)
        sandbox.write("guide.md", "[the app](app.py)\n")
        assert not conflicts(sandbox, "doc_drift")

    def test_code_that_implements_a_document_makes_it_drift(self, sandbox):
        sandbox.write("architecture/store.md", "# Store\n")
        self.change(sandbox, "store.py", "# @link architecture/store.md\n")
        self.change(sandbox, "store.py", "# @link architecture/store.md\nx = 2\n")
        assert entities(sandbox, "doc_drift") == [["file:architecture/store.md", "file:store.py"]]

    def test_an_ack_outlives_the_commit_and_ends_with_the_next_change(self, sandbox, new_sandbox):
        sandbox.write("app.py", "x = 2\n")
        assert sandbox.cli("ack", "app.py", "--reason", "only a constant").code == 0
        sandbox.commit(ONE_SECOND)
        clone = new_sandbox()
        clone.git("clone", sandbox.root.as_uri(), ".")
        assert not conflicts(sandbox, "doc_drift")
        assert not conflicts(clone, "doc_drift")
        self.change(sandbox, "app.py", "x = 3\n")
        assert entities(sandbox, "doc_drift") == DRIFT

    def test_a_shallow_clone_says_what_it_cannot_see(self, sandbox, new_sandbox):
        self.change(sandbox, "app.py", "x = 2\n")
        clone = new_sandbox()
        clone.git("clone", "--depth=1", sandbox.root.as_uri(), ".")
        [warning] = check(clone.session, ["doc_drift"]).warnings
        assert "git fetch --unshallow" in warning
