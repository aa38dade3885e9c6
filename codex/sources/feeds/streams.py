"""Adds stream events to those that are stored for their provider, after its checkpoint."""

from collections import defaultdict
from pathlib import Path

import msgspec

from codex.sources.feeds import events
from codex.sources.feeds.events import StreamEvent
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.loaded import LoadedFeeds
from codex.sources.feeds.loader import FeedLoader
from codex.sources.feeds.options import RECEIPT_VERSION, FeedOptions, Receipt


class _Log:
    """One provider's stored events, and those that wait to join them."""

    def __init__(self, loaded: LoadedFeeds, provider: str) -> None:
        self.title = f"{provider}.events.jsonl"
        self.options = FeedOptions(provider=provider, workspace=str(loaded.settings.root))
        self.origins: set[str] = set()
        self.stored: dict[events.Order, StreamEvent] = {}
        self.waiting: dict[events.Order, StreamEvent] = {}
        if name := _name_of(loaded, provider):
            receipt = loaded.receipts[name]
            self.options, self.origins = receipt.options, set(receipt.origins)
            feed = FeedLoader(loaded.settings).feed(
                loaded.path(name), f"{loaded.folder}/{name}", self.title, self.options
            )
            self.stored = {event.order: event for event in events.events(feed)}
        self.checkpoint = max(self.stored, default=None)


class Streams:
    def __init__(self, loaded: LoadedFeeds, staging: Path, warnings: list[str]) -> None:
        self._loaded = loaded
        self._staging = staging
        self._warnings = warnings
        self._logs: dict[str, _Log] = {}

    def receive(self, feed: Feed, origin: str) -> None:
        placing = FeedOptions(feed.options.prefix, feed.options.root)
        unlike: dict[str, list[StreamEvent]] = defaultdict(list)
        for event in events.events(feed):
            if (log := self._logs.get(event.provider)) is None:
                log = self._logs[event.provider] = _Log(self._loaded, event.provider)
            log.options = placing.over(log.options)
            log.origins.add(origin)
            if log.checkpoint is None or event.order > log.checkpoint:
                log.waiting.setdefault(event.order, event)
            known = log.stored.get(event.order) or log.waiting.get(event.order)
            if known is None or known.given != event.given:
                unlike[event.provider].append(event)
        for provider, skipped in unlike.items():
            self._warnings.append(
                f"{feed.name}:{skipped[0].line}: skipped {len(skipped):,} of the events: they are "
                f"not after the checkpoint of `{provider}`, and yet are not the ones that it sent "
                "before; if they are someone else's, load them with --provider"
            )

    def store(self) -> None:
        """One file holds a provider's events and so its checkpoint: they cannot disagree."""
        for provider, log in self._logs.items():
            name = _name_of(self._loaded, provider)
            origins = tuple(sorted(log.origins))
            receipt = Receipt(RECEIPT_VERSION, log.title, origins, log.options, stream=True)
            if not log.waiting and name and self._loaded.receipts[name] == receipt:
                continue
            merged = self._staging / "events"
            with open(merged, "wb") as stream:
                for _, event in sorted((log.stored | log.waiting).items()):
                    stream.write(msgspec.json.encode(event.given) + b"\n")
            self._loaded.put(merged, receipt, name)


def _name_of(loaded: LoadedFeeds, provider: str) -> str | None:
    receipts = loaded.receipts.items()
    return next((n for n, r in receipts if r.stream and r.options.provider == provider), None)
