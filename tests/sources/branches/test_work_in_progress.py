"""Which branches there are, and which of their edits are work."""

import os
import shutil
import subprocess
import time
from contextlib import suppress

import pytest

from codex.settings import Settings
from codex.sources.branches import repository
from codex.sources.branches.contents import files_at, files_now
from codex.sources.branches.survey import survey
from codex.support.git import GitError
from tests.helpers.branches import conflicts, edits, numbered


def change(sandbox, name, line, text="changed"):
    lines = (sandbox.root / f"src/{name}.txt").read_text().splitlines()
    lines[line - 1] = text
    sandbox.write(f"src/{name}.txt", "\n".join(lines) + "\n")


def test_edits_are_committed_staged_unstaged_or_untracked_and_looking_changes_nothing(
    main, worktree
):
    one = worktree("one")
    one.git("mv", "src/c.txt", "src/moved.txt")
    one.commit()
    change(one, "a", 3)
    one.git("add", "-A")
    change(one, "b", 7)
    change(one, "b", 8)
    one.write("new é.txt", "new\n")
    one.write("noise.log", "ignored\n")
    main.write("later.txt", "the base has moved on\n")
    main.commit()

    def stored():
        files = (x for top in (main.root, one.root) for x in top.rglob("*") if x.is_file())
        return {file: file.read_bytes() for file in files}

    before = stored()
    paths = ["new é.txt", "src/a.txt", "src/b.txt", "src/c.txt", "src/moved.txt"]
    assert edits(main) == edits(one) == {"main": [], "one": paths}
    assert stored() == before

    branch = survey(main.settings).branches[1]
    assert {x.path: x.lines for x in branch.edits}["src/b.txt"] == [7, 8]
    now = files_now(main.settings, branch, paths)
    assert now.keys() == {*paths} - {"src/c.txt"}
    assert b"changed" in now["src/b.txt"]
    assert files_at(main.settings, branch.merge_base, paths).keys() == {*paths[1:4]}


@pytest.mark.parametrize("how", ["merge", "squash", "cherry-pick"])
def test_what_the_base_holds_is_no_longer_work_even_after_it_changes_again(main, worktree, how):
    one = worktree("one")
    change(one, "a", 3)
    one.commit()
    change(main, "a", 20)
    main.commit()
    main.git(*(("merge", "--squash") if how == "squash" else (how,)), "one")
    main.commit()
    assert edits(main)["one"] == []
    change(main, "a", 3, "changed again")
    main.commit()
    change(one, "b", 1)
    assert edits(main)["one"] == ["src/b.txt"]
    assert not conflicts(main)


def test_an_edit_follows_a_file_that_the_base_renamed(main, worktree):
    old = worktree("old")
    change(old, "a", 3, "ours")
    main.git("mv", "src/a.txt", "src/z.txt")
    main.commit()
    change(worktree("new"), "z", 3, "theirs")
    assert edits(main)["old"] == ["src/a.txt"]
    assert {found[:2] for found in conflicts(main)} == {("new", "old")}


def test_worktrees_may_be_detached_locked_missing_nested_unrelated_or_in_a_rebase(main, worktree):
    detached, locked, missing, rebasing = map(worktree, (None, "locked", "missing", "rebasing"))
    main.git("worktree", "add", "-q", "-b", "nested", "inner/nested")
    main.write("inner/nested/own.txt", "nested\n")
    pages = worktree(None)
    pages.git("switch", "-q", "--orphan", "pages")
    pages.commit()
    for each in (detached, locked, missing):
        change(each, "b", 1)
    main.git("worktree", "lock", str(locked.root))
    shutil.rmtree(missing.root)
    for name in "ac":
        change(rebasing, name, 1, "ours")
        rebasing.commit()
    change(main, "a", 1, "theirs")
    main.git("commit", "-qam", "change")
    with suppress(subprocess.CalledProcessError):
        rebasing.git("rebase", "main")
    assert edits(main) == {
        f"@{detached.root.name}": ["src/b.txt"],
        "locked": ["src/b.txt"],
        "main": [],
        "nested": ["own.txt"],
        "pages": [],
        "rebasing": ["src/a.txt", "src/c.txt"],
    }
    assert conflicts(main) == {("main", "rebasing", "src/a.txt")}
    assert not any(branch.unjudged for branch in survey(main.settings).branches)


def test_a_workspace_may_be_a_folder_in_the_worktree_of_a_bare_repository(main, tmp_path):
    main.git("clone", "-q", "--bare", ".", str(tmp_path / "bare.git"))
    for name in ("one", "two"):
        main.git("-C", str(tmp_path / "bare.git"), "worktree", "add", "-qb", name, f"../{name}")
        (tmp_path / name / "src/a.txt").write_text(name)
        (tmp_path / name / "outside.txt").write_text(name)
    settings = Settings.find(tmp_path / "one/src")
    one, two = survey(settings).branches
    assert [(x.path, x.conflicts_with) for x in one.edits] == [("a.txt", ["branch:two"])]
    assert files_now(settings, two, ["a.txt", "b.txt"]).keys() == {"a.txt", "b.txt"}


def test_the_base_is_a_setting_or_the_remotes_default_and_its_newer_copy_counts(
    main, new_sandbox, worktree
):
    main.git("branch", "-m", "trunk")
    clone = new_sandbox()
    main.git("clone", "-q", ".", str(clone.root))
    change(main, "a", 1)
    main.commit()
    clone.git("fetch", "-q")
    clone.git("switch", "-qc", "work", "origin/trunk")
    change(clone, "b", 1)
    assert (survey(clone.settings).base, edits(clone)) == ("trunk", {"work": ["src/b.txt"]})
    clone.git("branch", "release", "trunk")
    clone.write("codex.toml", '[branches]\nbase = "release"')
    assert edits(clone) == {"work": ["codex.toml", "src/a.txt", "src/b.txt"]}
    clone.write("codex.toml", '[branches]\nbase = "absent"')
    assert "no branch `absent`" in survey(clone.settings).unjudged[0]


def test_git_runs_only_after_a_change_and_every_kind_of_change_is_seen(main, worktree, monkeypatch):
    one = worktree("one")
    (one.root / "empty/deep").mkdir(parents=True)
    one.write("noise.log", "ignored\n")
    (main.root / ".codex-graph").mkdir()
    asked, git = [], repository.git
    monkeypatch.setattr(repository, "git", lambda *x, **y: asked.append(x) or git(*x, **y))

    def settle():
        for _ in range(3):  # The first look writes what it remembers.
            time.sleep(0.06)
            asked.clear()
            edits(main)
        assert not asked

    settle()
    one.write("noise.log", "still ignored\n")
    assert edits(main)["one"] == []
    assert not asked
    stats = (one.root / "src/a.txt").stat()
    change(one, "a", 1, "A 1")
    os.utime(one.root / "src/a.txt", ns=(stats.st_atime_ns, stats.st_mtime_ns + 10**9))
    assert edits(main)["one"] == ["src/a.txt"]
    settle()
    one.write("empty/deep/new.txt", "new\n")
    assert edits(main)["one"] == ["empty/deep/new.txt", "src/a.txt"]
    settle()
    change(worktree("two"), "a", 1, "other")
    assert conflicts(main) == {("one", "two", "src/a.txt")}


def test_programs_that_the_repository_configures_are_not_run(main, worktree, tmp_path):
    main.write(".gitattributes", "*.txt filter=own merge=own\n")
    main.commit()
    for name in ("one", "two"):
        change(worktree(name), "a", 1, name)
    main.git("config", "filter.own.clean", f"touch {tmp_path}/ran; cat")
    main.git("config", "merge.own.driver", f"touch {tmp_path}/ran")
    main.write(".git/hooks/post-index-change", f"#!/bin/sh\ntouch {tmp_path}/ran\n").chmod(0o755)
    assert conflicts(main) == {("one", "two", "src/a.txt")}
    assert not (tmp_path / "ran").exists()


def test_an_old_git_says_what_it_could_not_judge(main, worktree, monkeypatch):
    for name in ("one", "two"):
        worktree(name).write("src/a.txt", numbered(changed={1: name}))
    git = repository.git

    def old_git(folder, *arguments, **options):
        if arguments[0] == "merge-tree":
            raise GitError("usage: git merge-tree <base-tree> <branch1> <branch2>")
        return git(folder, *arguments, **options)

    monkeypatch.setattr(repository, "git", old_git)
    outcome = main.cli("check", "edit_collision", "--json")
    assert not outcome.json["complete"]
    assert "needs git 2.38" in " ".join(outcome.json["warnings"])
    assert [x["details"]["kind"] for x in outcome.data["conflicts"]] == ["same_file"]
