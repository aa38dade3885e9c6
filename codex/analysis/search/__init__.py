"""Hybrid search: words, meaning and the graph, fused by rank."""

from codex.analysis.search.fusion import Contribution, Found
from codex.analysis.search.retrieval import SearchResult, search

__all__ = ["Contribution", "Found", "SearchResult", "search"]
