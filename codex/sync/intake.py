"""Parses and links what a scan found changed. One source's fault never stops another."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from codex.errors import CodexError, InputError, located
from codex.sources.base import Parsed
from codex.support.progress import Progress
from codex.sync.claims import Claims
from codex.sync.ledger import Ledger, SourceKey, SourceState
from codex.sync.lookups import Directory, RecordingLookup
from codex.sync.parsing import readings
from codex.sync.scan import Scan, ScannedSource, is_as_scanned

T = TypeVar("T")


def take_in(
    scan: Scan,
    ledger: Ledger,
    claims: Claims,
    progress: Progress,
    held: Iterable[SourceKey] = (),
    released: Iterable[SourceKey] = (),
) -> None:
    first_new_batch = ledger.fact("next_batch", 1)
    for key in scan.removed:
        claims.retire(ledger.sources[key].parsed, ledger.sources[key].linked)
    ledger.forget_sources(scan.removed)
    ledger.save_sources(found.state for found in scan.touched)
    with (
        progress.task("Reading sources", len(scan.changed)) as advance,
        closing(readings([found[:2] for found in scan.changed])) as read,
    ):
        parsed = {}
        for index, items in read:
            parsed[index] = _parse(scan.changed[index], items, claims)
            advance(1)
    ledger.save_sources(parsed[index] for index in sorted(parsed))
    changed_offers = claims.settle()

    files = sorted(scan.listing.files + scan.listing.absent)
    directory = Directory(files, claims.offered)
    outdated = claims.askers(directory.changed_keys(ledger.files(), changed_offers))
    ledger.set_files(files)
    drafted = claims.drafted_since(first_new_batch)
    linked = []
    with progress.task("Linking sources"):
        for key, state in ledger.sources.items():
            if state.parsed >= first_new_batch and state.parsed not in drafted:
                claims.retire(state.linked)
                linked.append(state._replace(linked=0, link_fault=None))
            elif (
                state.parsed in drafted or state.linked in outdated or state.link_fault
            ) and key in scan.sources:
                linked.append(_link(scan.sources[key], state, claims, directory))
    ledger.save_sources(linked)
    claims.hold(ledger.sources[key].linked for key in held)
    claims.release(ledger.sources[key].linked for key in released)
    claims.settle()


def _parse(found: ScannedSource, items: Iterable[Parsed], claims: Claims) -> SourceState:
    loader, source, state = found
    try:
        batch = claims.add_batch(source.name, _blaming(items, source.name))
    except InputError as error:
        state = state._replace(fault=_describe(error, source.name))
    else:
        claims.retire(state.parsed)
        state = state._replace(parsed=batch, fault=None)
    if is_as_scanned(f"{loader.settings.root}/", found):
        return state
    return state._replace(stats="", digest="")  # Saved while it was read, so read it again.


def _link(
    found: ScannedSource, state: SourceState, claims: Claims, directory: Directory
) -> SourceState:
    lookup = RecordingLookup(directory)
    items = (
        item
        for draft in claims.drafts(state.parsed)
        for item in found.loader.link(found.source, draft, lookup)
    )
    try:
        batch = claims.add_batch(state.name, _blaming(items, state.name), lookup.asked)
    except InputError as error:
        return state._replace(link_fault=_describe(error, state.name))
    claims.retire(state.linked)
    return state._replace(linked=batch, link_fault=None)


def _blaming(items: Iterable[T], name: str) -> Iterator[T]:
    """Make any failure of a loader a fault of the source that it was reading."""
    try:
        yield from items
    except InputError:
        raise
    except CodexError as error:
        raise InputError(str(error), name) from error
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}", name) from error
    except MemoryError:
        raise InputError("needs more memory than there is", name) from None
    except RecursionError:
        raise InputError("is nested too deeply", name) from None
    except Exception as error:
        raise InputError(f"its loader failed, which is a bug: {error!r}", name) from error


def _describe(error: InputError, name: str) -> str:
    message = located(error.cause, error.file or name, error.line)
    return message.encode(errors="backslashreplace").decode()
