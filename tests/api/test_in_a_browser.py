import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from codex.api.result import graph_result
from codex.support.answer import Answer

HOSTILE = '</script><!--<img src=x onerror="document.title=1"> $graph "quoted"'


def test_a_graph_is_drawn_offline_and_its_text_stays_text():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    graph = {
        "nodes": [{"id": "a", "name": HOSTILE, "entityType": HOSTILE}, {"id": "b"}],
        "links": [{"source": "a", "target": "b", "label": HOSTILE}],
    }
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_page(offline=True)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("data:") or faults.append(sent.url))
        page.set_content(graph_result(Answer(graph, ("a caveat",)))._repr_html_())
        frame = page.frame_locator("iframe")

        expect(page.get_by_text("warning: a caveat")).to_be_visible()
        expect(frame.locator("#legend")).to_contain_text(HOSTILE, timeout=20_000)
        canvas = frame.locator("#canvas")
        place = canvas.evaluate("() => drawing.nodes.find((node) => node.id == 'a').at")
        canvas.click(position={"x": place["x"], "y": place["y"]})
        expect(frame.locator("#details h1")).to_have_text(HOSTILE)
        assert frame.locator("img").count() == page.locator("img").count() == 0
        assert canvas.evaluate(
            "(c) => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
        )
        browser.close()
    assert faults == []
