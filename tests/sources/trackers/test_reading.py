"""What each tracker's files give, without a database."""

import json
import os

import pytest

from codex.sources.trackers.mentions import changed_paths
from codex.sources.trackers.tasks import finish, is_task_file, own_text


def read(sandbox):
    records, unreadable, notices = sandbox.records()
    assert not unreadable
    tasks = {r["key"]: r for r in records if r["type"] == "Agent" and not r.get("placeholder")}
    links = {
        (r["source"].split(":", 2)[-1], r["relation"], r["target"].split(":", 2)[-1])
        for r in records
        if r["type"] == "Relationship"
    }
    return tasks, links, "\n".join(notices)


def states(tasks):
    return {key: task["state"] for key, task in tasks.items()}


def stated(links):
    return {(source, target) for source, relation, target in links if relation == "DEPENDS_ON"}


def test_backlog_goes_by_the_projects_own_words(sandbox):
    sandbox.write(
        "backlog.config.yml",
        "backlog_directory: work\nstatuses:\n  - New\n  - Shipped\ntask_prefix: SHOP\n",
    )
    for name, fields in {
        "tasks/shop-01 - A": "id: SHOP-01\nstatus: shipped\nassignee: @builder",
        "tasks/shop-2 - B": "id: SHOP-2\nstatus: New\ndependencies: [shop-001, task-1]",
        "tasks/shop-3 - C": "id: SHOP-3\nstatus: Done"
        "\nparent_task_id: shop-2\nmodified_files: [a.py]",
        "completed/shop-2 - Old": "id: shop-2\nstatus: New",
        "tasks/old/shop-8 - Nested": "id: shop-8",
        "archive/tasks/shop-9 - Gone": "id: shop-9",
        "tasks/shop-7 - Broken": "id: [shop-7",
    }.items():
        sandbox.write(f"work/{name}.md", f"---\n{fields}\n---\nBody\n")
    tasks, links, notices = read(sandbox)
    assert states(tasks) == {
        "shop-1": "done",
        "shop-2": "todo",
        "shop-2@2": "done",
        "shop-3": "todo",
    }
    assert tasks["shop-1"]["assignee"] == "@builder"
    assert "withheld" in tasks["shop-3"]
    assert stated(links) == {("shop-2", "shop-1"), ("shop-2", "task-1")}
    assert {("shop-2", "CONTAINS", "shop-3"), ("shop-3", "MODIFIES", "a.py")} <= links
    for words in ("write `shop-1`", "sub-folders", "`Done` is not known", "Broken.md:2"):
        assert words in notices
    command = finish(sandbox.settings, "backlog", "shop-2", tasks["shop-2"]["path"]).command
    assert command == "backlog task edit shop-2 -s Shipped"


def test_one_bad_line_of_beads_hides_no_other(sandbox):
    lines = [
        '{"id": "X_a", "title": "A\\u0000\\ud800", "status": "hooked",'
        ' "priority": "?", "labels": 3}',
        '{"id": "cut", "tit',
        '{"id": "gone", "status": "tombstone"}',
        '{"_type": "memory", "id": "m"}',
        '{"id": "b; rm", "description": "Do it",'
        ' "created_at": "2026-01-02T03:04:05.123456789+09:00",'
        ' "dependencies": [7, {"depends_on_id": "X_a", "type": "blocks"},'
        ' {"depends_on_id": "gone", "type": "blocks"},'
        ' {"depends_on_id": "X_a", "type": "parent_child"}]}',
    ]
    sandbox.write(".beads/issues.jsonl", "\r\n".join(lines).encode("utf-8-sig"))
    tasks, links, notices = read(sandbox)
    assert states(tasks) == {"X_a": "active", "b; rm": "todo"}
    assert (tasks["b; rm"]["line"], tasks["b; rm"]["created"][:13]) == (5, "2026-01-01T18")
    assert links == {("b; rm", "DEPENDS_ON", "X_a")}
    assert "issues.jsonl:2: this line is skipped" in notices
    assert "`parent_child` no effect" in notices
    task = (sandbox.settings, "beads", "b; rm", ".beads/issues.jsonl")
    assert finish(*task) == (None, "bd close 'b; rm'")
    assert own_text(*task) == "Do it"


def test_a_beads_export_that_is_absent_or_old_is_named(sandbox):
    sandbox.write(".beads/embeddeddolt/shop/.dolt/noms/manifest", "store")
    assert "export is absent" in read(sandbox)[2]
    export = sandbox.write(".beads/issues.jsonl", {"id": "a"})
    assert read(sandbox)[2] == ""
    os.utime(export, (1, 1))
    assert "older than its store" in read(sandbox)[2]


def test_a_subtask_of_task_master_names_its_siblings(sandbox):
    parts = [{"id": 1}, {"id": "2", "dependencies": [1, "2.1"]}, {"id": 2, "title": "{"}, {}]
    items = [
        {"id": 1, "subtasks": parts},
        "?",
        {"id": "2", "status": "cancelled", "dependencies": [1]},
    ]
    text = json.dumps({"ui": {"tasks": items}}, indent=1)
    sandbox.write(".taskmaster/tasks/tasks.json", text)
    tasks, links, notices = read(sandbox)
    assert set(tasks) == {"ui/1", "ui/1.1", "ui/1.2", "ui/1.2@2", "ui/2"}
    assert stated(links) == {("ui/1.2", "ui/1.1"), ("ui/1.2", "ui/2.1"), ("ui/2", "ui/1")}
    assert "cancelled" in text.split("\n")[tasks["ui/2"]["line"] + 1]
    assert notices.count("is skipped") == 2
    assert finish(sandbox.settings, "taskmaster", "ui/1.2", tasks["ui/2"]["path"]).command == (
        "TASKMASTER_TAG=ui task-master set-status --id=1.2 --status=done"
    )


def test_each_checkbox_format_counts_its_own_boxes(sandbox):
    text = """\
        - [x] 1. Parent
        - [-] **1.1** Child
          - [ ] a step
        - [ ]\\* 1.2 Extra
          - _Requirements: 3.1_
          - _Depends: 1.1_
        - [~] 1.2 Again
        ```
        - [ ] 9.9 Example
        ```
        """
    for folder in (".kiro/specs/k", "openspec/changes/o", "openspec/changes/archive/2026-01-01-z"):
        sandbox.write(f"{folder}/tasks.md", text)
    sandbox.write(
        "specs/001-s/tasks.md",
        """\
        - [X] T001 One
        - [ ] T001a [P] Two
        - [ ] T002 [US1] Three
        - [ ] T003 Four (depends on **T001**\u2013T002)
        - [P] tasks = different files
        - [ ] All tests pass
        """,
    )
    tasks, links, notices = read(sandbox)
    assert {key: state for key, state in states(tasks).items() if key[0] != "2"} == {
        "k/1": "done",
        "k/1.1": "active",
        "k/1.2": "todo",
        "k/1.2@2": "todo",
        "o/1": "done",
        "o/1.1": "active",
        "o/#3": "todo",
        "o/1.2": "todo",
        "o/1.2@2": "todo",
        "o/9.9": "todo",
        "001-s/T001": "done",
        "001-s/T001a": "todo",
        "001-s/T002": "todo",
        "001-s/T003": "todo",
    }
    assert {state for key, state in states(tasks).items() if key[0] == "2"} == {"done"}
    assert stated(links) == {
        ("k/1.2", "k/1.1"),
        *(("001-s/T003", f"001-s/{each}") for each in ("T001", "T001a", "T002")),
    }
    assert tasks["k/1.2"]["optional"]
    assert "its parent is ticked" in notices
    assert "- [ ] a step" in own_text(sandbox.settings, "kiro", "k/1.1", ".kiro/specs/k/tasks.md")
    assert is_task_file(sandbox.settings, "specs/002-new/tasks.md")
    assert not is_task_file(sandbox.settings, "specs/001-s/checklists/tasks.md")


def test_implied_order_is_linear_in_size(sandbox):
    phases = (
        f"## Phase {phase}\n" + "".join(f"- [ ] T{phase}{n:02} [P] Work\n" for n in range(50))
        for phase in (1, 2, 3)
    )
    sandbox.write("specs/001-s/tasks.md", "".join(phases))
    links = read(sandbox)[1]
    assert sum(relation == "FOLLOWS" for _, relation, _ in links) == 200
    assert not stated(links)


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("Create the model in src/user.py.", ["src/user.py"]),
        ("Edit `app/[id]/page.tsx:12` and (lib/a.ts)", ["app/[id]/page.tsx", "lib/a.ts"]),
        ("Add src/b.py, following the pattern in src/a.py and src/c.py", ["src/b.py"]),
        ("Remove the flag from src/cli.py; see docs/cli.md", ["src/cli.py"]),
        ("Review `src/a.py`. Do not touch src/b.py", []),
        ("and/or https://example.org/a/b.html, /etc/app.conf, ../x/y.py, v1.2/1.3", []),
    ],
)
def test_paths_in_text_are_those_that_change(text, paths):
    assert [path for path, _ in changed_paths(text)] == paths


def test_a_path_in_text_is_completed_from_the_workspace(sandbox):
    sandbox.write("src/shop/models/user.py", "")
    sandbox.write("package.json", "{}")
    sandbox.write("specs/001-s/tasks.md", "- [ ] T1 Edit models/user.py, package.json and plan.md")
    assert {target for _, relation, target in read(sandbox)[1] if relation == "MODIFIES"} == {
        "src/shop/models/user.py",
        "package.json",
    }


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("tracker", "before", "after"),
    [
        (
            "kiro",
            "- [ ] 1. Café [ ]\r\n- [-] 2. Thé [ ]\n",
            "- [ ] 1. Café [ ]\r\n- [x] 2. Thé [ ]\n",
        ),
        ("plans", "---\r\nstatus: 'wip' # é\r\n---\nWIP", "---\r\nstatus: 'PASS' # é\r\n---\nWIP"),
        ("plans", "---\r\ntitle: é\r\n---\r\n", "---\r\ntitle: é\r\nstatus: PASS\r\n---\r\n"),
        ("plans", "---\nstatus:\n---\n", "---\nstatus: PASS\n---\n"),
        ("plans", "**Status:** ~~GAP~~ GAP (é)\r", "**Status:** ~~GAP~~ PASS (é)\r"),
        ("plans", "## Status\n\nIn progress\n", "## Status\n\nPASS\n"),
        ("plans", "# Cart\n\nText", "# Cart\nStatus: PASS\n\nText"),
    ],
)
def test_finishing_changes_no_other_byte(sandbox, codec, tracker, before, after):
    path = ".kiro/specs/k/tasks.md" if tracker == "kiro" else "plans/0001-a/agents/000-b.md"
    mark = "\ufeff" if "16" in codec else ""
    file = sandbox.write(path, (mark + before).encode(codec))
    for _ in range(2):
        assert finish(sandbox.settings, tracker, "k/2", path) == (path, None)
        assert file.read_bytes() == (mark + after).encode(codec)
