import pytest

from codex.sync import memory


@pytest.fixture
def remembering_every_scan(monkeypatch):
    """A small workspace takes the shortcuts that only a large one is worth."""
    monkeypatch.setattr(memory, "_WORTH_KEEPING", 1)
