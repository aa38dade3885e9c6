"""Times the page, without a database: `python -m tests.web.measure [NODES...]`."""

import random
import shutil
import statistics
import sys
import tempfile
import threading
import time

import psutil
from playwright.sync_api import sync_playwright

from codex.session import Session
from codex.settings import Settings
from codex.sources.graphs.named import add_graph
from codex.web.server import WebServer

DRAG_FRAMES = 30
ACTIONS = {
    "open": """
        location.hash = "view=graph&of=large";
        const main = document.querySelector("main");
        await new Promise((done) => {
          const check = () => main.ariaBusy === "false" && done();
          new MutationObserver(check).observe(main, { attributes: true });
        });""",
    "drag": f"""
        const canvas = document.getElementById("canvas");
        const {{ left, top }} = canvas.getBoundingClientRect();
        const event = {{ bubbles: true, view: window }};
        const mouse = (type, x) => canvas.dispatchEvent(
          new MouseEvent(type, {{ clientX: left + x, clientY: top + 5, buttons: 1, ...event }})
        );
        mouse("mousedown", 5);
        for (let n = 1; n <= {DRAG_FRAMES}; n++) mouse("mousemove", 5 + 4 * n), await frame();
        mouse("mouseup", 125);""",
    "select": 'document.querySelector("#list button.row").click();',
    "filter": 'document.querySelector(".chip").click();',
}


def large_graph(size):
    """Three links to a node, which favour those that have many already, as in real graphs."""
    chance, ends, links = random.Random(1), ["n0"], []
    for number in range(1, size):
        for target in chance.choices(ends, k=3):
            links.append({"source": f"n{number}", "target": target, "label": "uses"})
            ends.append(target)
        ends.append(f"n{number}")
    nodes = [{"id": f"n{n}", "name": f"Node {n}", "group": n % 5} for n in range(size)]
    return {"nodes": nodes, "links": links}


def cpu_seconds():
    """Of all Chromium's processes, which other work on the machine does not change much."""
    processes = psutil.Process().children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in processes if "chrom" in each.name())


def timed(page, action):
    """From the action until the frame after the one that shows it."""
    page.wait_for_timeout(1000)
    cpu, start = cpu_seconds(), time.perf_counter()
    frame = "const frame = () => new Promise(requestAnimationFrame);"
    page.evaluate(f"async () => {{ {frame} {action}; await frame(); await frame(); }}")
    return time.perf_counter() - start, cpu_seconds() - cpu


def measure(browser, size, runs=3):
    found = {name: [] for name in ACTIONS}
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings.find(folder)
        add_graph(settings, "a-small", large_graph(2))
        links = add_graph(settings, "large", large_graph(size)).data.links
        server = WebServer(Session(settings), port=0)
        threading.Thread(target=server.run).start()
        try:
            for _ in range(runs):
                with browser.new_page(viewport={"width": 1440, "height": 860}) as page:
                    page.goto(f"{server.url}&view=graph")
                    page.wait_for_selector("main[aria-busy=false]")
                    for name, action in ACTIONS.items():
                        found[name].append(timed(page, action))
        finally:
            server.stop()
    print(f"{size:,} nodes, {links:,} links")
    for name, times in found.items():
        scale = 1000 / (DRAG_FRAMES if name == "drag" else 1)
        wall, cpu = (scale * statistics.median(each) for each in zip(*times, strict=True))
        print(f"  {name:8}{cpu:6.0f} ms of CPU{wall:7.0f} ms elapsed")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        for count in sys.argv[1:] or (100, 1000, 2000):
            measure(chromium, int(count))
