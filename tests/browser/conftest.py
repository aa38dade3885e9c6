import shutil
from pathlib import Path

import pytest

from codex.database.project import Project
from tests.helpers.workspace import Sandbox

EXAMPLE = Path(__file__).parents[2] / "examples" / "observatory"


@pytest.fixture(scope="module")
def observatory(tmp_path_factory, connection):
    """The example with a finding for every check, under a name that is hard to quote."""
    sandbox = Sandbox(tmp_path_factory.mktemp("observatory"), connection)
    sandbox.project += " it's \\u0027 \\ $most; // é`\""
    shutil.copytree(
        EXAMPLE, sandbox.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".codex-graph")
    )
    sandbox.write("src/ring_a.py", "import ring_b\n")
    sandbox.write("src/ring_b.py", "import ring_a\n")
    sandbox.write("docs/lost.md", "[It's gone](it's-gone.md)\n")
    sandbox.commit(date="2020-01-01T00:00:00Z")
    with (sandbox.root / "src/pipeline/calibration.py").open("a") as code:
        code.write("\nCHANGED = True\n")
    other = Sandbox(tmp_path_factory.mktemp("worktree"), connection)
    sandbox.git("worktree", "add", "-q", "-b", "other", str(other.root))
    other.write("plans/0003-alerts/agents/003-x.md", "---\nstatus: WIP\nfiles: [new.py]\n---\n")
    other.write("src/pipeline/calibration.py", "")
    yield sandbox
    Project(connection, sandbox.project).drop()
