import json
import random
import shutil

import pytest

EDGES = "MATCH (:File {project: $project})-->(b) RETURN b.path AS target ORDER BY target"


def aliases(folder):
    return json.dumps({"compilerOptions": {"paths": {"@/*": [f"./{folder}/*"]}}})


PYTHON = ["", "from pkg import a, b", "from . import b", "import shared, b  # @link docs/a.md#one"]
TYPESCRIPT = ["", "import '@/a'; import 'ui'", "import type A from './a'", "import './a.js'"]
MARKDOWN = [
    "# One\n[[b#two]] [[a]] [x](../pkg/a.py) [y](../web) [z](../out/a.md)",
    "---\nlayer: architecture\n---\n# Two\n[a](a.md#one) [b](b.md#two) @link web/a.ts",
    "[[a#one]] [[m.ts]]",
]
CONTENTS = {
    **dict.fromkeys(["pkg/__init__.py", "pkg/a.py", "pkg/b.py", "src/pkg/b.py", "m.py"], PYTHON),
    **dict.fromkeys(["pkg/b/__init__.py", "libs/shared/__init__.py", "libs/setup.py"], PYTHON),
    **dict.fromkeys(["web/m.ts", "web/a.ts", "web/a.js", "web/a/index.ts", "ui/a.ts"], TYPESCRIPT),
    **dict.fromkeys(["docs/a.md", "docs/b.md", "notes/a.md", "notes/b.md"], MARKDOWN),
    "tsconfig.json": ['{"extends": "./base"}', aliases("web")],
    "base.json": [aliases("ui"), aliases("web"), "{}"],
    "ui/package.json": ['{"name": "ui", "main": "a.js"}', '{"name": "other"}'],
    ".gitignore": ["out/\n", "notes/\n", ""],
}


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_a_sync_equals_a_rebuild(new_sandbox, seed):
    chance, sandbox = random.Random(seed), new_sandbox()
    sandbox.commit()
    for path in chance.sample(sorted(CONTENTS), 16):
        sandbox.write(path, chance.choice(CONTENTS[path]))
    session = sandbox.session
    session.sync()
    for _ in range(10):
        for path in chance.sample(sorted(CONTENTS), 2):
            if (sandbox.root / path).exists() and chance.random() < 0.5:
                (sandbox.root / path).unlink()
            else:
                sandbox.write(path, chance.choice(CONTENTS[path]))
        assert session.sync().warnings == ()
        rebuilt = session.sync(rebuild=True).data
        assert not rebuilt.entities
        assert not rebuilt.relationships
    fresh = new_sandbox()
    ledger = shutil.ignore_patterns(".codex-graph")
    shutil.copytree(sandbox.root, fresh.root, ignore=ledger, dirs_exist_ok=True)
    fresh.session.sync()
    assert sandbox.graph() == fresh.graph()
    assert sandbox.graph()[1]


def test_editing_a_config_moves_the_imports_of_unchanged_files(sandbox):
    for path in ("ui/a.ts", "web/a.ts"):
        sandbox.write(path, "")
    sandbox.write("m.ts", "import '@/a'")
    for folder in ("ui", "web"):
        sandbox.write("tsconfig.json", aliases(folder))
        assert sandbox.rows(EDGES) == [{"target": f"{folder}/a.ts"}]


def test_a_file_keeps_its_links_while_it_is_half_written(sandbox):
    sandbox.write("a.py", "")
    sandbox.write("m.py", "import a")
    sandbox.session.sync()
    sandbox.write("m.py", "def half(")
    synced = sandbox.session.sync()
    assert synced.complete
    assert "its earlier facts are kept" in synced.warnings[0]
    assert sandbox.rows(EDGES) == [{"target": "a.py"}]
