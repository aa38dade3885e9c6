"""The two files that hold what a model proposed and what the user withdrew.

The proposals are a native snapshot. A snapshot may not be empty, so the rest is kept beside it.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from filelock import FileLock

from codex.settings import Settings
from codex.sources.feeds.options import FEED_FOLDER, PROPOSALS_FEED, folder
from codex.support.disk import ignored_folder
from codex.support.versioned import (
    read_versioned,
    write_versioned,
)

VERSION = 1
PROVIDER = "codex-enrich"

T = TypeVar("T")


@dataclass(frozen=True)
class Proposal:
    id: str
    source: str
    target: str
    kind: str
    confidence: float
    rationale: str
    created_by: str
    created_at: str


@dataclass
class Records:
    proposals: list[Proposal]
    asked: dict[str, str]
    """For each file that a model has seen, the digest of what it saw."""
    withdrawn: set[str]


class _Notes(msgspec.Struct):
    rationale: str = ""


class _Link(msgspec.Struct, rename="camel"):
    source_id: str
    target_id: str
    kind: str
    confidence: float
    created_by: str
    created_at: str
    metadata: _Notes
    id: str = ""


class _ProposalFeed(msgspec.Struct):
    links: list[_Link]


class _Progress(msgspec.Struct):
    asked: dict[str, str] = {}
    withdrawn: list[str] = []


def proposal_id(source: str, target: str) -> str:
    """The same whatever the kind, so that a withdrawn link cannot return as another."""
    return hashlib.sha256(f"{source}\0{target}".encode()).hexdigest()[:10]


def feed_name(settings: Settings) -> str:
    return f"{folder(settings, FEED_FOLDER)}/{PROPOSALS_FEED}"


def read_records(settings: Settings) -> Records:
    snapshot = _read(settings, feed_name(settings), _ProposalFeed) or _ProposalFeed([])
    progress = _read(settings, _progress_name(settings), _Progress) or _Progress()
    return Records(list(map(_proposal, snapshot.links)), progress.asked, set(progress.withdrawn))


@contextmanager
def changing_records(settings: Settings) -> Iterator[Records]:
    with FileLock(ignored_folder(settings.state_folder) / "enrich.lock"):
        records = read_records(settings)
        yield records
        # The feed goes first: after a kill between the two, a file is merely asked about again.
        _write(settings, feed_name(settings), _snapshot(records.proposals))
        asked, withdrawn = dict(sorted(records.asked.items())), sorted(records.withdrawn)
        progress = {"asked": asked, "withdrawn": withdrawn} if asked or withdrawn else None
        _write(settings, _progress_name(settings), progress)


def _progress_name(settings: Settings) -> str:
    return folder(settings, "enrich.json")


def _proposal(link: _Link) -> Proposal:
    source, target = (end.removeprefix("file:") for end in (link.source_id, link.target_id))
    details = (link.confidence, link.metadata.rationale, link.created_by, link.created_at)
    return Proposal(proposal_id(source, target), source, target, link.kind, *details)


def _snapshot(proposals: list[Proposal]) -> dict[str, Any] | None:
    if not proposals:
        return None
    paths = sorted({path for each in proposals for path in (each.source, each.target)})
    links = [
        _Link(
            f"file:{each.source}",
            f"file:{each.target}",
            each.kind,
            each.confidence,
            each.created_by,
            each.created_at,
            _Notes(each.rationale),
            each.id,
        )
        for each in sorted(proposals, key=lambda each: (each.source, each.target))
    ]
    return {
        "label": "Links proposed by a language model",
        "metadata": {"provider": PROVIDER},
        # Without `./`, a name with a colon would read as a URI.
        "artifacts": [{"id": f"file:{path}", "path": f"./{path}"} for path in paths],
        "links": links,
    }


def _read(settings: Settings, name: str, kind: type[T]) -> T | None:
    if not settings.reach(name).exists():
        return None
    cure = "restore it from git, or delete it"
    return read_versioned(settings.root / name, name, kind, VERSION, cure)


def _write(settings: Settings, name: str, content: dict[str, Any] | None) -> None:
    if content is None:
        settings.reach(name).unlink(missing_ok=True)
    else:
        write_versioned(settings.reach(name), content, VERSION)
