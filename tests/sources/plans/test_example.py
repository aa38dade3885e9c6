"""The example workspace shows what its README says."""

import re
import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[3] / "examples" / "observatory"


@pytest.fixture
def observatory(sandbox):
    ignore = shutil.ignore_patterns(".codex-graph")
    shutil.copytree(EXAMPLE, sandbox.root, dirs_exist_ok=True, ignore=ignore)
    return sandbox


def test_it_has_each_conflict_that_its_readme_lists(observatory):
    listed = set(re.findall(r"^\| `(\w+)`", (EXAMPLE / "README.md").read_text(), re.MULTILINE))
    outcome = observatory.cli("check", "--json")
    assert outcome.code == 1
    assert {conflict["type"] for conflict in outcome.data["conflicts"]} == listed


def test_the_calibration_affects_code_documents_and_agents(observatory):
    affected = observatory.cli("impact", "src/pipeline/calibration.py", "--json").data["affected"]
    wanted = {"file:src/pipeline/nightly.py", "file:docs/calibration.md", "agent:0002#001"}
    assert wanted <= {each["id"] for each in affected}
