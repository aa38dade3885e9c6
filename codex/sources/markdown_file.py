"""Reads a plan or task file, which may show git's conflict markers as an example."""

from pathlib import Path

from codex.support.conflicts import conflicts_in
from codex.support.fences import fenced_blocks
from codex.support.git import GitError, git
from codex.support.text import read_text


def read_markdown(root: Path, file: str) -> str:
    """Markers inside one code fence or comment are an example, unless a merge just left them."""
    text = read_text(f"{root}/{file}", file, keep_conflicts=True)
    if conflicts := conflicts_in(text):
        lines = text.split("\n")
        closed = (block.lines for block in fenced_blocks(lines) if block.closed)
        block_at = {index + 1: block for block in closed for index in block}
        written = _as_written(root, file)
        for conflict in conflicts:
            is_shown = conflict.last - 1 in block_at.get(conflict.first, ())
            ends = {lines[conflict.first - 1], lines[conflict.last - 1]}
            if not is_shown or (written is not None and not ends <= written):
                raise conflict.fault(file)
    return text


def _as_written(root: Path, file: str) -> set[str] | None:
    """The lines of both sides, while git holds the file as unmerged."""
    try:
        sides = [git(root, "cat-file", "blob", f":{stage}:./{file}") for stage in (2, 3)]
    except GitError:
        return None
    return {line for side in sides for line in side.splitlines()}
