import pytest

from tests.helpers.plans import write_agent


@pytest.fixture
def team(sandbox, new_sandbox):
    """Tasks 0 and 1 share a file, 2 is free and 3 waits for 0. Gives the two other worktrees."""
    for name in ("auth", "store", "free"):
        sandbox.write(f"src/{name}.py", "x = 1\n")
    write_agent(sandbox, 1, 0, status="GAP", files=["src/auth.py", "src/new/**"])
    write_agent(sandbox, 1, 1, status="GAP", files=["src/auth.py"])
    write_agent(sandbox, 1, 2, status="GAP", files=["src/store.py"])
    write_agent(sandbox, 1, 3, status="GAP", depends_on=[0])
    sandbox.commit()
    worktrees = new_sandbox(), new_sandbox()
    for name, worktree in zip("ab", worktrees, strict=True):
        sandbox.git("worktree", "add", "-q", "-b", name, str(worktree.root))
    return worktrees
