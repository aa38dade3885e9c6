import pytest

import codex
from tests.helpers.plans import write_agent, write_plan


@pytest.fixture
def ws(sandbox):
    """Two agents in one file, which another file imports, and a third that waits."""
    write_plan(sandbox, 1, "Caching")
    write_agent(sandbox, 1, 1, status="WIP", files=["core.py"])
    write_agent(sandbox, 1, 2, status="WIP", files=["core.py"])
    write_agent(sandbox, 1, 3, status="GAP", files=["app.py"], depends_on=["001"])
    sandbox.write("core.py", "VALUE = 1\n")
    sandbox.write("app.py", "import core\n")
    with codex.open(sandbox.root, project=sandbox.project) as workspace:
        yield workspace
