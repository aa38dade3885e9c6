import subprocess

import pytest

from codex.errors import InputError
from codex.sources.markdown_file import read_markdown

TASK = "plans/0001-a/agents/001-a.agent.md"
EXAMPLE = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"


def merge(root, template, style="merge", size=7, newline="\n"):
    """Have git itself leave a conflict where the template has `{}`."""

    def git(*words):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        return subprocess.run(["git", *identity, *words], cwd=root, capture_output=True).returncode

    def commit(value):
        (root / TASK).write_text(template.format(value), newline=newline)
        assert git("add", TASK) == git("commit", "-m", value) == 0

    (root / TASK).parent.mkdir(parents=True)
    (root / ".gitattributes").write_text(f"*.md conflict-marker-size={size}\n")
    git("init", "-b", "main")
    commit("base")
    git("checkout", "-b", "other")
    commit("theirs")
    git("checkout", "main")
    commit("ours")
    assert git("-c", f"merge.conflictStyle={style}", "merge", "other") == 1


@pytest.mark.parametrize(
    ("style", "size", "newline"), [("merge", 7, "\r\n"), ("diff3", 3, "\n"), ("zdiff3", 32, "\n")]
)
@pytest.mark.parametrize(
    ("template", "line"),
    [
        ("---\nfiles: [{}]\n---\n", 2),
        ("{}\n", 1),
        ("Title\n=======\nFiles: {}\n", 3),
        ("```\n{}\n```\n", 2),
        (f"```\n{EXAMPLE}```\n{{}}\n", 8),
    ],
)
def test_what_git_leaves_is_refused(tmp_path, template, line, style, size, newline):
    merge(tmp_path, template, style, size, newline)
    with pytest.raises(InputError, match=f"{TASK}:{line}: has a merge conflict"):
        read_markdown(tmp_path, TASK)


@pytest.mark.parametrize(
    "text",
    [
        "<<<<<<< HEAD\na\n",
        "a\n=======\nb\n>>>>>>> other\n",
        "||||||| base\n",
        f"```\n{EXAMPLE}",
        "```\n<<<<<<< HEAD\n```\n=======\n```\n>>>>>>> other\n```\n",
    ],
)
def test_leftover_markers_are_refused_without_git(tmp_path, text):
    (tmp_path / "a.md").write_text(text)
    with pytest.raises(InputError, match="merge conflict"):
        read_markdown(tmp_path, "a.md")


@pytest.mark.parametrize(
    "text",
    [
        "<b>Title</b>\n=======\n> quoted\n>>>>>>>\n",
        f"```diff\n{EXAMPLE}```\n~~~\n<<<<<<< HEAD\n~~~\n",
        f"<!--\n{EXAMPLE}-->\n",
        "    <<<<<<< HEAD\nLook for `<<<<<<< HEAD`.\n",
        "<<<<<<<<<< NOTE >>>>>>>>>>\n||||||| cell |\n",
    ],
)
def test_underlines_and_examples_are_text(tmp_path, text):
    (tmp_path / "a.md").write_text(text)
    assert read_markdown(tmp_path, "a.md") == text


def test_check_names_every_conflicted_file(sandbox):
    files = [
        TASK,
        "plans/0001-a/plan.md",
        "data/acks.json",
        "data/baseline.json",
        "data/entity-matches.yaml",
        "data/graphs/g.json",
        "data/rules/r.cypher",
        "data/knowledge-feeds/first.json",
        "facilities/site.yaml",
    ]
    for file in files:
        sandbox.write(file, EXAMPLE)
    sandbox.write("data/knowledge-feeds/later.json", '{"artifacts": [\n' + EXAMPLE + "]}")
    outcome = sandbox.cli("check")
    assert outcome.code == 2
    for place in (*(f"{file}:1" for file in files), "data/knowledge-feeds/later.json:2"):
        assert f"{place}: has a merge conflict" in outcome.err


def test_conflicted_settings_are_named(sandbox):
    sandbox.write("codex.toml", EXAMPLE)
    outcome = sandbox.cli("check")
    assert (outcome.code, "codex.toml:1: has a merge conflict" in outcome.err) == (2, True)
