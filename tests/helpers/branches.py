"""Worktrees of a sandbox."""

from codex.sources.branches.survey import survey


def numbered(count=30, changed=None, name="line"):
    """A file of distinct lines, with those in `changed` replaced."""
    return "".join(f"{(changed or {}).get(n, f'{name} {n}')}\n" for n in range(1, count + 1))


def add_worktree(new_sandbox, main, name, start="main"):
    """A sandbox, with a project of its own, on a new branch; on none, if `name` is None."""
    sandbox = new_sandbox()
    branch = ["-b", name] if name else ["--detach"]
    main.git("worktree", "add", "-q", *branch, str(sandbox.root), start)
    return sandbox


def edits(sandbox):
    """Each branch's edited paths, without a database."""
    return {
        x.name: sorted(edit.path for edit in x.edits) for x in survey(sandbox.settings).branches
    }


def conflicts(sandbox):
    """Each conflict as (branch, branch, path), without a database."""
    return {
        (*sorted((branch.name, other.removeprefix("branch:"))), edit.path)
        for branch in survey(sandbox.settings).branches
        for edit in branch.edits
        for other in edit.conflicts_with
    }


def findings(sandbox, *arguments):
    return sandbox.cli("check", *arguments, "--json").data["conflicts"]
