"""Asks a model about each file, and keeps the links that hold up."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from codex.analysis.targets import as_path
from codex.chat.enrich import asking
from codex.chat.enrich.records import (
    Proposal,
    changing_records,
    feed_name,
    proposal_id,
    read_records,
)
from codex.chat.llm import Message, Model, ModelError, connect
from codex.database.connection import Row
from codex.errors import NotFoundError, UsageError
from codex.model.ids import file_id, normal_path
from codex.model.rows import words
from codex.session import Session
from codex.sources.code.languages import language_of
from codex.sources.listing import Listing
from codex.support.answer import Answer
from codex.support.dates import timestamp
from codex.support.text import read_text

DEFAULT_LIMIT = 20
MAX_CANDIDATES = 80
# The top of the band for weak inferences, so that a parsed link always outranks a model's.
MAX_CONFIDENCE = 0.55


@dataclass(frozen=True)
class Rejection:
    source: str
    target: str | None
    reason: str


@dataclass(frozen=True)
class Enrichment:
    files: tuple[str, ...]
    """Those that the model was asked about; in a dry run, those that it would be."""
    remaining: int
    """How many more files the limit held back."""
    proposals: tuple[Proposal, ...] = ()
    rejected: tuple[Rejection, ...] = ()


class _Subject(NamedTuple):
    path: str
    row: Row
    text: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text[: asking.MAX_CHARACTERS].encode()).hexdigest()[:16]


def propose(
    session: Session,
    paths: Sequence[str] = (),
    *,
    limit: int = DEFAULT_LIMIT,
    again: bool = False,
    dry_run: bool = False,
) -> Answer[Enrichment]:
    """Ask about the documents, or the files in `paths`, that are new or changed since last time."""
    if limit < 1:
        raise UsageError("the limit must be at least 1")
    model = None if dry_run else connect(session.settings)
    asked = read_records(session.settings).asked
    listed = session.answer(lambda reader: reader.rows("enrich/subjects"))
    subjects = _chosen(session, listed.data, paths)
    due = [each for each in subjects if again or asked.get(each.path) != each.digest]
    files, remaining = tuple(each.path for each in due[:limit]), len(due[limit:])
    if model is None:
        return Answer(Enrichment(files, remaining), listed.warnings, listed.complete)
    run = _Run(session, model)
    run.forget_deleted_files()
    with session.progress.task("Asking the model", len(files)) as advance:
        for done, subject in enumerate(due[:limit]):
            try:
                run.ask_about(subject)
            except ModelError as error:
                kept = f". Its answers on {done} of {len(files)} files are kept" if done else ""
                raise ModelError(f"{error}{kept}") from None
            advance(1)
    synced = session.sync()
    result = Enrichment(files, remaining, tuple(run.proposals), tuple(run.rejected))
    return Answer(result, (*run.warnings, *synced.warnings), synced.complete)


def _chosen(session: Session, rows: list[Row], paths: Sequence[str]) -> list[_Subject]:
    own = set(Listing(session.settings).files)  # A feed can claim anything of any path.
    by_path = {row["path"]: row for row in rows if row["path"] in own}
    chosen = set() if paths else {path for path in by_path if language_of(path).role == "document"}
    for given in paths:
        path = as_path(session.settings, given.removeprefix("file:"))
        below = {each for each in by_path if path in (".", each) or each.startswith(f"{path}/")}
        if not below:
            raise NotFoundError(f"`{given}` is no code or document that link inference reads")
        chosen |= below
    root = session.settings.root
    texts = {
        path: read_text(root / path, path, limit=2**28, keep_conflicts=True)
        for path in sorted(chosen)
    }
    return [_Subject(path, by_path[path], text) for path, text in texts.items() if text.strip()]


class _Run:
    def __init__(self, session: Session, model: Model) -> None:
        self._session = session
        self._model = model
        self._root: Path = session.settings.root
        self.proposals: list[Proposal] = []
        self.rejected: list[Rejection] = []
        self.warnings: list[str] = []

    def forget_deleted_files(self) -> None:
        with changing_records(self._session.settings) as records:
            before = len(records.proposals)
            records.asked = {path: d for path, d in records.asked.items() if self._exists(path)}
            records.proposals = [
                each
                for each in records.proposals
                if self._exists(each.source) and self._exists(each.target)
            ]
        if dropped := before - len(records.proposals):
            self.warnings.append(f"proposals dropped because a file is gone: {dropped}")

    def ask_about(self, subject: _Subject) -> None:
        shared = dict.fromkeys(words(f"{subject.path} {subject.text[: asking.MAX_CHARACTERS]}"), 1)
        rows = self._rows("candidates", subject.path, words=shared, limit=MAX_CANDIDATES)
        candidates = [row for row in rows if self._exists(row["path"])]
        message = Message("user", asking.question(subject.row, subject.text, candidates))
        reply = self._model.complete([message], system=asking.INSTRUCTIONS)
        links = asking.listed_links(reply.text) if reply.stop == "end" else None
        if links is None:
            cut = (
                "was cut off at `max_tokens`" if reply.stop == "length" else "held no list of links"
            )
            self.warnings.append(f"{subject.path}: the model's reply {cut}; nothing was changed")
            return
        if len(subject.text) > asking.MAX_CHARACTERS:
            seen = f"{asking.MAX_CHARACTERS:,}"
            self.warnings.append(f"{subject.path}: the model saw only the first {seen} characters")
        valid = self._validated(subject.path, links)
        with changing_records(self._session.settings) as records:
            kept = [each for each in valid if each.id not in records.withdrawn]
            others = [each for each in records.proposals if each.source != subject.path]
            records.proposals = others + kept
            records.asked[subject.path] = subject.digest
        self.proposals += kept
        self.rejected += [
            Rejection(each.source, each.target, "it was withdrawn")
            for each in valid
            if each not in kept
        ]

    def _validated(self, source: str, links: list[Any]) -> list[Proposal]:
        suggestions = []
        for given in links[: asking.MAX_LINKS]:
            try:
                found = asking.suggestion(given)
            except ValueError as error:
                target = given.get("target") if isinstance(given, dict) else None
                named = asking.one_line(target) if isinstance(target, str) else None
                self.rejected.append(Rejection(source, named, str(error)))
            else:
                path = normal_path(found.target.removeprefix("file:"))
                suggestions.append(found._replace(target=path))
        if extra := len(links[asking.MAX_LINKS :]):
            reason = f"{extra} more than the limit of {asking.MAX_LINKS} links"
            self.rejected.append(Rejection(source, None, reason))
        rows = self._rows("targets", source, ids=[file_id(each.target) for each in suggestions])
        is_linked = {row["path"]: row["linked"] for row in rows if self._exists(row["path"])}
        stamp = f"model:{self._model.name}", timestamp(datetime.now(UTC).replace(microsecond=0))
        valid: dict[str, Proposal] = {}
        for target, kind, confidence, rationale in suggestions:
            if target not in is_linked:
                self.rejected.append(Rejection(source, target, "no such file in the graph"))
            elif target == source:
                self.rejected.append(Rejection(source, target, "it links the file to itself"))
            elif is_linked[target] or target in valid:
                self.rejected.append(Rejection(source, target, "they are already linked"))
            else:
                link = source, target, kind, min(confidence, MAX_CONFIDENCE), rationale
                valid[target] = Proposal(proposal_id(source, target), *link, *stamp)
        return list(valid.values())

    def _rows(self, query: str, path: str, **parameters: Any) -> list[Row]:
        feed = feed_name(self._session.settings)
        return self._session.project.rows(
            f"enrich/{query}", id=f"file:{path}", feed=feed, **parameters
        )

    def _exists(self, path: str) -> bool:
        """The graph also holds files that a plan or a feed only names."""
        return os.path.isfile(self._root / path)
