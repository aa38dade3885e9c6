"""The lines that docs/configuration.md gives, in the real shells."""

import os
import pty
import re
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text()
NAMES = {"codex": "_CODEX_COMPLETE", "codex-graph": "_CODEX_GRAPH_COMPLETE"}
PATIENCE = 120

pytestmark = pytest.mark.parametrize("name", NAMES)


@pytest.fixture
def shell(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"cwd": tmp_path, "env": {"PATH": path, "HOME": str(tmp_path), "TERM": "xterm"}}


def setup_line(program, name):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH")
    line = re.search(rf"^\| {program} \|.*?\| `(.*)` \|$", PAGE, re.MULTILINE)[1]
    line = line.replace("\\|", "|").replace("_source codex", f"_source {name}")
    return line.replace(NAMES["codex"], NAMES[name])


@pytest.mark.parametrize(
    ("command", "first"),
    [(["bash", "--norc", "-i"], ":"), (["zsh", "-f", "-i"], "autoload -U compinit; compinit -uD")],
    ids=["bash", "zsh"],
)
def test_tab_completes_commands_and_options(shell, name, command, first):
    typed = f"{first}; {setup_line(command[0], name)}; echo ready-$((6*7))\n"
    keyboard, terminal = pty.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(command, start_new_session=True, **streams, **shell) as process:
        try:
            type_until(keyboard, typed, "ready-42")
            type_until(keyboard, f"{name} projec\t lis\t --hel\t\n", f"Usage: {name} project list")
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)


def type_until(keyboard, typed, expected):
    os.write(keyboard, typed.encode())
    screen = b""
    while expected.encode() not in screen:
        assert select.select([keyboard], [], [], PATIENCE)[0], screen
        screen += os.read(keyboard, 4096)


def test_fish_offers_commands_and_options(shell, name):
    asks = f"complete -C '{name} projec'; complete -C '{name} project drop --for'"
    script = f"{setup_line('fish', name)}; {asks}"
    done = subprocess.run(
        ["fish", "--no-config", "-c", script], capture_output=True, text=True, **shell
    )
    assert [line.split("\t")[0] for line in done.stdout.splitlines()] == ["project", "--force"]
