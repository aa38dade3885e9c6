"""The many ways in which people type one fact."""

import pytest

TASK = "plans/0001-shop/agents/005-cart.md"


def read(sandbox, text):
    sandbox.write(TASK, text)
    records, unreadable, _ = sandbox.records()
    assert not unreadable
    task = next(record for record in records if record.get("id") == "agent:0001#005")
    return task, sorted(
        record["target"].removeprefix("file:").removeprefix("agent:0001#")
        for record in records
        if record.get("source") == task["id"]
    )


def front(text):
    return f"---\n{text}\n---\n"


@pytest.mark.parametrize(
    "text",
    [
        "Files:\n- `src/a.py`\n- `src/b.py`\n\nThen read `src/c.py`.",
        "**Own:**\n\n1. src/a.py - the cart\n2. [b](src/b.py)\n",
        "- **Files**:\n  - `src/a.py`\n  - `src/b.py`\n- Read `src/c.py`",
        "## Files to modify\n\n* `src/a.py`\n* `src/b.py`\n\n## Notes\n- `src/c.py`",
        "## Files\n\n| File | Why |\n|---|---|\n| `src/a.py` | x |\n| src/b.py | like `src/c.py` |",
        "Own: `src/a.py`,\n`src/b.py`\nKeep `src/c.py` as it is.",
        "Own: `src/a.py`\n  and `src/b.py`",
        "Own: src/a.py, src/b.py.",
        "Own: `src/a.py` (not `src/c.py`), `src/b.py` (the `Cart` class; uses `src/d.py`)",
        "Own: `src/a.py` (and `src/b.py`), but do not touch `src/c.py`",
        "Own: `src/a.py` [leave `src/d.py`], ~~`src/c.py`~~, `src/b.py`, `src/e.py` (read-only)",
        "Files:\n- `src/a.py` - uses `src/c.py`\n- `src/b.py`: replaces the use of `src/d.py`",
        front("files:\n  - src/a.py (new file, small)\n  - src/b.py: round up"),
        front("files:\n  - `src/a.py` \u2014 new\n  - src/b.py:12"),
        front("files: >\n  src/a.py\n  src/b.py"),
        front("files: |\n  - src/a.py\n  - src/b.py # why"),
        front("files: src/a.py; src/b.py"),
        "<!-- one\ntwo -->\n\n<!-- three -->\n" + front("files: [src/a.py, src/b.py]"),
    ],
)
def test_files(sandbox, text):
    assert read(sandbox, text)[1] == ["src/a.py", "src/b.py"]


@pytest.mark.parametrize(
    "text",
    [
        "Dependencies: Agent 1, task 2",
        "**Blocked by:** 001-schema.md and 002-api.md",
        "Prerequisites: 1, 2",
        "depends_on: [001, 002]",
        "Depends on:\n- Agent 1 for the schema\n- 002: the API\n- ~~Agent 3~~",
        "## Dependencies\n\n- Agent 1\n- Agent 2\n",
        "Depend on: Agent 1 and\nAgent 2\n",
        "Depend on: Agents 1-2\nAgent 3 uses this later.",
        "| Field | Value |\n|---|---|\n| Depends on | 1, 2 |\n| Size | 3 |",
        front("blocked_by: |\n  001 (schema)\n  002"),
    ],
)
def test_dependencies(sandbox, text):
    assert read(sandbox, text)[1] == ["001", "002"]


@pytest.mark.parametrize(
    "text",
    [
        "## Status\n\n**WIP**\n",
        "## Status: WIP",
        "Status\n------\nWIP",
        "Status:\nWIP",
        "**Status**\n\nWIP",
        "> **Status** - WIP",
        "Owner: me | Status: WIP | Size: 3",
        "| Status | WIP |\n|---|---|\n| Size | 3 |",
        "| Owner | Status |\n|---|---|\n| me | WIP |",
        "Status: <del>PASS</del> WIP",
        "Status: GAP -> WIP",
        "~~Status: GAP~~\nStatus: WIP",
        "## Status\n- [ ] GAP\n- [x] WIP\n- [ ] PASS",
        front("status: ~~GAP~~ WIP"),
    ],
)
def test_status(sandbox, text):
    assert read(sandbox, text)[0]["status"] == "WIP"


@pytest.mark.parametrize(
    "title",
    [
        "Cart: totals",
        "Cart:",
        "@home",
        "`cart` totals",
        "[UI] Cart",
        "*New* cart",
        '"A" b',
        "% off",
        "- x",
    ],
)
def test_a_value_that_lacks_its_quotes(sandbox, title):
    text = (
        f"title: {title}\nfiles: [app/[id]/page.tsx,\n  *.md, 'a,b.py', src/*.{{c,h}}]\nstatus: WIP"
    )
    task, files = read(sandbox, front(text))
    assert (task["name"], task["status_line"]) == (title, 5)
    assert files == ["*.md", "a,b.py", "app/[id]/page.tsx", "src/*.{c,h}"]


def test_a_bare_name_is_a_file_if_the_workspace_has_it(sandbox):
    sandbox.write("LICENSE", "")
    sandbox.write("docs/a.md", "")
    assert read(sandbox, "Own: `LICENSE`, `docs`, `Cart`, `Makefile`")[1] == [
        "LICENSE",
        "Makefile",
        "docs",
    ]


def test_a_misplaced_task_is_named(sandbox):
    strays = ["agents/agent-1.md", "agents/ui/002-a.md", "tasks/003-b.md", "004-c.agent.md"]
    for name in [*strays, "agents/README.md", "notes.md"]:
        sandbox.write(f"plans/0001-shop/{name}", "Status: WIP")
    named = [notice.partition(":")[0] for notice in sandbox.records()[2]]
    assert named == sorted(f"plans/0001-shop/{name}" for name in strays)
