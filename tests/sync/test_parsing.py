"""Many sources are parsed by two processes, which must give what one gives."""

import os
import sys
import time
from contextlib import closing

import msgspec
import psutil
import pytest

from codex.errors import InputError
from codex.sync import parsing
from codex.sync.scan import scan
from tests.helpers.plans import write_agent

pytestmark = pytest.mark.usefixtures("two_processors")


@pytest.fixture
def two_processors(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


@pytest.fixture
def jobs(sandbox):
    for number in range(30):
        write_agent(sandbox, 1, number, status="GAP", files=[f"m{number}.py"])
        sandbox.write(f"m{number}.py", f"import m0\ndef f{number}(): m0.f0()\n")
    sandbox.write("plans/0001-work/agents/098-cut.md", "---\ntitle: cut off\n")
    sandbox.write("backlog/tasks/task-1 - A.md", "---\nid: task-1\ntitle: A\nstatus: To Do\n---\n")
    (sandbox.root / "legacy.md").write_bytes("[café](m1.py)".encode("cp1252"))
    return [found[:2] for found in scan(sandbox.settings, {}).changed]


def outcome(items):
    try:
        return [(type(item), msgspec.json.encode(item, enc_hook=str)) for item in items]
    except InputError as error:
        return str(error)


def read_all(jobs, pause=lambda: None):
    """Each outcome, and the loaders whose readings came from the second process."""
    outcomes, elsewhere = {}, set()
    for index, items in parsing.readings(jobs):
        if not outcomes:
            pause()
        assert index not in outcomes
        outcomes[index] = outcome(items)
        if isinstance(items, list):
            elsewhere.add(jobs[index][0].name)
    return [outcomes[index] for index in range(len(jobs))], elsewhere


def second_processes():
    children = psutil.Process().children()
    return [x for x in children if x.status() != "zombie" and parsing.__name__ in x.cmdline()]


def let_it_finish():
    time.sleep(0.2)
    while second_processes():
        time.sleep(0.05)


def alone(jobs):
    return [outcome(items) for job in jobs for _, items in parsing.readings([job])]


def test_records_notices_and_faults_are_those_of_one_process(jobs):
    outcomes, elsewhere = read_all(jobs, let_it_finish)
    assert elsewhere == {"backlog", "inference", "plans", "symbols"}
    assert outcomes == alone(jobs)
    assert "no closing" in str(outcomes)
    assert "Windows-1252" in str(outcomes)


@pytest.mark.parametrize("program", ["/absent", "/bin/false", "/bin/echo"])
def test_a_second_process_that_fails_loses_nothing(jobs, monkeypatch, program):
    monkeypatch.setattr(sys, "executable", program)
    assert read_all(jobs, let_it_finish) == (alone(jobs), set())


def test_it_imports_nothing_from_the_current_folder(jobs, sandbox, monkeypatch):
    sandbox.write("msgspec.py", "open('imported', 'w')")
    monkeypatch.chdir(sandbox.root)
    assert read_all(jobs, let_it_finish)[1]
    assert not (sandbox.root / "imported").exists()


def test_it_ends_with_an_interrupted_sync(jobs):
    with closing(parsing.readings(jobs)) as readings:
        next(readings)
    assert not second_processes()
