import pytest

from codex.analysis.checks import check
from codex.analysis.impact import impact
from codex.support.git import git
from tests.analysis.checks.helpers import conflicts
from tests.helpers.plans import write_agent
from tests.helpers.workspace import Sandbox


def test_a_named_folder_that_is_missing_or_empty_is_no_all_clear(sandbox):
    write_agent(sandbox, 1, 0, status="GAP")
    (sandbox.root / "hollow").mkdir()
    for settings, said, code in [
        ('[paths]\nplans = "Plans"', "did you mean `plans`?", 2),
        ('[paths]\nplans = "roadmap"', "`roadmap`, and there is no such folder", 2),
        ('[paths]\nplans = ""', "`plans` under [paths] is empty", 2),
        ('[paths]\nplans = "hollow"', "holds no files", 2),
        ('[paths]\nfacilities = "sites"', "`sites`", 2),
        ('[paths]\ndata = "Hollow"', "did you mean `hollow`?", 2),
        ('[paths]\ndata = "records"', "`records`", 0),
        ('[inference]\npython_roots = ["lib"]', "`lib`", 0),
    ]:
        sandbox.write("codex.toml", settings)
        outcome = sandbox.cli("check")
        assert (outcome.code, said in outcome.err) == (code, True), outcome
    sandbox.write("codex.toml", '[paths]\nplans = "plans"\nfacilities = "facilities"')
    assert not check(sandbox.session).warnings
    sandbox.write("codex.toml", "")
    (sandbox.root / "plans").rename(sandbox.root / "Plans")
    assert "Plans: its plans are not read" in check(sandbox.session).warnings[0]


def test_a_sparse_checkout_is_incomplete_and_breaks_no_link(sandbox):
    sandbox.write("core/a.py", "")
    sandbox.write("app/b.py", "import core.a")
    sandbox.write("app/guide.md", "# Use")
    sandbox.write("README.md", "[a](app/guide.md#use) [b](app/) [c](app/lost.md)")
    sandbox.commit()
    assert impact(sandbox.session, "core/a.py").complete
    sandbox.git("sparse-checkout", "set", "core")
    answer = impact(sandbox.session, "core/a.py")
    assert not answer.complete
    assert "sparse checkout leaves out 2 " in answer.warnings[0]
    [broken] = check(sandbox.session, "broken_link").data.conflicts
    assert "app/lost.md" in broken.message
    sandbox.write("codex.toml", '[inference]\nexclude = ["app/"]')
    assert impact(sandbox.session, "core/a.py").complete


@pytest.mark.parametrize("variable", ["GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_WORK_TREE"])
def test_the_hook_of_another_repository_hides_no_history(
    sandbox, tmp_path_factory, monkeypatch, variable
):
    outer = Sandbox(tmp_path_factory.mktemp("outer"), None)
    outer.commit()
    write_agent(sandbox, 1, 0, status="WIP")
    sandbox.commit("2026-01-01T00:00:00Z")
    place = {"GIT_INDEX_FILE": ".git/index", "GIT_OBJECT_DIRECTORY": ".git/objects"}
    monkeypatch.setenv(variable, str(outer.root / place.get(variable, "")))
    assert len(conflicts(sandbox, "stale_wip", now="2026-03-01")) == 1
    assert git(sandbox.root, "status", "--porcelain") == ""
