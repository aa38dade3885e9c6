"""One sync, from the scan to the last write."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple

from codex.database.endpoint import uses_local_server
from codex.database.project import Project, ProjectState
from codex.database.writer import Writer
from codex.model.ids import class_of
from codex.model.rows import Link, Properties
from codex.settings import Settings, Table
from codex.sources.branches.options import options_of
from codex.support.dates import timestamp
from codex.support.globs import matcher_pattern
from codex.support.progress import Progress
from codex.sync.claims import Claims
from codex.sync.diff import Change, Diff
from codex.sync.intake import take_in
from codex.sync.ledger import Ledger, peek_sources
from codex.sync.memory import look, recall, remember
from codex.sync.ownership import may_write, not_the_owner, owner_of
from codex.sync.reconcile import reconcile
from codex.sync.report import Counts, SyncReport, problems, source_counts
from codex.sync.scan import Scan, scan
from codex.sync.upgrade import upgraded
from codex.sync.waiting import Waiting
from codex.sync.workspace_lock import ledger_path, with_ledger
from codex.sync.worktrees import drop_removed_worktrees

_MOST_NOTICES_KEPT = 5_000  # Every question reads them with the project's state.


class DatabaseSettings(Table, frozen=True):
    send_private: bool = False
    """Whether a server other than the local one is sent facilities' hosts, paths and versions."""


class Synced(NamedTuple):
    report: SyncReport
    new_notices: frozenset[str] = frozenset()
    """Those that the graph did not hold before this sync."""
    state: ProjectState | None = None
    """Where nothing had to be done, the state that the graph was found in."""


def sync(
    settings: Settings,
    project: Project,
    progress: Progress,
    *,
    rebuild: bool = False,
    take_over: bool = False,
    if_changed: bool = False,
    hurried: bool = False,
) -> Synced:
    """With `if_changed`, it takes no lock when this process knows that nothing has.

    If `hurried`, a large first reading or writing of symbols is left to a later sync.
    """
    withhold, last, early = _withholds(settings), recall(settings), None
    if if_changed and last and last.kept and last.serves(settings, withhold):
        state = project.state()
        if state.token == last.revision[0] and not state.writing and (hurried or not state.waiting):
            if last.began_after_the_question():
                return Synced(SyncReport(), state=state)
            early = look(settings, last.known, last, withhold)
            if not early.differs_from(last):
                touched = {each.state[:2]: each.state for each in early.scan.touched}
                known = {**last.known, **touched} if touched else last.known
                remember(replace(early, known=known, revision=last.revision))
                return Synced(SyncReport(), state=state)

    def run(ledger: Ledger) -> Synced:
        state = upgraded(project, project.state())
        if last and last.revision == _revision(ledger):
            ledger.sources = dict(last.known)
            seen = early or look(settings, last.known, last, withhold, rebuild)
        else:
            seen = look(settings, ledger.sources, last, withhold, rebuild)
        if take_over or may_write(settings, state, ledger.fact("token")):
            drop_removed_worktrees(settings, project, ledger, progress)
            synced = _Sync(settings, project, state, seen.scan, ledger, progress).run(
                rebuild, hurried
            )
            remember(replace(seen, known=ledger.sources, revision=_revision(ledger)))
            return synced
        if rebuild or seen.scan.digest().split("+")[0] != state.digest.split("+")[0]:
            raise not_the_owner(state)
        return Synced(SyncReport())

    return with_ledger(settings, progress, run)


def _revision(ledger: Ledger) -> tuple[str, int]:
    return ledger.fact("token", ""), ledger.fact("next_batch", 1)


def is_current(settings: Settings, state: ProjectState) -> bool:
    """Whether the graph was made from the sources as they are now. Nothing is written."""
    last, withhold = recall(settings), _withholds(settings)
    if last and last.kept and last.revision[0] == state.token:
        return look(settings, last.known, last, withhold).scan.digest() == state.digest
    known = peek_sources(ledger_path(settings))
    return scan(settings, known, withhold_private=withhold).digest() == state.digest


def _withholds(settings: Settings) -> bool:
    return not (settings.table("database", DatabaseSettings).send_private or uses_local_server())


class _Sync:
    def __init__(
        self,
        settings: Settings,
        project: Project,
        state: ProjectState,
        found: Scan,
        ledger: Ledger,
        progress: Progress,
    ) -> None:
        self._owner = owner_of(settings)
        self._shared = options_of(settings).shared
        self._project = project
        self._state = state
        self._scan = found
        self._ledger = ledger
        self._progress = progress
        self._token: str | None = None
        self._changed_file_links = False
        self._report = SyncReport(source_counts(found, ledger))

    def run(self, rebuild: bool, hurried: bool) -> Synced:
        ledger, state = self._ledger, self._state
        in_step = state.token and state.token == ledger.fact("token") and not state.writing
        claims = Claims(ledger, self._scan.withhold_private)
        waiting = Waiting(self._scan, ledger, hurried, is_graph_empty=not state.token)
        take_in(self._scan, ledger, claims, self._progress, waiting.held, waiting.released)
        if state.writing:
            self._begin()  # The last writer may still be at it, and must stop before we look.
        if rebuild or not in_step:
            with self._progress.task("Comparing with the database"):
                reconcile(self._project, self._scan, ledger, claims)

        summary = self._summary()
        summary["waiting"] = len(waiting.held)
        if not in_step or any(getattr(state, key) != value for key, value in summary.items()):
            self._begin()
        self._write_changes()
        if self._token:
            now = timestamp(datetime.now(UTC).replace(microsecond=0))
            summary["states_token"] = self._token
            is_same = in_step and not rebuild and not self._changed_file_links
            summary["links_tokens"] = state.links_token if is_same else self._token, self._token
            self._project.set_state(self._token, writing=False, synced_at=now, **summary)
        return Synced(self._report, frozenset(summary["notices"]).difference(state.notices))

    def _begin(self) -> str:
        if self._token is None:
            self._token = self._project.begin_writing(self._state, **self._owner)
            self._ledger.set_fact("token", self._token)
        return self._token

    def _write_changes(self) -> None:
        """Also commits the ledger. A kill after that leaves `writing` set, so it is repaired."""
        diff = Diff(self._ledger, self._scan.loaders)
        changes: Iterator[Change[Any]] = chain(diff.entity_changes(), diff.relationship_changes())
        first = next(changes, None)
        if first is None:
            self._ledger.commit()
            return
        size = diff.size()
        with (
            self._progress.task("Writing the graph", size) as advance,
            closing(Writer(self._project, self._begin(), advance, size)) as writer,
        ):
            for key, properties, is_new in chain([first], changes):
                if isinstance(key, Link):
                    writer.relationship(key, properties, is_new)
                    _count(self._report.relationships, properties, is_new)
                    self._changed_file_links = self._changed_file_links or _joins_files(key)
                else:
                    writer.entity(key, properties, is_new)
                    _count(self._report.entities, properties, is_new)
            writer.flush()
            self._ledger.commit()
            writer.wait()

    def _summary(self) -> dict[str, Any]:
        unreadable, notices = problems(self._scan, self._ledger, _MOST_NOTICES_KEPT)
        sources = self._scan.sources.values()
        shared, pattern = self._shared, self._state.shared_pattern
        return self._owner | {
            "shared": shared,
            "shared_pattern": pattern if shared == self._state.shared else matcher_pattern(shared),
            "digest": self._scan.digest(),
            "sources": len({found.source.name for found in sources if found.source.files}),
            "unreadable": unreadable,
            "notices": notices,
        }


def _joins_files(link: Link) -> bool:
    return class_of(link.source) == class_of(link.target) == "File"


def _count(counts: Counts, properties: Properties | None, is_new: bool) -> None:
    if is_new:
        counts.added += 1
    elif properties is None:
        counts.removed += 1
    else:
        counts.changed += 1
