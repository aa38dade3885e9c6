"""The manual is held to the product."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tools.generate.commands_page import commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_examples(page, sandbox):
    """Run each `$ codex` line, and find the lines shown under it, in order, in its output."""
    examples = [
        example.splitlines()
        for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        for example in block.split("$ codex ")[1:]
    ]
    assert examples
    for command, *shown in examples:
        arguments = shlex.split(command.replace("\\$", "$"))
        outcome = sandbox.cli(*arguments)
        assert outcome.code in (0, 1), outcome.err
        wanted = ".*".join(re.escape(line) for line in shown if line not in ("", "..."))
        assert re.search(wanted, outcome.out, re.DOTALL), outcome.out


def test_the_readme_shows_what_the_demo_prints():
    demo = [sys.executable, ROOT / "examples/worktrees.py"]
    printed = subprocess.run(demo, check=True, stdout=subprocess.PIPE, text=True).stdout
    [shown] = re.findall(r"```console\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    assert [line for line in shown.splitlines() if line not in printed] == []
    assert printed.splitlines()[-1].startswith("No conflicts")


def test_the_guide_can_be_followed(sandbox, monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")
    guide = ROOT / "docs/guide.md"
    files = re.findall(
        r"as `(plans/\S+)`:\n\n```markdown\n(.*?)```", guide.read_text("utf-8"), re.S
    )
    for path, text in files:
        sandbox.write(path, text)
    run_examples(guide, sandbox)


@pytest.mark.parametrize("context", list(commands()), ids=lambda context: context.command_path)
def test_every_command_is_documented(context):
    written = "".join(page.read_text("utf-8") for page in PAGES if page.name != "commands.md")
    top = context.command_path.split()[1]
    assert context.command.help
    assert f"# {context.command_path}\n" in (ROOT / "docs/commands.md").read_text("utf-8")
    assert re.search(rf"codex {top}\b|`{top}\b", written)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
