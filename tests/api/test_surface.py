"""The API keeps up with the command line, and costs the command line nothing."""

import inspect
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
import typer
from typer.core import TyperGroup, TyperOption

import codex
from codex import plugins
from codex.cli.app import cli

DOCS = Path(__file__).parents[2] / "docs"

GROUPS = {"graph": "graphs", "project": "projects"}
# A command whose flags choose what it does is several methods.
METHODS = {
    "ack": ["ack", "unack"],
    "chat": ["chat.ask", "chat.list", "chat.show", "chat.pin", "chat.delete", "chat.approve"],
    "enrich": ["enrich.propose", "enrich.list", "enrich.withdraw", "enrich.withdraw_all"],
    "facility import": ["facility.import_cache"],
    "mcp": ["mcp", "serve_mcp"],
    "resolve": ["resolve", "decide"],
}
PRESENTATION = {"json", "format", "all", "explain", "open", "no_open", "hook"}
KEYWORDS = {
    "no_sync": "sync",
    "as": "holder",
    "agent": "agents",
    "type": "types",
    "tool": "tools",
    "shot": "shots",
    "param": "parameters",
    "undo": "unack",
    "http": "serve_mcp",
    **dict.fromkeys(("accept", "reject", "forget"), "verdict"),
}


def commands(group, words=()):
    context = typer.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, TyperGroup):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


COMMANDS = dict(commands(cli()))


def counterparts(ws, name):
    dotted = ".".join(GROUPS.get(word, word) for word in name.replace("-", "_").split())
    for path in METHODS.get(name, [dotted]):
        first, *rest = path.split(".")
        owner = codex if first == "init" else ws
        yield reduce(
            getattr, rest, ws.facility("lab") if first == "facility" else getattr(owner, first)
        )


@pytest.fixture(scope="module")
def ws(tmp_path_factory):
    root = tmp_path_factory.mktemp("surface")
    (root / "facilities").mkdir()
    (root / "facilities/lab.yaml").write_text("facility: lab\n")
    return codex.open(root)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_has_a_counterpart(ws, name):
    methods = list(counterparts(ws, name))
    offered = {method.__name__ for method in methods}
    offered |= {word for method in methods for word in inspect.signature(method).parameters}
    offered |= {"explorer"} if name.startswith("facility") else set()
    flags = {
        max(option.opts, key=len).lstrip("-").replace("-", "_")
        for option in COMMANDS[name].params
        if isinstance(option, TyperOption)
    }
    flags -= PRESENTATION
    assert {KEYWORDS.get(flag, flag) for flag in flags} - offered == set()


def test_each_public_method_is_documented(ws):
    text = (DOCS / "python.md").read_text()
    owners = (ws, ws.facility("lab"), ws.graphs, ws.db, ws.projects, ws.chat, ws.enrich)
    names = {name for owner in owners for name in dir(owner) if not name.startswith("_")}
    spelled = {name for name in names if f"`{name}" in text or f".{name}" in text}
    assert names - spelled == set()
    assert [name for name in codex.__all__ if name not in text] == []
    assert [
        name for name in plugins.__all__ if name not in (DOCS / "extending.md").read_text()
    ] == []


def test_importing_the_package_imports_nothing_else():
    script = "import sys; old = set(sys.modules); import codex; print(*set(sys.modules) - old)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["codex"]


def test_the_public_names_exist_and_no_others_are_made_up():
    assert all(getattr(codex, name).__name__ == name for name in codex.__all__)
    assert set(codex.__all__) <= set(dir(codex))
    assert not hasattr(codex, "Session")
