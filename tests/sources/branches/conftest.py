from functools import partial

import pytest

from tests.helpers.branches import add_worktree, numbered


@pytest.fixture
def main(sandbox):
    for name in "abc":
        sandbox.write(f"src/{name}.txt", numbered(name=name))
    sandbox.write(".gitignore", "*.log\nbuild/\n")
    sandbox.commit()
    return sandbox


@pytest.fixture
def worktree(new_sandbox, main):
    return partial(add_worktree, new_sandbox, main)
