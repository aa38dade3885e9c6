"""Code indexes, snapshots, event streams and JSON-LD, told apart by their content."""

from codex.loaders.feeds.loader import FeedLoader

LOADERS = [FeedLoader]
