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


LINES = st.lists(st.text("ab -`é字", max_size=300) | st.just("```"), max_size=20)


@given(st.lists(LINES, max_size=4), st.integers(20, 600), st.text("a 1", max_size=200))
def test_the_budget_is_never_exceeded(texts, budget, title):
    sections = [
        Section("Part", 1, lambda room, lines=lines: lines_within(lines, room, "elsewhere"))
        for lines in texts
    ]
    assert estimate_tokens(fitted([f"# {title}"], sections, budget)) <= budget
