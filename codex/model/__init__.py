"""The vocabulary: ids, records and JSON-LD documents. It imports no other part of codex."""
