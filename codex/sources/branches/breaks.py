"""Finds the new code of one branch that works alone, but not with the changes of another."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import msgspec

from codex.model.generated import make
from codex.model.ids import file_id
from codex.model.records import Record, place
from codex.settings import Settings
from codex.sources.base import Lookup
from codex.sources.branches.causes import Cause, MergedFile
from codex.sources.branches.sides import Rivalry, Side
from codex.sources.branches.symbol_changes import (
    Change,
    Writing,
    changes_key,
    rivals_key,
)
from codex.sources.branches.trial import Trial
from codex.sources.branches.versions import Version
from codex.sources.code.mentions import Referrer
from codex.sources.code.options import InferenceOptions

_MAX_LABEL = 500


def link_breaks(settings: Settings, draft: Any, lookup: Lookup) -> Iterator[Record]:
    user, files = msgspec.structs.astuple(msgspec.convert(draft, Writing))
    options = settings.table("inference", InferenceOptions)
    reader_of = cache(lambda path, text: Version(path, text.encode()).reader)

    def changes(side: Side) -> list[Change]:
        return list(map(_decoded, lookup.offered(changes_key(side))))

    for text in lookup.offered(rivals_key(user)):
        _, changer, ground = msgspec.json.decode(text, type=Rivalry)
        theirs = [each for each in changes(changer) if user.branch not in each.shared_with]
        if not (words := {word for each in theirs for word in _endangered(each)}):
            continue
        steps = [(each, step.is_applied) for step in ground for each in changes(step.side)]
        later = [(each, True) for each in (*theirs, *changes(user))]
        trials = Trial(lookup, steps), Trial(lookup, steps + later)
        for code in files:
            # The base may have written hundreds of files, so it is searched before it is read.
            is_near = not user.end or any(word in code.text for word in words)
            if is_near and (reader := reader_of(code.path, code.text)):
                alone, merged = (Referrer(code.path, each, options) for each in trials)
                for cause, lines in MergedFile(code, reader, theirs, alone, merged).breaks():
                    yield _record(user, changer, code.path, cause, lines)


_decoded = lru_cache(maxsize=2_000)(msgspec.json.Decoder(Change).decode)


def _endangered(change: Change) -> Iterator[str]:
    """Words of which code that the change breaks has one. The empty one stands for any."""
    if change.action == "delete":
        yield ""
    for delta in change.deltas if change.action == "modify" else ():
        dotted = named.dotted if (named := delta.before or delta.after) else ""
        if delta.before or ("." in dotted and named and named.signatures):  # A new constructor.
            yield from dotted.split(".") if dotted else ()
            yield delta.name if delta.name.isidentifier() and delta.name != "default" else ""


def _record(user: Side, changer: Side, path: str, cause: Cause, lines: list[int]) -> Record:
    """It starts at a side that is not the base, which need not be in the graph."""
    return make.relationship(
        changer.branch if user.end else user.branch,
        "BREAKS",
        file_id(path),
        label=f"{changer.branch} {user.branch} {cause.name}"[:_MAX_LABEL],
        kind=cause.kind,
        symbols=[cause.name],
        changed_by=changer.branch,
        changed_at=cause.where,
        used_by=user.branch,
        lines=lines,
        rationale=cause.told,
        evidence=[place(path, lines[0])],
    )
