import shutil

from codex.analysis.history.edits import FileHistory
from codex.settings import Settings


def edits(folder, *paths):
    return FileHistory(Settings.find(folder)).edits(paths)


def test_the_cache_never_changes_the_answer(sandbox):
    def commit(path, day):
        sandbox.write(path, str(day))
        sandbox.commit(f"2026-03-{day:02}T00:00:00Z")

    def assert_same_afresh():
        cached = edits(sandbox.root, "a", "b", "c")
        shutil.rmtree(sandbox.root / ".codex-graph")
        assert cached == edits(sandbox.root, "a", "b", "c")
        return sorted(cached, key=lambda path: cached[path]["order"])

    commit("a", 1)
    sandbox.git("switch", "-c", "side")
    commit("b", 2)
    assert assert_same_afresh() == ["a", "b"]
    sandbox.git("switch", "main")
    assert assert_same_afresh() == ["a"]
    commit("c", 3)
    assert assert_same_afresh() == ["a", "c"]
    sandbox.git("merge", "--no-edit", "side")
    assert assert_same_afresh() == ["a", "b", "c"]
    sandbox.write(".codex-graph/history.json", '{"head": ')
    assert assert_same_afresh() == ["a", "b", "c"]


def test_paths_start_at_a_workspace_inside_the_repository(sandbox):
    names = ["é t.md", "-n", ":1 2 3 4 5", "line\nbreak"]
    for name in [*names, "edited"]:
        sandbox.write(f"in ner/{name}", "1")
    sandbox.commit("2026-03-01T00:00:00Z")
    sandbox.write("in ner/edited", "2")
    found = edits(sandbox.root / "in ner", *names, "edited", "absent")
    assert {name: edit["order"] for name, edit in found.items()} == dict.fromkeys(names, 1) | {
        "edited": 2
    }


def test_before_the_first_commit_files_are_edits_unless_ignored(sandbox):
    sandbox.git("init")
    for name, text in {".gitignore": "ignored", "new": "", "ignored": ""}.items():
        sandbox.write(name, text)
    found = edits(sandbox.root, "new", "ignored")
    assert (found["new"]["in_git"], found["ignored"]["in_git"]) == (True, False)


def test_a_broken_repository_gives_its_reason_and_the_files_time(sandbox):
    sandbox.write(".git", "gitdir: nowhere")
    sandbox.write("a", "")
    history = FileHistory(sandbox.settings)
    assert not history.edits(["a"])["a"]["in_git"]
    assert "not a git repository" in history.fault


def test_a_few_files_get_the_answer_that_they_get_among_many(sandbox):
    many = [f"many/{number}" for number in range(300)]
    for name in [*many, "kept", "edited", "[e]dited", "real/file"]:
        sandbox.write(name, "1")
    (sandbox.root / "link").symlink_to("real")
    sandbox.commit("2026-03-01T00:00:00Z")
    sandbox.git("init", "nested")
    for name in ("edited", "new/deep/file", "nested/file", "real/file"):
        sandbox.write(name, "2")
    few = ["kept", "edited", "[e]dited", "new/deep/file", "nested/file", "link/file"]
    among_many = edits(sandbox.root, *few, *many)
    assert edits(sandbox.root, *few) == {name: among_many[name] for name in few}
    assert [among_many[name].get("order") for name in few] == [1, 2, 1, 2, None, None]


def test_a_damaged_index_gives_its_reason_and_the_files_time(sandbox):
    sandbox.write("a", "")
    sandbox.commit("2026-03-01T00:00:00Z")
    sandbox.write(".git/index", "damaged")
    history = FileHistory(sandbox.settings)
    assert not history.edits(["a"])["a"]["in_git"]
    assert "index" in history.fault
