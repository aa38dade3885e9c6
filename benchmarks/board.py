"""From an edit until the work view has it, asking the server as the page does."""

import statistics
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import httpx2

from benchmarks.harness import Figure, bench, expect
from benchmarks.workloads import write_plans
from codex.session import Session
from codex.settings import Settings
from codex.web.server import WebServer

_POLL_SECONDS = 0.25  # As in the page's live.js.
_TARGET_SECONDS = 2


def figures(sizes: tuple[int, ...] = (500, 5_000)) -> Iterator[Figure]:
    for tasks in sizes:
        with bench() as place:
            write_plans(place.root, tasks)
            server = WebServer(Session(Settings.find(place.root)), port=0)
            thread = threading.Thread(target=server.run)
            thread.start()
            headers = {"authorization": f"Bearer {server.token}"}
            try:
                with httpx2.Client(
                    base_url=f"{server.origin}/api", headers=headers, timeout=600, trust_env=False
                ) as client:
                    client.get("views/work")
                    times = [_edit_and_see(client, place.root, turn) for turn in range(5)]
            finally:
                server.stop()
                thread.join()
        work = f"An edit reaches the work view, {tasks:,} tasks"
        yield Figure(work, statistics.median(times), "the limit", _TARGET_SECONDS, 1)


def _edit_and_see(client: httpx2.Client, root: Path, turn: int) -> float:
    """The worst case: the edit comes just after the page has asked."""
    task = min(root.glob("plans/*/agents")) / "900-late.agent.md"
    seen, start = client.get("revision").text, time.perf_counter()
    task.write_text(f"---\ntitle: Late {turn}\nstatus: WIP\n---\n")
    time.sleep(_POLL_SECONDS)
    while client.get("revision").text == seen:
        time.sleep(_POLL_SECONDS)
    running = client.get("views/work").json()["data"]["result"]["running"]
    seconds = time.perf_counter() - start
    expect("the new task is running", f"Late {turn}" in {each["name"] for each in running}, True)
    return seconds
