"""`codex init`'s template and docs/configuration.md, held to the code."""

import importlib
import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from codex import settings
from codex.analysis.checks.catalogue import read_catalogue
from codex.analysis.search.settings import recipes
from codex.settings.starter import TEMPLATE

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "configuration.md").read_text()
SOURCES = {file: file.read_text() for file in (ROOT / "codex").rglob("*.py")}
UNCOMMENTED = re.sub(r"^#(?=\S)", "", TEMPLATE.read_text(), flags=re.MULTILINE)

# Where each class is in codex.toml. A capital word is a name that the user chooses.
PLACES = {
    "Paths": "paths",
    "TrackerTable": "trackers",
    "BranchSettings": "branches",
    "DatabaseSettings": "database",
    "_Options": "checks",
    "_Tuning": "checks.NAME",
    "InferenceOptions": "inference",
    "LayerRules": "inference.layers",
    "FeedSettings": "feeds",
    "FacilityTable": "facility",
    "SearchTable": "search",
    "Recipe": "search.recipes.NAME",
    "ResolveTable": "resolve",
    "WatchSettings": "watch",
    "ModelTable": "model",
    "ChatTable": "chat",
    "ServerTable": "chat.servers.NAME",
}


def declared(base=settings.Table):
    for kind in base.__subclasses__():
        module = importlib.import_module(kind.__module__)
        if kind.__module__.startswith("codex.") and vars(module).get(kind.__name__) is kind:
            yield kind
            yield from declared(kind)


for file, source in SOURCES.items():
    if re.search(r"^class \w+\(.*\bTable\b", source, re.MULTILINE):
        parts = file.relative_to(ROOT).with_suffix("").parts
        importlib.import_module(".".join(parts).removesuffix(".__init__"))
TABLES = sorted(declared(), key=lambda kind: kind.__name__)


def tables_at(place, text=UNCOMMENTED):
    found = [tomllib.loads(text)]
    for name in place.split("."):
        if name == "NAME":
            found = [each for table in found for each in table.values() if isinstance(each, dict)]
        else:
            found = [table[name] for table in found]
    return found


def documented(place):
    """The default that the page gives for each key of a table."""
    section = PAGE.partition(f"### `[{place}]`")[2].partition("\n#")[0]
    return dict(re.findall(r"^\| `(\w+)` \| (.*?) ?\|", section, re.MULTILINE))


def test_every_table_has_a_place():
    assert [kind.__name__ for kind in TABLES] == sorted(PLACES)
    assert {place.partition(".")[0] for place in PLACES.values()} == {*settings._TABLES} - {
        "plugins"
    }


@pytest.mark.parametrize("kind", TABLES, ids=lambda kind: kind.__name__)
def test_each_key_is_shown_with_its_default(kind):
    place = PLACES[kind.__name__]
    without_examples = re.sub(r".*# example$", "", UNCOMMENTED, flags=re.MULTILINE)
    shown = {key for table in tables_at(place) for key in table}
    defaults = {k: v for table in tables_at(place, without_examples) for k, v in table.items()}
    page = documented(place)
    for field in msgspec.structs.fields(kind):
        assert field.name in shown
        assert field.name in page
        if isinstance(field.default, str | int | float):
            assert defaults[field.name] == field.default
            assert tomllib.loads(f"a = {page[field.name].strip('`')}")["a"] == field.default


def test_each_threshold_is_shown_with_its_default(sandbox):
    for rule in read_catalogue(sandbox.settings).rules.values():
        for key, default in rule.thresholds.items():
            assert tables_at(f"checks.{rule.name}")[0][key] == default
            assert documented("checks.NAME")[key] == f"`{default}`"


def test_the_uncommented_template_is_valid(sandbox):
    sandbox.write("codex.toml", UNCOMMENTED)
    found = sandbox.settings
    for kind in TABLES:
        if (place := PLACES[kind.__name__]) in settings._TABLES and place != "checks":
            assert found.table(place, kind) is not None
    assert not read_catalogue(found).rules["code_cycle"].enabled
    assert "mine" in recipes(found)


def test_every_variable_is_on_the_page():
    pattern = r"\b(?:CODEX_GRAPH|NEO4J)_[A-Z0-9_]*[A-Z0-9]\b"  # A prefix is no variable.
    used = {name for source in SOURCES.values() for name in re.findall(pattern, source)}
    given_to_java = {"NEO4J_HOME", "NEO4J_CONF"}
    assert used - given_to_java - set(re.findall(pattern, PAGE)) == set()


class TestInit:
    def test_what_it_writes_changes_no_setting(self, sandbox):
        assert sandbox.cli("init", "--json").data["path"] == str(sandbox.root / "codex.toml")
        assert {key: value for key, value in sandbox.settings.tables.items() if value} == {
            "version": settings.CONFIG_VERSION
        }

    def test_an_existing_file_is_never_lost(self, sandbox):
        for text in ("[broken", "[again"):
            config = sandbox.write("codex.toml", text)
            assert sandbox.cli("init").code == 2
            assert config.read_text() == text
            assert sandbox.cli("init", "--force").code == 0
            assert config.read_bytes() == TEMPLATE.read_bytes()
        kept = sorted(sandbox.root.glob("*.bak*"))
        assert [file.read_text() for file in kept] == ["[broken", "[again"]
