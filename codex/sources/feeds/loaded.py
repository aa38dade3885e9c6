"""The copies in `data/loaded/`, each with a receipt that says where it came from."""

import hashlib
import re
import shutil
from pathlib import Path

from codex.errors import NotFoundError, UsageError
from codex.settings import Settings
from codex.sources.feeds.loader import FeedLoader
from codex.sources.feeds.options import (
    FEED_FOLDER,
    LOADED_FOLDER,
    RECEIPT_SUFFIX,
    RECEIPT_VERSION,
    Receipt,
    folder,
    read_receipt,
)
from codex.sources.listing import Listing
from codex.support.disk import replacing
from codex.support.versioned import write_versioned

_UNSAFE = re.compile(r'^[. ]+|[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]|\.(?=receipt$)')
_MAX_NAME_BYTES = 180


class LoadedFeeds:
    """Copies that would share a name each add a hash of their origin to it.

    So names, and with them evidence and precedence, do not depend on the order of loading.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = folder(settings, LOADED_FOLDER)
        settings.reach(self.folder)
        self.receipts: dict[str, Receipt] = {}
        self.sources = {source.name for source in FeedLoader(settings).find(Listing(settings))}
        """Every feed that a sync reads, here or in the feed folder."""
        for source in sorted(self.sources):
            if (name := source.removeprefix(f"{self.folder}/")) != source:
                by_hand = Receipt(RECEIPT_VERSION, name, (source,))
                self.receipts[name] = read_receipt(settings, source) or by_hand

    def path(self, name: str) -> Path:
        return self.settings.reach(f"{self.folder}/{name}")

    def origin(self, path: Path | str) -> str:
        """A path as receipts spell it: from the workspace root if it is inside, else absolute."""
        whole = self.settings.root / path
        whole = whole.parent.resolve() / whole.name  # `latest.scip` may be a link that moves on.
        inside = whole.is_relative_to(self.settings.root)
        text = self.settings.relative(whole) if inside else whole.as_posix()
        return text.encode(errors="backslashreplace").decode()

    def namesakes(self, title: str) -> dict[str, Receipt]:
        key = file_name(title).casefold()  # Some disks do not tell letter case apart.
        return {n: r for n, r in self.receipts.items() if file_name(r.name).casefold() == key}

    def put(self, content: Path, receipt: Receipt, replaced: str | None) -> str:
        """Store a copy in place of the one named `replaced`, or beside the rest. Gives its name."""
        name = replaced
        if name is None:
            others = self.namesakes(receipt.name)
            for other, theirs in others.items():
                self._rename(other, _distinct_name(theirs))
            name = _distinct_name(receipt) if others else file_name(receipt.name)
        self._write_receipt(name, receipt)
        with open(content, "rb") as given, replacing(self.path(name)) as copy:
            shutil.copyfileobj(given, copy, 2**20)
        return name

    def remove(self, name: str) -> None:
        title = self.receipts[name].name
        self.path(name).unlink(missing_ok=True)
        self._drop_receipt(name)
        if len(others := self.namesakes(title)) == 1:
            ((last, receipt),) = others.items()
            self._rename(last, file_name(receipt.name))

    def find(self, wanted: str) -> list[str]:
        """The copies that the user means. One file of events may have gone to several providers."""
        origins = {self.origin(wanted), self.origin(Path(wanted).absolute()), wanted}
        receipts = self.receipts.items()
        exact = [n for n, _ in receipts if n == wanted or f"{self.folder}/{n}" in origins]
        exact = exact or [n for n, receipt in receipts if origins.intersection(receipt.origins)]
        similar = [n for n, receipt in receipts if wanted in _short_names(receipt)]
        if exact or len(similar) == 1:
            return exact or similar
        if similar:
            raise UsageError(f"`{wanted}` could be {' or '.join(map(self.about, similar))}")
        feeds = folder(self.settings, FEED_FOLDER)
        for path in (*sorted(origins), f"{feeds}/{wanted}"):
            if path in self.sources:
                raise UsageError(f"{path} is read where it is: delete it, then run `codex sync`")
        loaded = ", ".join(sorted(self.receipts)[:50]) or "nothing"
        raise NotFoundError(f"`{wanted}` is not loaded; {self.folder}/ holds {loaded}")

    def about(self, name: str) -> str:
        return f"{name} (from {', '.join(self.receipts[name].origins)})"

    def _rename(self, old: str, new: str) -> None:
        # In this order, a kill leaves at worst a receipt without a copy, which means nothing.
        if old != new:
            self._write_receipt(new, self.receipts[old])
            self.path(old).replace(self.path(new))
            self._drop_receipt(old)

    def _write_receipt(self, name: str, receipt: Receipt) -> None:
        write_versioned(self.path(name + RECEIPT_SUFFIX), receipt, RECEIPT_VERSION)
        self.receipts[name] = receipt

    def _drop_receipt(self, name: str) -> None:
        self.path(name + RECEIPT_SUFFIX).unlink(missing_ok=True)
        del self.receipts[name]


def file_name(title: str) -> str:
    """A name that every disk takes, and that no scan passes over."""
    safe = _UNSAFE.sub("_", title) or "_"
    return safe.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")


def _distinct_name(receipt: Receipt) -> str:
    stem, dot, endings = file_name(receipt.name).partition(".")
    identity = receipt.options.provider if receipt.stream else receipt.origins[0]
    return f"{stem}-{hashlib.sha256(str(identity).encode()).hexdigest()[:8]}{dot}{endings}"


def _short_names(receipt: Receipt) -> set[str | None]:
    names = {receipt.name, *(origin.rpartition("/")[2] for origin in receipt.origins)}
    return {*names, *(name.rpartition(".")[0] for name in names), receipt.options.provider} - {""}
