"""A workspace on a disk that is full or read-only: the cause is named, and nothing is lost."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers.plans import snapshot, write_agent

# The workspace moves to a small disk at its own path, and what is left of it is copied out.
_ON_A_SMALL_DISK = """
    cp -a "$0" "$0.before" && mount -t tmpfs -o size=2m none "$0" || exit 99
    cp -a "$0.before/." "$0"
    {accident}
    "$@"; code=$?
    rm -f "$0/.filler" 2>/dev/null; cp -a "$0" "$0.after"; exit $code
"""
_FILL = 'cat /dev/zero > "$0/.filler" 2>/dev/null'
ACCIDENTS = {
    "full": (_FILL, ("space", "full")),
    "nearly full": (f'{_FILL}; truncate -s -160K "$0/.filler"', ("space", "full")),
    "read-only": ('mount -o remount,ro,bind "$0"', ("read-only", "readonly")),
}


def chain(length):
    return snapshot([(f"{n}.c", "depends_on", f"{n + 1}.c") for n in range(length)])


@pytest.fixture
def synced(sandbox, tmp_path):
    probe = ["unshare", "-rm", "mount", "-t", "tmpfs", "none", tmp_path]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("needs user namespaces, to mount a small disk")
    write_agent(sandbox, 1, 0, files=["a.ts"])
    assert sandbox.cli("load", sandbox.write("../feed.json", chain(2))).code == 0
    return sandbox


def run_after(accident, sandbox, *arguments):
    script = _ON_A_SMALL_DISK.format(accident=ACCIDENTS[accident][0])
    codex = [sys.executable, "-m", "codex", "-C", sandbox.root, *arguments, "--json"]
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, sandbox.root, *codex],
        env={**os.environ, "CODEX_GRAPH_PROJECT": sandbox.project},
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    shutil.rmtree(sandbox.root)
    sandbox.root.with_suffix(".after").rename(sandbox.root)
    return done.returncode, json.loads(done.stdout)


def users_files(sandbox):
    files = (path for path in sandbox.root.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if ".codex-graph" not in path.parts}


def assert_names_the_cause(accident, code, answer):
    assert (code, answer.get("code")) == (2, "io_error"), answer
    assert any(cause in answer["error"].lower() for cause in ACCIDENTS[accident][1]), answer


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_a_sync_names_the_cause_and_the_next_one_catches_up(synced, accident):
    synced.write("data/knowledge-feeds/long.json", chain(600))
    files = users_files(synced)
    assert_names_the_cause(accident, *run_after(accident, synced, "sync"))
    assert users_files(synced) == files
    synced.session.sync()
    assert len(synced.graph()[1]) == 600 + 2


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_a_load_names_the_cause_and_keeps_the_earlier_copy(synced, accident):
    files, graph = users_files(synced), synced.graph()
    feed = synced.write("../feed.json", chain(600))
    assert_names_the_cause(accident, *run_after(accident, synced, "load", feed))
    assert users_files(synced) == files
    synced.session.sync()
    assert synced.graph() == graph


@pytest.mark.parametrize("accident", ["full", "read-only"])
def test_an_answer_without_a_sync_needs_no_writable_disk(synced, accident):
    code, answer = run_after(accident, synced, "impact", "a.ts", "--no-sync")
    assert code == 0, answer
    assert "agent:0001#000" in [each["id"] for each in answer["data"]["affected"]]
