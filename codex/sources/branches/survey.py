"""Every branch with its edits. Git is asked only about what changed since the last survey."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from codex.errors import InputError
from codex.settings import Settings
from codex.sources.branches.memory import VERSION, Memory
from codex.sources.branches.options import options_of
from codex.sources.branches.stillness import files_stamp, refs_stamp
from codex.sources.branches.work import Survey
from codex.support.disk import replace_file
from codex.support.git import GitError, common_folder, path_in_repository
from codex.support.versioned import parse_versioned

MEMORY_FILE = "branches.json"


def survey(settings: Settings) -> Survey:
    """Needs no database, and changes nothing of git's. Empty outside a repository."""
    options = options_of(settings)
    common = common_folder(settings.root) if options.enabled else None
    if common is None:
        return Survey()
    started_ns, file = time.time_ns(), settings.state_folder / MEMORY_FILE
    asked = hashlib.sha256(os.fsencode(repr((settings.root, settings.tables)))).hexdigest()
    before, prefix = _recalled(file), path_in_repository(settings.root)
    now = Memory(asked=asked, refs=refs_stamp(common, started_ns))
    stamps = {
        worktree: files_stamp(f"{worktree}/{prefix}", look.folders, look.ignored, started_ns)
        for worktree, look in before.looks.items()
    }
    is_still = now.refs and now.refs == before.refs
    is_still = is_still and all(x.times and x == before.looks[at].stamp for at, x in stamps.items())
    if is_still and asked == before.asked and not any(map(os.path.lexists, before.missing)):
        return before.survey

    from codex.sources.branches.surveyor import survey_anew

    try:
        keep = survey_anew(settings, common, before, now, stamps, started_ns)
    except (GitError, OSError) as error:
        return Survey(unjudged=[f"the branches could not be looked at: {error}"])
    if keep and file.parent.is_dir():
        with suppress(OSError, UnicodeError):
            replace_file(file, msgspec.json.encode(now))
    return now.survey


def _recalled(file: Path) -> Memory:
    try:
        return parse_versioned(file.read_bytes(), MEMORY_FILE, Memory, VERSION)
    except (OSError, InputError):
        return Memory()
