"""The inputs of one `load`: each is staged and checked, and only then are any stored."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO, NamedTuple

from codex.errors import InputError, UsageError
from codex.sources.feeds import formats
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.loaded import LoadedFeeds
from codex.sources.feeds.loader import FeedLoader
from codex.sources.feeds.options import RECEIPT_VERSION, FeedOptions, Receipt
from codex.sources.feeds.spool import Spool, batches
from codex.sources.feeds.streams import Streams
from codex.support.progress import Progress

STANDARD_INPUT = "-"


class _Checked(NamedTuple):
    feed: Feed
    receipt: Receipt
    reading: Spool


class StagedFeeds:
    def __init__(
        self, loaded: LoadedFeeds, staging: Path, spools: ExitStack, progress: Progress
    ) -> None:
        self.warnings: list[str] = []
        self._loaded = loaded
        self._loader = FeedLoader(loaded.settings)
        self._staging = staging
        self._spools = spools
        self._progress = progress
        self._streams = Streams(loaded, staging, self.warnings)
        self._checked: list[_Checked] = []
        self._unchanged: list[tuple[Path, str]] = []
        self._staged = 0

    def receive(
        self, given: Path | str | IO[bytes], name: str | None, options: FeedOptions
    ) -> None:
        if isinstance(given, Path | str):
            path = Path(given).absolute()
            label = origin = self._loaded.origin(path)
            title = name or origin.rpartition("/")[2]
            if origin in self._loaded.sources:  # The sync reads it, and reports its faults.
                if name is not None or options != FeedOptions():
                    cause = "is read where it is, so its options go under [feeds] in codex.toml"
                    raise UsageError(f"{origin} {cause}")
                return
            with _opened(path, label) as stream:
                staged = self._stage(stream)
            if not path.is_file():  # A pipe's name says nothing about what comes through it.
                origin, title = STANDARD_INPUT, name or "stdin"
            else:
                _copy_time(path, staged)
        else:
            label, origin, title = "standard input", STANDARD_INPUT, name or "stdin"
            staged = self._stage(given)

        feed = self._loader.feed(staged, label, title, options)
        kind = formats.detect(feed)
        if kind == "jsonld" and options != FeedOptions():
            raise UsageError(f"{label} is JSON-LD, which takes no prefix, root or provider")
        if kind == "events":
            self._streams.receive(feed, origin)
            return
        if origin == STANDARD_INPUT and name is None:
            with open(staged, "rb") as stream:
                title = f"stdin-{hashlib.file_digest(stream, 'sha256').hexdigest()[:8]}"
        receipt = Receipt(RECEIPT_VERSION, title, (origin if name is None else name,), options)
        self._check(staged, label, receipt)

    def store(self) -> Iterator[tuple[Feed, Spool]]:
        """Put everything on the loaded. Gives each copy with its reading."""
        self._streams.store()
        for staged, name in self._unchanged:
            _copy_time(staged, self._loaded.path(name))
        for feed, receipt, _ in self._checked:
            earlier = self._earlier_version(receipt)
            name = self._loaded.put(feed.path, receipt, earlier)
            _copy_time(feed.path, self._loaded.path(name))
            if earlier is None and len(self._loaded.namesakes(receipt.name)) > 1:
                self.warnings.append(
                    f"another file called {receipt.name} is loaded too, so {feed.name} is kept "
                    f"beside it as {name}; if it is a new version, unload the other"
                )
        # Only now, since storing one copy can rename another.
        latest = {self._earlier_version(each.receipt): each for each in self._checked}
        for final, (feed, _, reading) in latest.items():
            yield feed._replace(path=self._loaded.path(final or "")), reading

    def _check(self, staged: Path, label: str, receipt: Receipt) -> None:
        earlier = self._earlier_version(receipt)
        before = self._loaded.receipts[earlier].options if earlier else FeedOptions()
        options = FeedOptions(workspace=str(self._loaded.settings.root)).over(receipt.options)
        options = options.over(before)
        for name, other in self._loaded.namesakes(receipt.name).items():
            alike = other.options == options and earlier in (None, name)
            if alike and filecmp.cmp(staged, self._loaded.path(name), shallow=False):
                if earlier is None:
                    self.warnings.append(
                        f"{label} is already loaded, as {self._loaded.about(name)}"
                    )
                self._unchanged.append((staged, name))
                return
        feed = self._loader.feed(staged, label, receipt.name, options)
        receipt = Receipt(RECEIPT_VERSION, receipt.name, receipt.origins, options)
        reading = self._spools.enter_context(closing(Spool(self._staging)))
        with self._progress.task(f"Checking {label}"):
            for batch in batches(formats.read(feed), 50):
                reading.add(batch)
        self._checked.append(_Checked(feed, receipt, reading))

    def _earlier_version(self, receipt: Receipt) -> str | None:
        """A copy from the same path. One that is loaded by name has that name as its origin."""
        for name, other in self._loaded.namesakes(receipt.name).items():
            if other.origins == receipt.origins and not other.stream:
                return name
        return None

    def _stage(self, stream: IO[bytes]) -> Path:
        """What is checked must be what is stored, even if the original is being rewritten."""
        self._staged += 1
        path = self._staging / str(self._staged)
        with open(path, "wb") as copy:
            shutil.copyfileobj(stream, copy, 2**20)
        return path


def _copy_time(original: Path, copy: Path) -> None:
    """An index is compared with the code by when it was made, not when it was loaded."""
    stat = original.stat()
    if not copy.is_symlink():
        os.utime(copy, ns=(stat.st_atime_ns, stat.st_mtime_ns))


def _opened(path: Path, label: str) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", label) from None
