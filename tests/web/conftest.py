import os
import shutil
import threading

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

from codex.web.server import WebServer
from tests.helpers.model_server import ModelServer, forget_real_models
from tests.helpers.plans import write_agent, write_plan

expect.set_options(timeout=30_000)


@pytest.fixture(autouse=True)
def _no_real_model(monkeypatch, tmp_path):
    forget_real_models(monkeypatch, tmp_path)


@pytest.fixture
def server(sandbox):
    server = WebServer(sandbox.session, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server
    server.stop()
    thread.join()


@pytest.fixture
def client(server):
    headers = {"authorization": f"Bearer {server.token}"}
    with httpx2.Client(
        base_url=server.origin, headers=headers, timeout=60, trust_env=False
    ) as made:
        yield made


@pytest.fixture
def model(sandbox):
    with ModelServer("openai") as model:
        sandbox.write("codex.toml", model.config)
        yield model


@pytest.fixture
def project(sandbox):
    """Two agents contend for `src/core.py`, which `src/app.py` imports and a third waits for."""
    sandbox.write("src/core.py", "VALUE = 1\n")
    sandbox.write("src/app.py", "import core\n")
    write_plan(sandbox, 1, "Caching")
    write_agent(sandbox, 1, 1, status="WIP", files=["src/core.py"])
    write_agent(sandbox, 1, 2, status="WIP", files=["src/core.py"])
    write_agent(sandbox, 1, 3, status="GAP", files=["src/app.py"])


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        # An emulated GPU is much slower than none.
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser, server):
    """Fails the test on a script error, a policy violation or a request to another origin."""
    faults = []

    def logged(message):
        if message.type in ("error", "warning") and "Failed to load resource" not in message.text:
            faults.append(message.text)

    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda r: r.url.startswith(server.origin) or faults.append(r.url))
        yield page
    assert not faults


@pytest.fixture
def visit(page, server):
    def visit(address="view=overview"):
        page.goto(f"{server.url}&{address}")
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")

    return visit
