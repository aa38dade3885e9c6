import pytest

from codex.sources.facilities import FacilityUseLoader
from codex.sources.facilities.scripts import uses
from codex.sources.listing import Listing


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "a.py",
            "import os, numpy as np, scipy.io\nfrom MDSplus import Tree",
            "numpy scipy mdsplus",
        ),
        ("a.py", "from . import b\nfrom .c import d\ntry: import h5py\nexcept: pass", "h5py"),
        ("a.py", "print 'old'\nt = mds.Tree('TCV_Shot', 1)", "#tcv_shot"),
        ("a.py", 'c.openTree(\n "a", shot)\nTree(tree="b", shot=1)', "#a #b"),
        ("a.py", "NAME = 'a'\nTree(NAME, 1)\nNAME = other()\nTree(NAME, 1)", "#a"),
        ("a.py", "# Tree('a', 1)\n'''\nimport b\n'''\nx = \"Tree('c', 1)\"", ""),
        ("a.py", "Tree('label')\nTree('label', style=1)\nKDTree('a', 1)\nTree('a' + b, 1)", ""),
        ("a.py", "import MDSplus\nMDSplus.Tree('a')", "mdsplus #a"),
        ("a.M", "x = y'; mdsopen('host::a', 1)\n% mdsopen('b', 1)\n%{\nmdsopen('c',1)\n%}", "#a"),
        ("a.pro", "MDSOPEN, 'a', shot\nmdsopen('b', 1)\n; mdsopen, 'c', 1", "#a #b"),
    ],
)
def test_scripts_are_read_for_packages_and_trees(path, text, expected):
    found = [use.name if use.kind == "package" else f"#{use.name}" for use in uses(path, text)]
    assert found == expected.split()


def test_a_scanned_script_uses_its_own_facilitys_trees_and_packages(lab):
    lab.put("fit.py", content="import numpy, helper\nTree('magnetics', 1)")
    lab.put("helper.py", content="\0 binary")
    lab.survey()
    script = f"path:lab#{lab.disk}/fit.py"
    entities, links = lab.exported()
    assert {link[2] for link in links if link[:2] == (script, "USES")} == {
        "package:lab#numpy",
        "tree:lab#magnetics",
    }
    assert entities["tree:lab#magnetics"]["state"] == "unknown"
    trees = lab.do("manifest")["manifest"]["mdsplus"]
    assert (trees["unknown_trees"], trees["named_only_by_scripts"]) == ([], 1)
    assert "available" not in entities["package:lab#numpy"]


def test_workspace_code_follows_every_facility_that_has_the_tree_or_package(sandbox):
    query = (
        "MATCH (:File {project: $project})-[use:USES]->(used) WHERE used.facility IS NOT NULL "
        "RETURN used.id AS id, use.evidence AS evidence ORDER BY id"
    )
    trees = "known_systems: {mdsplus: {trees: [MAGNETICS]}}\n"
    sandbox.write("fit.py", "import yaml, scipy\nTree('magnetics', 1)\nTree('other', 1)")
    sandbox.write("facilities/one.yaml", trees + "knowledge: {python: {packages: [PyYAML==6.0]}}")
    assert sandbox.rows(query) == [
        {"id": "package:one#yaml", "evidence": ["fit.py:1"]},
        {"id": "tree:one#magnetics", "evidence": ["fit.py:2"]},
    ]
    sandbox.write("facilities/two.yaml", trees)
    assert sandbox.cli("facility", "forget", "one", "tree:magnetics").code == 0
    assert [row["id"] for row in sandbox.rows(query)] == ["package:one#yaml", "tree:two#magnetics"]


def test_without_a_facility_no_code_is_even_listed(lab):
    lab.config.unlink()
    lab.write("a.py", "import numpy")
    listing = Listing(lab.settings)
    assert list(FacilityUseLoader(lab.settings).find(listing)) == []
    assert "files" not in vars(listing)
