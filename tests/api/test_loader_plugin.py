"""The example package, installed with pip and found through its entry point."""

import codecs
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import codex
from codex.sources import registry

EXAMPLE = Path(__file__).parents[2] / "examples/loader-plugin"
GLOSSARY = "term,definition,files\nDark frame,Taken with the shutter closed – twice,dark.py\n"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    return folder / "site"


@pytest.fixture
def ws(installed, sandbox, monkeypatch):
    monkeypatch.syspath_prepend(installed)
    registry._classes.cache_clear()
    sandbox.write("dark.py", "")
    sandbox.write("glossary.csv", GLOSSARY)
    with codex.open(sandbox.root, project=sandbox.project) as workspace:
        yield workspace
    registry._classes.cache_clear()


def explained(ws, path):
    return [each.id for each in ws.impact(path).data.affected]


def test_its_records_follow_the_files(ws, sandbox):
    assert explained(ws, "dark.py") == ["concept:dark-frame"]
    (link,) = ws.show("concept:dark-frame").data.relationships
    assert (link.created_by, link.evidence) == ("glossary", ["glossary.csv:2"])

    (sandbox.root / "dark.py").unlink()
    assert ws.sync().warnings == ("glossary.csv:2: there is no file dark.py",)
    assert ws.show("concept:dark-frame").data.relationships == []
    (sandbox.root / "glossary.csv").unlink()
    assert ws.status().data.entities == {}


def test_a_bad_file_is_named_and_loses_nothing(ws, sandbox):
    ws.sync()
    sandbox.write("glossary.csv", 'term\n"unclosed\n')
    found = ws.impact("dark.py")
    assert not found.complete
    assert found.warnings[0].startswith("glossary.csv:2: is not valid CSV")
    assert [each.id for each in found.data.affected] == ["concept:dark-frame"]


def test_it_reads_its_own_table_of_settings(ws, sandbox):
    sandbox.write("terms.csv", "term,files\nBias,dark.py\n")
    sandbox.write("codex.toml", '[plugins.glossary]\nfile = "terms.csv"\n')
    assert explained(ws, "dark.py") == ["concept:bias"]
    sandbox.write("codex.toml", "[plugins]\nglossary = 3\n")
    with pytest.raises(codex.InputError, match=r"\[plugins.glossary\] must be a table"):
        ws.sync()


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + GLOSSARY.encode(),
        GLOSSARY.replace(",", "\t").encode("utf-16"),
        GLOSSARY.replace(",", ";").encode(),
        GLOSSARY.replace("\n", "\r\n").encode("cp1252"),
        GLOSSARY.replace("term,", "Term ,").encode() + b"\n,,\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(ws, sandbox, saved):
    clean = sandbox.records()
    sandbox.write("glossary.csv", saved)
    assert sandbox.records()[:2] == clean[:2]
