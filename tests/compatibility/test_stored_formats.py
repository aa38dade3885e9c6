"""Files that an earlier codex wrote open whole. Samples are added, and never rewritten.

Each folder of samples/ holds a workspace, its export, and what some commands answered there.
"""

import json
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from codex.analysis.resolution.run import ResolveTable
from codex.analysis.search.settings import recipes
from codex.analysis.watch import watch_settings
from codex.chat.enrich.records import read_records
from codex.chat.llm.config import ModelTable
from codex.chat.setup import chat_table

SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=lambda folder: folder.name)


@pytest.fixture
def workspace(sandbox, sample):
    shutil.copytree(sample / "workspace", sandbox.root, dirs_exist_ok=True)
    return sandbox


def still_there(old, new):
    """`new` without the keys that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: still_there(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(still_there, old, new))
    return new


def records(export):
    """By identity, with nothing that depends on the project's name."""
    found = {}
    for record in json.loads(export)["@graph"]:
        del record["iri"]
        for end in {"source", "target"} & record.keys():
            record[end] = unquote(record[end].split(":", 3)[3])
        key = map(record.get, ("id", "source", "relation", "target", "label"))
        found[tuple(key)] = record
    return found


def test_the_workspace_gives_the_graph_that_it_gave(workspace, sample):
    old = records((sample / "export.jsonld").read_bytes())
    assert workspace.session.sync().complete
    assert still_there(old, records(workspace.cli("export-graph").out)) == old


def test_the_export_loads_whole(sandbox, sample):
    old = records((sample / "export.jsonld").read_bytes())
    assert sandbox.cli("load", sample / "export.jsonld", "--json").json["warnings"] == []
    assert still_there(old, records(sandbox.cli("export-graph").out)) == old


def test_commands_answer_as_they_did(workspace, sample):
    for command, old in json.loads((sample / "answers.json").read_bytes()).items():
        assert still_there(old, workspace.cli(*command.split(), "--json").data) == old, command


def test_an_open_exploration_can_be_finished(workspace):
    closed = workspace.cli("facility", "finish", "lab", "-", "--json", stdin="{}").data
    assert (closed["path"], closed["state"]) == ("/common/data", "explored")


def test_a_stream_goes_on_after_its_checkpoint(workspace):
    events = (
        {"kind": "artifact-upsert", "sequenceId": f"evt-{n}", "artifact": {"uri": f"{n}.c"}}
        for n in (1, 99)
    )
    workspace.cli("load", "-", "--provider", "ci", stdin="\n".join(map(json.dumps, events)))
    assert {"file:1.c", "file:99.c"} & workspace.graph()[0].keys() == {"file:99.c"}


def test_a_withdrawn_proposal_is_remembered(workspace):
    stored = read_records(workspace.settings)
    assert (list(stored.asked), len(stored.withdrawn)) == (["docs/guide.md"], 1)


def test_every_table_of_the_settings_is_taken(workspace):
    settings = workspace.settings
    assert settings.table("resolve", ResolveTable).threshold == 0.6
    assert settings.table("model", ModelTable).name == "local"
    assert recipes(settings)["wordy"].lexical == 0.8
    assert (watch_settings(settings).settle, chat_table(settings).context_budget) == (1.5, 2000)
