"""Finds a tree's files on a facility, and fetches one of each content."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from codex.errors import InputError
from codex.sources.facilities.exploring import mdsplus
from codex.sources.facilities.exploring.commands import RemoteCommands
from codex.sources.facilities.exploring.names import shell_word
from codex.sources.signals.nodes import MODEL

MAX_FILE_BYTES = 64 * 2**20

# For each shot: its number, which candidate was readable, and the checksums of its two files.
_LOCATING = r"""
digest() { [ -f "$1" ] && [ -r "$1" ] && { sha256sum || shasum -a 256 || cksum; } <"$1"; }
locate() {
  shot=$1 index=0
  shift
  for stem; do
    if tree=$(digest "$stem.tree" 2>/dev/null); then
      data=$(digest "$stem.characteristics" 2>/dev/null)
      printf '%s\t%s\t%s\t%s\n' "$shot" $index "$tree" "$data"
      return
    fi
    index=$((index + 1))
  done
}
"""
_LOCATED = re.compile(r"^(-?\d+)\t(\d+)\t(.+)\t(.*)$", re.M)


class ShotFiles(NamedTuple):
    shot: int
    stem: str
    """The path of both files, less the extension."""
    structure: str
    """The checksum of the `.tree` file."""
    characteristics: str
    """That of the `.characteristics` file. Empty where it cannot be read."""


def locate(
    work: RemoteCommands,
    tree: str,
    shots: Iterable[int],
    variables: Mapping[str, str],
    folders: Iterable[str],
) -> list[ShotFiles]:
    """Where the variables point, and then in the `folders` where scans met the tree's files."""
    stems = {
        shot: [
            f"{folder.rstrip('/')}/{tree}_{'model' if shot == MODEL else f'{shot:03}'}"
            for folder in (*mdsplus.folders(variables, tree, shot), *folders)
        ]
        for shot in shots
    }
    if not any(stems.values()):
        return []
    calls = (f"locate {shot} {' '.join(map(shell_word, each))}" for shot, each in stems.items())
    result = work.complete(f"signals: find the files of {tree}", _LOCATING + "\n".join(calls))
    return [
        ShotFiles(int(shot), stems[int(shot)][int(index)], structure, characteristics)
        for shot, index, structure, characteristics in _LOCATED.findall(result.stdout)
    ]


def fetch(work: RemoteCommands, path: str) -> bytes:
    script = f"head -c {MAX_FILE_BYTES + 1} {shell_word(path)}"
    content, result = work.download(f"signals: read {path}", script, MAX_FILE_BYTES)
    if result.exit:
        raise InputError(f"cannot be read: {result.stderr.strip()[:200]}", path)
    return content


def fetch_outputs(
    work: RemoteCommands, title: str, scripts: Mapping[str, str]
) -> tuple[dict[str, str], str]:
    """What each script printed, and the first one's standard error."""
    mark = f"end-{os.urandom(12).hex()}"
    script = "".join(
        f"{{ {each}; }}{' 2>/dev/null' * bool(index)}; printf %s {mark}\n"
        for index, each in enumerate(scripts.values())
    )
    content, result = work.download(title, script, MAX_FILE_BYTES, prepare=True)
    outputs = content.decode(errors="replace").split(mark) + [""] * len(scripts)
    return dict(zip(scripts, outputs, strict=False)), result.stderr
