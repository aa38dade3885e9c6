"""A server that is slow is waited for, and one whose database gave up is not."""

from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

import pytest

from codex.database.local import lifecycle
from codex.database.local.home import RELEASES, Home
from codex.database.local.record import Record
from codex.support.progress import Progress


class Told(Progress):
    def __init__(self):
        self.said = []

    @contextmanager
    def task(self, description, total=None):
        self.said.append(description)
        yield None


@pytest.mark.parametrize(("level", "comes_up"), [("INFO", True), ("ERROR", False)])
def test_only_a_logged_failure_ends_the_wait(tmp_path, monkeypatch, level, comes_up):
    home, told, answers = Home(tmp_path, RELEASES[0]), Told(), iter([None] * 200 + [[[1]]])
    home.log.parent.mkdir(parents=True)
    home.log.write_text(f"2026-01-01 00:00:00.000+0000 {level} Something.\n")
    clock = SimpleNamespace(monotonic=count().__next__, sleep=lambda _: None)
    monkeypatch.setattr(lifecycle, "time", clock)
    monkeypatch.setattr(lifecycle, "is_server", lambda *_: True)
    monkeypatch.setattr(lifecycle.probe, "is_listening", lambda _: True)
    monkeypatch.setattr(lifecycle.probe, "ask", lambda *_: next(answers))
    assert lifecycle._comes_up(home, Record(1, 2, 3), told) == comes_up
    assert any("slow" in each for each in told.said) == comes_up
