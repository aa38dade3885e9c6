"""`branches`, `edit_collision` and `out_of_scope`."""

from tests.helpers.branches import findings, numbered
from tests.helpers.plans import agent_path, write_agent


def summary(found):
    return {(*x["entities"], x["details"].get("kind"), x["severity"], x["line"]) for x in found}


def test_collisions_have_their_kind_file_and_line_in_every_checkout(main, worktree):
    main.write("CHANGELOG.md", numbered())
    main.write("uv.lock", numbered())
    main.commit()
    one, two, late = map(worktree, ("one", "two", "late"))
    one.write("src/a.txt", numbered(name="a", changed={2: "one", 12: "one"}))
    two.write("src/a.txt", numbered(name="a", changed={12: "two"}))
    for line, each in ((3, one), (25, two)):
        each.write("src/b.txt", numbered(name="b", changed={line: "changed"}))
        each.write("uv.lock", numbered(changed={line: "changed"}))
        each.write("CHANGELOG.md", numbered(changed={1: f"entry {line}"}))
    late.write("src/c.txt", numbered(name="c", changed={5: "late"}))
    main.write("src/c.txt", numbered(name="c", changed={5: "main"}))
    main.commit()

    found = findings(main, "edit_collision")
    assert summary(found) == {
        ("branch:one", "branch:two", "file:src/a.txt", "conflict", "warning", 12),
        ("branch:one", "branch:two", "file:CHANGELOG.md", "conflict", "warning", 1),
        ("branch:one", "branch:two", "file:src/b.txt", "same_file", "info", 3),
        ("branch:late", "branch:main", "file:src/c.txt", "conflict", "warning", 5),
    }
    assert {
        "one (lines 2, 12) and two (line 12) conflict in src/a.txt",
        "late no longer merges into main: git would stop at src/c.txt (line 5)",
    } < {x["message"] for x in found}
    assert findings(two, "edit_collision") == found
    assert main.cli("check").code == 0

    main.git("worktree", "remove", "--force", str(two.root))
    assert len(findings(main, "edit_collision")) == 1


def test_stacked_branches_collide_only_in_what_each_did_after_they_parted(main, worktree):
    lower = worktree("z-lower")
    for name in "ab":
        lower.write(f"src/{name}.txt", numbered(changed={1: "lower"}))
    lower.commit()
    upper = worktree("upper", "z-lower")
    upper.write("src/a.txt", numbered(changed={1: "upper"}))
    upper.commit()
    assert findings(main, "edit_collision") == []
    assert main.cli("branches", "--json").data["merge_order"] == ["branch:z-lower", "branch:upper"]
    lower.write("src/a.txt", numbered(changed={1: "lower again"}))
    assert summary(findings(main, "edit_collision")) == {
        ("branch:upper", "branch:z-lower", "file:src/a.txt", "conflict", "warning", 1)
    }


def test_remote_branches_count_when_they_are_named(main, worktree):
    for name in ("one", "two"):
        each = worktree(name)
        each.write("src/a.txt", name)
        each.commit()
        main.git("update-ref", f"refs/remotes/origin/{name}", name)
    main.git("worktree", "remove", str(each.root))
    assert findings(main, "edit_collision") == []
    [found] = findings(main, "edit_collision", "--branch", "origin/*")
    assert found["entities"] == ["branch:one", "branch:origin/two", "file:src/a.txt"]
    listed = main.cli("branches", "--branch", "origin/*", "--branch", "none/*", "--json")
    assert [(x["id"], bool(x["worktree"])) for x in listed.data["branches"]] == [
        *(("branch:main", True), ("branch:one", True), ("branch:origin/two", False))
    ]
    assert "no branch matches `none/*`" in " ".join(listed.json["warnings"])


def test_a_branchs_tasks_set_its_scope_and_its_place_in_the_merge_order(main, worktree):
    write_agent(main, 1, 1, files=["src/a.txt"], depends_on=["002"])
    write_agent(main, 1, 2, files=["docs/"], depends_on=["003"])
    write_agent(main, 1, 3, files=["src/b*.txt"])
    write_agent(main, 1, 4, status="WIP")
    write_agent(main, 1, 5)
    main.commit()
    first, second, third, free = map(worktree, ("first", "second", "third", "free"))
    write_agent(first, 1, 1, files=["src/a.txt", "added.txt"], depends_on=["002"], status="WIP")
    for path in ("src/a.txt", "added.txt", "src/b.txt", "docs/new.md", "stray.txt", "CHANGELOG.md"):
        first.write(path, "first\n")
    write_agent(second, 1, 3, files=["src/b*.txt"], status="PASS")
    second.write("src/b2.txt", "second\n")
    second.commit()
    write_agent(third, 1, 6, files=["new/*.txt"], status="WIP")
    third.write("new/third.txt", "third\n")
    write_agent(free, 1, 5, status="WIP")
    free.write("anything.txt", "free\n")

    listed = main.cli("branches", "--json").data
    assert listed["base"] == "main"
    assert {x["id"][7:]: x["tasks"] for x in listed["branches"]} == {
        "first": ["agent:0001#001"],
        "second": ["agent:0001#003"],
        "main": [],
        "third": ["agent:0001#006"],
        "free": ["agent:0001#005"],
    }
    assert listed["branches"][-1]["files"] == ["new/third.txt", agent_path(1, 6)]
    order = listed["merge_order"]
    assert len(order) == 4
    assert order.index("branch:second") < order.index("branch:first")
    assert "Merge into main" in main.cli("branches").out
    assert summary(findings(main, "out_of_scope")) == {
        ("branch:first", "agent:0001#001", f"file:{path}", None, severity, 1)
        for path, severity in (
            *(("src/b.txt", "warning"), ("docs/new.md", "warning"), ("stray.txt", "info")),
        )
    }
    assert not findings(main, "dangling_reference", "duplicate_id")

    # The third task is done, but only where its work is.
    def ready(sandbox):
        return [task["id"] for task in sandbox.cli("next", "--json").data["ready"]]

    running = [task["id"][-1] for task in main.cli("next", "--json").data["running"]]
    assert (running, ready(main)) == (["1", "3", "4", "5", "6"], [])
    (first.root / "docs/new.md").unlink()
    assert ready(second) == ["agent:0001#002"]
    main.git("merge", "--squash", "second")
    main.commit()
    assert ready(main) == ["agent:0001#002"]
