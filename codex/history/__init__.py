"""When files last changed, as git tells it, so that a fresh clone gives the same answer."""

from codex.history.edits import Edit, History
from codex.history.git import GitError, path_in_repository

__all__ = ["Edit", "GitError", "History", "path_in_repository"]
