"""Branches: the work under way in a repository's worktrees and named refs, and the claims."""

from codex.sources.branches.loader import BranchLoader

LOADERS = (BranchLoader,)
