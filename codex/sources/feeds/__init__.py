"""Code indexes, snapshots, event streams and JSON-LD, told apart by their content."""

from codex.sources.feeds.loader import FeedLoader

LOADERS = [FeedLoader]
