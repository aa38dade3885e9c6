import pytest
from hypothesis import given
from hypothesis import strategies as st

from codex.analysis.teamwork.fitting import Section, fitted, lines_within
from codex.support.tokens import estimate_tokens
from tests.helpers.plans import write_agent


def test_a_long_text_hides_nothing_else(sandbox):
    sandbox.write("auth.py", "import store\n")
    sandbox.write("store.py", "")
    sandbox.write("tests/test_login.py", "import auth\n")
    sandbox.write("docs/login.md", "[code](../auth.py)\n")
    sandbox.write("facilities/lab.yaml", "discovery_roots: [/site/codes]\n")
    write_agent(sandbox, 1, 0, status="PASS", files=["keys.py"])
    write_agent(sandbox, 1, 2, status="WIP", files=["store.py"], claimedBy="other")
    file = write_agent(
        sandbox, 1, 1, status="GAP", files=["auth.py"], depends_on=[0], facility="lab"
    )
    file.write_text(file.read_text() + "Rotate the keys.\n" + "Then do some more.\n" * 3000)
    text = sandbox.cli("brief", "1#1").out
    wanted = [
        "Rotate the keys.",
        "auth.py; tests: tests/test_login.py; documents: docs/login.md",
        "agent:0001#000 Task 0 (done): keys.py",
        "agent:0001#002 Task 2 (other) has files that import or are imported by its: store.py",
        "/site/codes",
    ]
    assert [text.index(each) for each in wanted] == sorted(map(text.index, wanted))
    assert 1300 < estimate_tokens(text.strip()) <= 1500
    short = sandbox.cli("brief", "1#1", "--budget", 100, "--json").data["text"]
    assert (estimate_tokens(short) <= 100, "Rotate the keys." in short) == (True, True)


@pytest.mark.parametrize("others", [0, 25])
def test_a_test_is_found_by_its_name_among_few_files_or_many(sandbox, others):
    files = ["src/_key_ring.ts", *(f"src/part{number}.ts" for number in range(others))]
    for path in (*files, "src/key.ring.test.ts", "src/key.test.ts", "src/key_ring.old.ts"):
        sandbox.write(path, "")
    write_agent(sandbox, 1, 0, status="GAP", files=files)
    assert "- src/_key_ring.ts; tests: src/key.ring.test.ts\n" in sandbox.cli("brief", "1#0").out


def test_distant_work_beyond_a_hundred_is_counted_and_near_work_comes_first(sandbox):
    for number in range(1, 111):
        write_agent(sandbox, 1, number, status="WIP", files=[f"part{number}.py"])
    write_agent(sandbox, 1, 0, status="GAP", files=["part110.py"])
    text = sandbox.cli("brief", "1#0", "--budget", 100_000).out
    others = text.partition("## Others at work\n")[2].splitlines()
    assert others[0].startswith("- agent:0001#110")
    assert others[100:] == ["- 10 more, which `codex next` and `codex branches` list"]


LINES = st.lists(st.text("ab -`é字", max_size=300) | st.just("```"), max_size=20)


@given(st.lists(LINES, max_size=4), st.integers(20, 600), st.text("a 1", max_size=200))
def test_the_budget_is_never_exceeded(texts, budget, title):
    sections = [
        Section("Part", 1, lambda room, lines=lines: lines_within(lines, room, "elsewhere"))
        for lines in texts
    ]
    assert estimate_tokens(fitted([f"# {title}"], sections, budget)) <= budget
