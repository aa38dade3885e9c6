"""The properties of plans, agents and features, and what becomes of bad input."""

import pytest

AGENT, FILE = "agent:0001#000", "plans/0001-first/agents/000-task.md"


@pytest.mark.parametrize(
    ("front", "body", "line"),
    [
        ("Status: wip", "Status: PASS", 2),
        ("status:", "Status: WIP", 4),
        ("", "# T\n**Status**: `WIP`\nStatus: GAP", 2),
        ("", "- **Status:** 🚧 Wip since Monday", 1),
    ],
)
def test_the_status_and_its_line(read_agent, front, body, line):
    agent = read_agent(front, body).entities[AGENT]
    assert (agent["status"], agent["status_line"]) == ("WIP", line)


def test_known_keys_are_slots_and_the_rest_metadata(read_agent):
    front = "title: T\nclaimedBy: c\nupdated: 3 Feb 2026\naliases: a\nworkType: bug\nv: {n: 010}"
    agent = read_agent(front).entities[AGENT]
    assert (agent["name"], agent["claimed_by"], agent["aliases"]) == ("T", "c", ["a"])
    assert agent["updated"] == "2026-02-03T00:00:00Z"
    assert agent["metadata"] == {"workType": "bug", "v": {"n": "010"}}


def test_the_text_is_bounded_prose(read_agent):
    body = "# T\n**Plan**: `plans/a/plan.md`\n```\ncode\n```\nUse **the** [cache](x.md).\n"
    text = read_agent(body=body + "word " * 500).entities[AGENT]["text"]
    assert text.startswith("Use the cache. word word")
    assert 490 < len(text) <= 500


def test_every_form_of_feature_heading(read):
    headings = ["### #0: A", "### #1 B", "## Feature #2: C", "## Feature 2b: D", "#### F3.1: E ##"]
    decoys = ["## Feature Set", "## Feature 9 ideas", "## F5: key", "```\n### #8: No\n```"]
    found = read({"0001-a/plan.md": "\n".join(headings + decoys)})
    names = {
        found.entities[key]["number"]: found.entities[key]["name"] for key in found.ids("Feature")
    }
    assert names == {"0": "A", "1": "B", "2": "C", "2b": "D", "3.1": "E"}


def test_a_feature_owns_its_section(read):
    text = "# P\n### #1: A\n### Story\nOne.\n### #2: B\nStatus: `wip`\nTwo.\n### Risks\nMany."
    found = read({"0001-a/plan.md": text}).entities
    first, second = found["feature:0001#1"], found["feature:0001#2"]
    assert (first["text"], second["text"]) == ("One.", "Two.")
    assert (second["status"], second["line"]) == ("WIP", 5)
    assert "status" not in found["plan:0001"]


def test_title_keys_ignore_case_and_markup_but_not_meaning(read):
    titles = ["**Fast** `C` parser.", "fast  c PARSER", "Fast C++ parser", "Fast C# parser"]
    found = read({"0001-a/plan.md": "".join(f"### #{n}: {t}\n" for n, t in enumerate(titles))})
    keys = [found.entities[f"feature:0001#{number}"]["title_key"] for number in range(4)]
    assert keys == ["fast c parser", "fast c parser", "fast c++ parser", "fast c# parser"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    text = "---\r\ntitle: Café\r\n---\r\nDepend on: Agents 1–2\r\n"
    found = read({"0001-a/agents/000.md": text.encode(encoding)})
    assert found.entities[AGENT]["name"] == "Café"
    assert len(found.targets("DEPENDS_ON")) == 2


@pytest.mark.parametrize(
    ("front", "body", "words"),
    [
        ("updated: 01/02/2026", "", ":2: `updated` is ignored"),
        ("persona: [a, b]", "", ":2: `persona` is ignored"),
        ("tags: [a: b]", "", ":2: an item of `tags`"),
        ("status: in progress", "", ":2: the status `IN PROGRESS`"),
        ("requires: [rg]", "", ":2: `requires` is ignored without a `facility`"),
        ("features: #1", "", ":2: YAML reads `#`"),
        ("", "# T\n```\nStatus: WIP", ":2: this is never closed"),
        ("", "Depend on: all previous agents", ":1: this line names no task or plan"),
        ("", "", ": is empty"),
    ],
)
def test_an_odd_harmless_value_is_a_notice(read_agent, front, body, words):
    found = read_agent(front, body)
    assert not found.unreadable
    assert [FILE + words in notice for notice in found.notices] == [True]
    assert AGENT in found.ids("Agent")


@pytest.mark.parametrize(
    ("front", "body", "words"),
    [
        ("title: T\nfiles: [a", "", ":3: invalid YAML"),
        ("depends_on: [a: b]", "", ":2: `depends_on` must list plain values"),
        ("files:\n- action: create", "", ":3: an item of `files`"),
        (f"files: ['{'{a,b}' * 20}']", "", ":2: `{a,b}"),
        (f"depends_on: {'x' * 3000}", "", ":2: a name is longer"),
        ("", "Depend on: Agents 0-999999999", ":1: names more than 20,000"),
        ("", "---\nstatus: W", ":1: the front matter has no closing"),
        ("", "---\nsta", ":1: the front matter has no closing"),
    ],
    ids=lambda value: value[:20],
)
def test_what_would_mislead_a_check_makes_the_file_unreadable(read_agent, front, body, words):
    found = read_agent(front, body)
    assert [FILE + words in fault for fault in found.unreadable] == [True]
    assert "agent:0001#010" in found.ids("Agent")
