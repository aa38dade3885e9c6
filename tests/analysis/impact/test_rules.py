import pytest

from codex.analysis.impact import impact
from codex.errors import NotFoundError
from tests.helpers.plans import agent_path, write_agent, write_feed, write_plan


def depths(sandbox, *targets, **options):
    answer = impact(sandbox.session, targets, **options)
    return {each.id.removeprefix("file:"): each.depth for each in answer.data.affected}


class TestFromCode:
    def test_dependence_flows_one_way_through_both_kinds_of_link(self, sandbox):
        write_feed(
            sandbox, [("b", "depends_on", "a"), ("c", "references", "b"), ("a", "depends_on", "z")]
        )
        assert depths(sandbox, "a") == {"b": 1, "c": 2}

    def test_a_target_in_a_cycle_is_not_listed(self, sandbox):
        write_feed(sandbox, [("b", "depends_on", "a"), ("a", "depends_on", "b")])
        assert depths(sandbox, "a") == {"b": 1}

    def test_documents_are_followed_upward_and_never_back_into_code(self, sandbox):
        links = [
            ("b", "depends_on", "a"),
            ("design", "implements", "b"),
            ("design", "implements", "sibling"),
            ("needs", "documents", "design"),
            ("needs", "documents", "other"),
            ("a", "implements", "outline"),
        ]
        layers = {"design": "architecture", "outline": "architecture", "needs": "requirements"}
        write_feed(sandbox, links, layers)
        assert depths(sandbox, "a") == {"b": 1, "outline": 1, "design": 2, "needs": 3}

    def test_a_mention_is_reported_and_not_followed(self, sandbox):
        links = [("note", "references", "a"), ("b", "references", "note")]
        write_feed(
            sandbox,
            [*links, ("top", "documents", "note")],
            {"note": "requirements", "top": "vision"},
        )
        assert depths(sandbox, "a") == {"note": 1}

    def test_agents_lead_to_those_who_wait_and_not_to_their_other_files(self, sandbox):
        write_agent(sandbox, 1, 0, files=["a.ts", "other.ts"], blocks=[2])
        write_agent(sandbox, 1, 1, depends_on=[0], files=["later.ts"])
        write_agent(sandbox, 1, 2)
        write_agent(sandbox, 1, 3)
        expected = {"agent:0001#000": 1, "agent:0001#001": 2, "agent:0001#002": 2}
        assert depths(sandbox, "a.ts") == expected

    def test_whoever_waits_for_the_whole_plan_waits_for_each_agent(self, sandbox):
        write_agent(sandbox, 1, 0, files=["a.ts"])
        write_agent(sandbox, 1, 1)
        write_plan(sandbox, 2, depends_on=["0001"])
        write_agent(sandbox, 2, 0)
        assert depths(sandbox, "a.ts") == {
            "agent:0001#000": 1,
            "plan:0001": 2,
            "plan:0002": 3,
            "agent:0002#000": 4,
        }

    def test_globs_and_folders_cover_files_that_nobody_has_named(self, sandbox):
        write_agent(sandbox, 1, 0, files=["src/**/*.ts"])
        write_agent(sandbox, 1, 1, files=["src/deep/"])
        write_agent(sandbox, 1, 2, files=["src/deeper/", "src/*.py"])
        write_agent(sandbox, 1, 3, files=["."])
        assert depths(sandbox, "src/deep/a.ts") == {f"agent:0001#00{n}": 1 for n in (0, 1, 3)}


class TestFromElsewhere:
    def test_a_document_reaches_what_it_documents_and_what_implements_it(self, sandbox):
        links = [
            ("needs", "documents", "design"),
            ("a", "implements", "design"),
            ("b", "depends_on", "a"),
        ]
        write_feed(sandbox, links, {"needs": "requirements", "design": "architecture"})
        assert depths(sandbox, "needs") == {"design": 1, "a": 2, "b": 3}

    def test_an_agent_reaches_its_files_and_those_who_wait(self, sandbox):
        write_agent(sandbox, 1, 0)
        write_agent(sandbox, 1, 1, depends_on=[0], files=["a", "lib/*"])
        write_agent(sandbox, 1, 2, depends_on=[1], files=["theirs"])
        write_feed(sandbox, [("b", "depends_on", "a"), ("c", "depends_on", "lib/x")])
        expected = {"agent:0001#002": 1, "a": 1, "b": 2, "lib/*": 1, "lib/x": 2, "c": 3}
        assert depths(sandbox, "agent:0001#001") == expected
        assert depths(sandbox, "1#1") == expected
        assert depths(sandbox, agent_path(1, 1)) == expected

    def test_a_tree_reaches_whoever_uses_it(self, sandbox):
        write_agent(sandbox, 1, 0, facility="lab", trees=["Magnetics"])
        write_agent(sandbox, 1, 1, depends_on=[0])
        assert depths(sandbox, "tree:lab#MAGNETICS") == {"agent:0001#000": 1, "agent:0001#001": 2}

    def test_a_folder_stands_for_its_files(self, sandbox):
        write_feed(sandbox, [("app", "depends_on", "lib/a"), ("lib/a", "depends_on", "lib/b")])
        assert depths(sandbox, "lib/") == {"app": 1}


class TestExplanations:
    def test_confidence_is_that_of_the_weakest_link_on_the_best_shortest_path(self, sandbox):
        links = [("b", "depends_on", "a", 0.6), ("c", "depends_on", "a", 0.8)]
        write_feed(sandbox, [*links, ("d", "depends_on", "b"), ("d", "depends_on", "c", 0.9)])
        last = sandbox.cli("impact", "a", "--json").data["affected"][-1]
        assert (last["id"], last["confidence"]) == ("file:d", 0.8)
        assert last["via"] == ["file:a", "file:c", "file:d"]

    def test_weak_links_are_followed_only_when_asked(self, sandbox):
        write_feed(sandbox, [("b", "depends_on", "a", 0.4)])
        assert depths(sandbox, "a") == {}
        assert depths(sandbox, "a", min_confidence=0.3) == {"b": 1}

    def test_a_limit_on_depth_says_when_it_hid_something(self, sandbox):
        write_feed(sandbox, [("b", "depends_on", "a"), ("c", "depends_on", "b")])
        assert impact(sandbox.session, "a", depth=1).warnings == ("there is more beyond depth 1",)
        assert impact(sandbox.session, "a", depth=2).warnings == ()

    def test_an_unknown_target_is_an_error_with_suggestions(self, sandbox):
        write_feed(sandbox, [("b", "depends_on", "src/config.ts")])
        with pytest.raises(NotFoundError, match=r"Did you mean file:src/config\.ts"):
            depths(sandbox, "config.ts")

    def test_a_long_answer_is_grouped_and_folded(self, sandbox):
        write_feed(sandbox, [(f"user{n}", "depends_on", "a") for n in range(500)])
        write_agent(sandbox, 1, 0, files=["user499"], status="WIP")
        text = sandbox.cli("impact", "a").out
        assert text.index("Agents (1)") < text.index("Code (500)") < text.index("and 475 more")
        assert len(text.splitlines()) < 40


class TestDiff:
    @pytest.fixture
    def repository(self, sandbox):
        for name, text in {"a": "", "b": "import a\n", "c": "import b\n", "d": ""}.items():
            sandbox.write(f"{name}.py", f"# {name}\n{text}")
        write_agent(sandbox, 1, 0, files=["new.py"])
        sandbox.commit()
        return sandbox

    def test_uncommitted_edits_and_new_files_count(self, repository):
        assert depths(repository, diff="HEAD") == {}
        repository.write("b.py", "import a\nx = 1\n")
        repository.write("new.py", "")
        assert depths(repository, diff="HEAD") == {"c.py": 1, "agent:0001#000": 1}

    @pytest.mark.parametrize("change", [("rm", "a.py"), ("mv", "a.py", "moved.py")])
    def test_a_file_that_is_gone_reaches_those_who_imported_it(self, repository, change):
        repository.git(*change)
        repository.commit()
        assert depths(repository, diff="HEAD~1") == {"b.py": 1, "c.py": 2}

    @pytest.mark.parametrize("revision", ["nowhere", "--output=x"])
    def test_a_bad_revision_is_a_usage_error(self, repository, revision):
        outcome = repository.cli("impact", f"--diff={revision}")
        assert outcome.code == 2
        assert revision in outcome.err
