import pytest


@pytest.fixture(autouse=True)
def without_the_model(monkeypatch):
    monkeypatch.setenv("CODEX_GRAPH_EMBEDDINGS", "off")


@pytest.fixture
def with_the_model(monkeypatch, without_the_model):
    monkeypatch.delenv("CODEX_GRAPH_EMBEDDINGS")
