"""Every favourite, run as Browser runs it: its text alone, with no parameters."""

import os
import shutil
from base64 import b64encode
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect, sync_playwright

from codex.browser.favourites import MOST_REACHED, MOST_SEARCHES, favourites
from codex.browser.style import LINKS, NODES
from codex.database import local as localdb
from codex.database.endpoint import find_endpoint
from codex.model.generated.vocabulary import LABELS_OF_CLASS, RELATIONS
from codex.support.progress import SILENT

DROP = """async ([name, content]) => {
  const dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("[data-testid=stream]").dispatchEvent(drop);
}"""


@pytest.fixture(scope="module")
def written(observatory):
    return observatory.cli("db", "browser", "--json").data


@pytest.fixture(scope="module")
def results(written, connection):
    with ZipFile(written["favourites"]) as zipped:
        texts = {PurePosixPath(name).stem: zipped.read(name).decode() for name in zipped.namelist()}
    return {name.partition("_as_of")[0]: run(connection, text) for name, text in texts.items()}


def run(connection, text):
    return connection.read(lambda tx: tx.run(text, {}), timeout=30)


def favourite(sandbox, title):
    return next(each.cypher for each in favourites(sandbox.settings, None) if title in each.title)


def members(row):
    return {node["id"] for path in row["paths"] for node in path.nodes}


class TestOnTheExample:
    def test_every_favourite_finds_something_unless_its_check_does_not(self, observatory, results):
        checked = observatory.cli("check", "--json").data
        checks, found = ({each["type"] for each in checked[key]} for key in ("checks", "conflicts"))
        assert len(results.keys() - checks) == 8
        assert {name for name, rows in results.items() if not rows} == checks - found

    def test_the_checks_find_what_the_command_finds(self, observatory, results):
        conflicts = observatory.cli("check", "--json").data["conflicts"]
        kinds = {each["type"] for each in conflicts}
        assert len(kinds) == 13
        for kind in kinds:
            expected = [sorted(each["entities"]) for each in conflicts if each["type"] == kind]
            drawn = [
                sorted({node["id"] for node in row["nodes"]} if "nodes" in row else members(row))
                for row in results[kind]
            ]
            assert sorted(drawn) == sorted(expected), kind

    def test_contention_is_drawn_with_the_agents_plan(self, results):
        (row,) = results["file_contention"]
        assert {path.relationships[0].type for path in row["paths"]} >= {"MODIFIES", "CONTAINS"}

    def test_impact_is_part_of_the_commands_answer(self, observatory, connection):
        target = "src/pipeline/frames.py"
        query = favourite(observatory, "Impact").replace("WITH '' AS", f"WITH '{target}' AS")
        drawn = {row["id"]: row["depth"] for row in run(connection, query)}
        affected = observatory.cli("impact", target, "--json").data["affected"]
        assert drawn.keys() <= {each["id"] for each in affected}
        assert drawn["file:src/pipeline/calibration.py"] == 1
        assert {"file:src/pipeline/nightly.py", "agent:0001#001"} <= drawn.keys()

    def test_impact_names_the_changed_file_and_a_path_that_is_unknown(
        self, observatory, connection
    ):
        def impact(target):
            query = favourite(observatory, "Impact").replace("WITH '' AS", f"WITH '{target}' AS")
            return run(connection, query)

        changed = {row["changed"] for row in impact("./src/pipeline/frames.py")}
        assert changed == {"file:src/pipeline/frames.py"}
        (row,) = impact("src/pipeline/frmaes.py")
        assert "Nothing is called src/pipeline/frmaes.py" in row["note"]

    def test_coverage_counts_by_state(self, results):
        (trees,) = (row for row in results["Coverage"] if row["kind"] == "trees")
        assert (trees["facility"], trees["state"], trees["count"]) == ("ridge", "unknown", 2)
        assert members(trees) == {"facility:ridge", "tree:ridge#dome", "tree:ridge#weather"}


class TestHardShapes:
    def test_diamonds_take_no_longer_than_their_links(self, sandbox, connection):
        """2**40 paths, and names that go up and down so that every cycle search is made."""
        for level in range(40):
            joint = f"{'az'[level % 2]}{level}"
            sandbox.write(f"{joint}.py", f"import l{level}, r{level}\n")
            for side in "lr":
                sandbox.write(f"{side}{level}.py", f"import {'za'[level % 2]}{level + 1}\n")
        sandbox.write("a40.py", "")
        for level in range(40):
            joint, below = (number + 500 * (number % 2) for number in (level, level + 1))
            sides = (100 + level, 200 + level)
            agent(sandbox, joint, "depends_on: ['{:03}', '{:03}']".format(*sides))
            for side in sides:
                agent(sandbox, side, f"depends_on: ['{below:03}']")
        agent(sandbox, 40, "")
        sandbox.session.sync()
        impact = favourite(sandbox, "Impact").replace("WITH '' AS", "WITH 'a40.py' AS")
        assert max(row["depth"] for row in run(connection, impact)) == 80
        for check in ("code_cycle", "circular_dependency"):
            assert run(connection, favourite(sandbox, check)) == []

        sandbox.write("a40.py", "import a0\n")
        agent(sandbox, 40, "depends_on: ['000']")
        sandbox.session.sync()
        for check in ("code_cycle", "circular_dependency"):
            assert [len(members(row)) for row in run(connection, favourite(sandbox, check))] == [81]

        cut = favourite(sandbox, "code_cycle").replace(str(MOST_SEARCHES), "1")
        assert "links were not followed" in run(connection, cut)[-1]["message"]
        cut = favourite(sandbox, "circular_dependency").replace(str(MOST_REACHED), "5")
        assert "searches were not finished" in run(connection, cut)[-1]["message"]

    def test_blocks_counts_backwards(self, sandbox, connection):
        agent(sandbox, 0, "depends_on: ['001']\nblocks: ['002']")
        agent(sandbox, 1, "depends_on: ['002']")
        agent(sandbox, 2, "")
        agent(sandbox, 3, "depends_on: ['004']")
        agent(sandbox, 4, "blocks: ['003']")
        sandbox.session.sync()
        (row,) = run(connection, favourite(sandbox, "circular_dependency"))
        assert members(row) == {f"agent:0001#00{number}" for number in range(3)}


def test_coverage_counts_folders_that_are_only_declared(sandbox, connection):
    sandbox.write("facilities/lab.yaml", "facility: lab\npaths: {data: [/raw, /old]}\n")
    sandbox.session.sync()
    (row,) = run(connection, favourite(sandbox, "Coverage"))
    assert (row["kind"], row["state"], row["count"]) == ("folders", "unknown", 2)


def agent(sandbox, number, fields):
    path = f"plans/0001-a/agents/{number:03}-work.agent.md"
    sandbox.write(path, f"---\nstatus: GAP\n{fields}\n---\n")


def test_the_users_rules_and_checks_that_are_off_are_left_out(sandbox):
    sandbox.write("data/rules/mine.cypher", "MATCH (n) RETURN n.id AS message")
    sandbox.write("codex.toml", "[checks.code_cycle]\nseverity = 'off'\n")
    titles = {each.title for each in favourites(sandbox.settings, None)}
    assert titles & {"mine", "code_cycle", "file_contention"} == {"file_contention"}


def test_a_checkout_that_cannot_sync_still_gets_its_files(new_sandbox, tmp_path):
    owner, other = new_sandbox(), new_sandbox()
    agent(owner, 0, "")
    owner.session.sync()
    other.project = owner.project
    outcome = other.cli("db", "browser", "-o", tmp_path / "out", "--json")
    assert "no favourites for bad_mapping, broken_link, doc_drift, stale_wip" in outcome.err
    assert Path(outcome.data["favourites"]).parent == tmp_path / "out"


def test_the_style_covers_the_ontology():
    assert NODES.keys() == {label for labels in LABELS_OF_CLASS.values() for label in labels}
    assert LINKS.keys() <= RELATIONS


def test_browser_imports_both_files_and_draws(written):
    if not localdb.is_local(written["uri"]):
        pytest.skip("only the local server is known to serve Browser")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = chromium.new_page()
        page.set_default_timeout(45_000)
        page.goto(written["url"])
        page.get_by_test_id("password").fill(find_endpoint(SILENT).password)
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected").wait_for()
        for file in (Path(written["style"]), Path(written["favourites"])):
            page.evaluate(DROP, [file.name, b64encode(file.read_bytes()).decode()])
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_text(" checks").first.click()
        page.get_by_test_id("scriptTitle-file_contention").hover()
        page.get_by_test_id("navicon-file_contention").click()
        page.get_by_test_id("contextMenuRun").click()
        agents = page.locator(f"g.node circle[fill='{NODES['Agent'][0]}']")
        expect(agents).to_have_count(2, timeout=45_000)
        chromium.close()
