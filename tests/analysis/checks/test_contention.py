import pytest

from tests.analysis.checks.helpers import archive, conflicts, entities
from tests.helpers.plans import agent_path, write_agent

FIRST, SECOND, THIRD = (f"agent:0001#{number:03}" for number in range(3))


@pytest.mark.parametrize(
    ("mine", "yours", "contested"),
    [
        ("./src//a.ts", "src\\a.ts", "src/a.ts"),
        ("src/**/*.ts", "src/lib/a.ts", "src/lib/a.ts"),
        ("src/", "src/lib/a.ts", "src/lib/a.ts"),
        ("src", "src/*.ts", "src/*.ts"),
        ("src/*.ts", "src/*.ts", "src/*.ts"),
        ("src/{a,b}.ts", "src/b.ts", "src/b.ts"),
        ({"path": "src", "repo": "web"}, {"path": "src/a.ts", "repo": "web"}, "web:src/a.ts"),
        ("src/*.ts", "src/lib/a.ts", None),
        ("src/a", "src/ab.ts", None),
        ("**/*.ts", {"path": "a.ts", "repo": "web"}, None),
        ({"path": "a.ts", "repo": "api"}, {"path": "a.ts", "repo": "web"}, None),
    ],
)
def test_claims_contend_where_they_cover_one_path(sandbox, mine, yours, contested):
    write_agent(sandbox, 1, 0, status="WIP", files=[mine])
    write_agent(sandbox, 1, 1, status="WIP", files=[yours])
    expected = [[FIRST, SECOND, f"file:{contested}"]] if contested else []
    assert entities(sandbox, "file_contention") == expected


def test_one_finding_names_every_agent_in_progress_and_its_line(sandbox):
    for number, status in enumerate(["WIP", "wip", "WIP", "GAP", "PASS"]):
        write_agent(sandbox, 1, number, status=status, files=["a.ts"])
    [found] = conflicts(sandbox, "file_contention")
    assert (found.severity, found.file, found.line) == ("error", agent_path(1, 0), 4)
    assert found.entities == (FIRST, SECOND, THIRD, "file:a.ts")
    assert found.evidence == tuple(f"{agent_path(1, number)}:4" for number in range(3))


def test_an_agent_does_not_contend_with_itself(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", files=["src/", "src/*.ts", "src/a.ts"])
    assert not conflicts(sandbox, "file_contention")


def test_unlike_globs_contend_once_over_the_files_that_both_cover(sandbox):
    for name in ("src/auth/a.py", "src/auth/b.py", "src/c.py"):
        sandbox.write(name, "")
    write_agent(sandbox, 1, 0, status="WIP", files=["src/**/*.py"])
    write_agent(sandbox, 1, 1, status="WIP", files=["src/auth/"])
    assert entities(sandbox, "file_contention") == [[FIRST, SECOND, "file:src/auth/a.py"]]


def test_archived_agents_contend_only_when_asked_for(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", files=["a.ts"])
    write_agent(sandbox, 2, 0, status="WIP", files=["a.ts"])
    archive(sandbox, 2)
    assert not conflicts(sandbox, "file_contention")
    assert entities(sandbox, "file_contention", archived=True) == [
        [FIRST, "agent:0002#000", "file:a.ts"]
    ]


def test_a_conflict_goes_when_it_is_fixed_or_its_file_is_deleted(sandbox):
    files = [write_agent(sandbox, 1, number, status="WIP", files=["a.ts"]) for number in range(3)]
    write_agent(sandbox, 1, 2, status="PASS", files=["a.ts"])
    assert entities(sandbox, "file_contention") == [[FIRST, SECOND, "file:a.ts"]]
    files[1].unlink()
    assert not conflicts(sandbox, "file_contention")


class TestIndirectly:
    @pytest.fixture(autouse=True)
    def imports(self, sandbox):
        sandbox.write("web/app.py", "\nimport store\n")
        sandbox.write("store.py", "import disk\n")
        sandbox.write("disk.py", "")
        sandbox.write("notes.md", "[store](store.py) [more](more.md)")
        sandbox.write("more.md", "")

    @pytest.mark.parametrize("claim", ["web/app.py", "web/", "web/*.py"])
    def test_changing_what_the_other_imports_is_a_warning(self, sandbox, claim):
        write_agent(sandbox, 1, 0, status="WIP", files=[claim])
        write_agent(sandbox, 1, 1, status="WIP", files=["store.py"])
        [found] = conflicts(sandbox, "indirect_contention")
        assert found.entities == (SECOND, FIRST, "file:store.py", "file:web/app.py")
        assert found.severity == "warning"
        assert found.evidence == (f"{agent_path(1, 0)}:3", "web/app.py:2")

    def test_far_imports_mentions_and_idle_agents_are_none(self, sandbox):
        write_agent(sandbox, 1, 0, status="WIP", files=["web/app.py", "notes.md"])
        write_agent(sandbox, 1, 1, status="WIP", files=["disk.py", "more.md"])
        write_agent(sandbox, 1, 2, status="GAP", files=["store.py"])
        assert not conflicts(sandbox, "indirect_contention")
