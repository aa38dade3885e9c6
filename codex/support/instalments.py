"""Records that every branch adds to. Each addition is a file of its own, so that git merges them.

`data/acks.json` stands for itself, if it exists, and for the files in `data/acks/`.
"""

import hashlib
import os
import posixpath
from pathlib import Path


def folder_of(name: str) -> str:
    return posixpath.splitext(name)[0]


def instalments(root: Path, name: str) -> list[str]:
    """Those that exist, as paths from `root`."""
    folder, extension = posixpath.splitext(name)
    added = sorted(os.listdir(root / folder)) if (root / folder).is_dir() else []
    names = [name, *(f"{folder}/{each}" for each in added if not each.startswith("."))]
    return [each for each in names if each.endswith(extension) and (root / each).is_file()]


def new_instalment(name: str, content: bytes) -> str:
    """Named by its content, so that two branches choose one name only for the same file."""
    folder, extension = posixpath.splitext(name)
    return f"{folder}/{hashlib.sha256(content).hexdigest()[:12]}{extension}"
