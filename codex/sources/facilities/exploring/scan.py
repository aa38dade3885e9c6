"""Lists a directory of a facility within limits, and reads its scripts."""

import os
import tempfile
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass

from codex.errors import InputError, NotFoundError, UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring import find_script
from codex.sources.facilities.exploring.closing import take_over
from codex.sources.facilities.exploring.commands import DROPPED, RemoteCommands
from codex.sources.facilities.exploring.errors import RemoteError
from codex.sources.facilities.exploring.exploration import refuse_settled
from codex.sources.facilities.exploring.names import given_path
from codex.sources.facilities.exploring.records import now
from codex.sources.facilities.exploring.walk import Walk
from codex.sources.facilities.facts import Fact, Step
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.layout import LISTINGS
from codex.sources.facilities.scripts import language_of, uses
from codex.sources.facilities.survey import (
    SETTLED,
    Survey,
    is_pattern,
    is_within,
    lineage,
    parent_of,
)
from codex.sources.signals.references import references
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress
from codex.support.text import decode

_MAX_KNOWN_BYTES = 100_000  # They are arguments of `find`.


@dataclass(frozen=True)
class Scanned:
    exploration: str
    path: str
    state: str
    """`explored` or `partial`: what the path becomes when the exploration is finished."""
    reason: str | None = None
    directories: int = 0
    files: int = 0
    excluded: int = 0
    already_known: int = 0
    """Explored or skipped directories, which were not entered."""
    scripts: int = 0
    packages: tuple[str, ...] = ()
    trees: tuple[str, ...] = ()
    references: int = 0
    """The places where scripts name a signal."""
    shot_files: int = 0
    """They are summed up as their trees' shots, and are not among `files`."""


def scan(
    settings: Settings,
    facility_id: str,
    path: str | None = None,
    *,
    explorer: str | None = None,
    depth: int | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    again: bool = False,
    progress: Progress = SILENT,
) -> Answer[Scanned]:
    """List `path`, or else the exploration's own. `finish` keeps the result."""
    if any(given is not None and not 1 <= given <= 10**9 for given in (depth, limit)):
        raise UsageError("the depth and the limit are from 1 to 1,000,000,000")
    work = RemoteCommands(settings, facility_id, explorer, timeout)
    store, lease = work.store, work.lease
    root = lease.path if path is None else given_path(settings, store.config, path)
    if root is None:
        raise UsageError("give a path to scan")
    again = again or (lease.again and lease.path is not None and is_within(root, lease.path))
    known, warnings = _claim(work, root, again)
    if not again and known.survey.standing(root).state == "explored":
        notice = f"{root} is already explored, so it was not listed: give --again to list it"
        return Answer(Scanned(lease.id, root, "explored", already_known=1), (*warnings, notice))

    passed_over = _settled_below(known.survey, root, ("skipped",) if again else SETTLED)
    depth, limit = depth or store.site.options.scan_depth, limit or store.site.options.scan_entries
    step = Step(now(), listing=f"{lease.id}.{os.urandom(4).hex()}.jsonl.gz", root=root)
    step.despite_excludes = store.config.covers_folder(root)
    with tempfile.TemporaryFile(dir=store.folder) as spool:
        walk = Walk(root, depth, limit, set(passed_over), spool)
        script = find_script.listing_script(root, depth, store.config, passed_over)
        with progress.task("Listing") as advance:
            result = work.execute(f"scan {root}", script, lambda data: walk.feed(data, advance))
        _refuse_unlistable(work, known.survey, root, result.exit)
        endings = {
            "stopped": f"the limit of {limit:,} entries was reached",
            "timeout": f"the time limit of {work.seconds:g} s was reached",
            "dropped": DROPPED,
        }
        if result.ending == "dropped" and not walk.entries:
            raise RemoteError(f"{DROPPED} before anything was listed")
        if result.ending in endings:
            walk.cut_short(endings[result.ending])
        if result.stderr or result.exit:
            walk.note_errors(result.stderr)
        read, unreadable = _read_scripts(work, walk, root, known.things["package"], progress)
        walk.write(store.folder / LISTINGS / str(step.listing))
    reads = [each for entry in walk.scripts for each in entry.reads or () if each[2] != "doubtful"]
    read_trees = {name.partition("::")[0] for name, _, _ in reads} - {""}
    opened: set[tuple[str, str]] = {use for entry in walk.scripts for use in entry.uses or ()}
    used = sorted(opened | {("tree", name) for name in read_trees})
    step.facts = [Fact("tree", name) for kind, name in used if kind == "tree"]
    work.keep(step)

    reason = "; ".join(walk.reasons[:5]) or None
    warnings += (f"the scan of {root} is partial: {reason}",) if reason else ()
    warnings += (f"some scripts could not be read: {unreadable}",) if unreadable else ()
    scanned = Scanned(
        exploration=lease.id,
        path=root,
        state="partial" if reason else "explored",
        reason=reason,
        directories=len(walk.directories) - 1 - walk.excluded,
        files=walk.files,
        excluded=walk.excluded,
        already_known=len(passed_over),
        scripts=read,
        packages=tuple(name for kind, name in used if kind == "package"),
        trees=tuple(name for kind, name in used if kind == "tree"),
        references=sum(certainty == "sure" for _, _, certainty in reads),
        shot_files=walk.shot_files,
    )
    return Answer(scanned, warnings)


def _claim(work: RemoteCommands, root: str, again: bool) -> tuple[Knowledge, tuple[str, ...]]:
    """Extend the lease to `root`. The knowledge includes this exploration's earlier scans."""
    store = work.store
    with store.locked():
        lease = work.current_lease()
        warnings = take_over(store, root, lease.id)
        known = store.knowledge(store.visit_of(lease, "finished"))
        if not again and (standing := known.survey.standing(root)).state == "skipped":
            refuse_settled(root, standing)
        if not any(is_within(root, held) for held in lease.held):
            lease.held.append(root)
        store.renew(lease)
    return known, warnings


def _settled_below(survey: Survey, root: str, states: tuple[str, ...]) -> list[str]:
    """The highest directories under `root` in these states, as many as `find` can be told."""
    below = {
        path
        for path, place in survey.places.items()
        if path != root and is_within(path, root)
        if place.fields.get("coverage") == "whole" or "state" in place.fields
        if survey.standing(path).state in states
    }
    highest = (path for path in below if below.isdisjoint(lineage(parent_of(path))))
    found, room = [], _MAX_KNOWN_BYTES
    for path in sorted(highest, key=lambda path: (survey.standing(path).state != "skipped", path)):
        if (room := room - len(path.encode()) - 30) > 0:
            found.append(path)
    return found


def _refuse_unlistable(work: RemoteCommands, survey: Survey, root: str, status: int | None) -> None:
    if status == find_script.NOT_A_DIRECTORY:
        raise UsageError(f"{root} is not a directory")
    if status == find_script.UNREADABLE:
        raise RemoteError(f"{root} cannot be read by this account")
    if status == find_script.MISSING:
        cause = f"{root} does not exist at `{work.store.config.id}`"
        if is_pattern(root):
            cause += "; patterns are not expanded, so scan each directory that it matches"
        elif root in survey.places or root == work.lease.path:
            work.keep(Step(now(), [Fact("path", root, retracted="missing")]))
            cause += "; `finish` will record that"
        raise NotFoundError(cause)


def _read_scripts(
    work: RemoteCommands, walk: Walk, root: str, packages: Container[str], progress: Progress
) -> tuple[int, str]:
    """Fill in what each script uses. Gives the number read, and the first complaint."""
    if not walk.scripts:
        return 0, ""
    limit = work.store.site.options.scan_scripts
    mark = f"end-{os.urandom(12).hex()}"
    modules = {
        entry.path.lower().removesuffix(".py").removesuffix("/__init__") for entry in walk.scripts
    }
    held, read = b"", 0

    def is_own(path: str, name: str) -> bool:
        """A module beside the script, or a package that holds it."""
        holders = (each for each in lineage(path.lower()) if each.endswith(f"/{name}"))
        candidates = (f"{parent_of(path).lower()}/{name}", *holders)
        return name not in packages and not modules.isdisjoint(candidates)

    def take(data: bytes) -> bool:
        nonlocal held, read
        *contents, held = (held + data).split(mark.encode())
        for entry, content in zip(walk.scripts[read : read + len(contents)], contents, strict=True):
            with suppress(InputError):  # It is not text.
                text = decode(content)
                entry.reads = list(references(str(language_of(entry.path)), text))
                entry.uses = [
                    (kind, name)
                    for kind, name, _ in uses(entry.path, text)
                    if kind == "tree" or not is_own(entry.path, name)
                ]
        read += len(contents)
        advance(len(contents))
        return True

    paths = [entry.path for entry in walk.scripts[:limit]]
    complaint, cause = "", f"the limit of {limit:,} scripts was reached"
    with progress.task("Reading scripts", len(paths)) as advance:
        try:
            script = find_script.reading_script(paths, mark)
            result = work.execute(f"scan {root}: read scripts", script, take)
            complaint = result.stderr.partition("\n")[0]
        except RemoteError as error:  # The listing is still worth keeping.
            complaint = str(error)
    if read < len(paths):
        cause = "the reading of scripts was cut short"
    for entry in walk.scripts[read:]:
        walk.mark_cut(parent_of(entry.path), cause)
    return read, complaint
