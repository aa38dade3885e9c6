from contextlib import closing

from codex.analysis.embedding import embedder, model
from codex.support.progress import SILENT


def test_vectors_that_nothing_uses_go_once_the_cache_has_doubled(tmp_path, monkeypatch):
    encoded = []

    def encode(texts, progress):
        encoded.extend(texts)
        return [b"\1" * 4 * model.DIMENSIONS] * len(texts)

    monkeypatch.setattr(model, "encode", encode)
    monkeypatch.setattr(embedder, "_SPARE_VECTORS", 2)
    with closing(embedder.Embedder(tmp_path / "state", SILENT)) as cache:
        cache.embed(["kept", "old"])
        cache.prune(lambda: ["kept"])
        cache.embed(["old", "older"])
        cache.prune(lambda: ["kept"])
        cache.embed(["kept", "old"])
    assert encoded == ["kept", "old", "older", "old"]
