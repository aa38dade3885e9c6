"""An operation is declared once, and every interface gives its answer."""

import asyncio
import json
import subprocess
import sys
from contextlib import closing

import pytest
from starlette.testclient import TestClient

import codex
from codex.mcp.server import build_server
from codex.operations import operations
from codex.web.changes import Changes
from codex.web.live import Live
from codex.web.server import _application
from tests.helpers.plans import write_agent


@pytest.fixture
def page(sandbox):
    write_agent(sandbox, 1, 0, files=["a.py"])
    write_agent(sandbox, 1, 1, files=["a.py"])
    with closing(Changes(sandbox.session)) as changes:
        yield TestClient(_application(Live(sandbox.session), changes))


def test_every_interface_gives_the_same_data(sandbox, page):
    server = build_server(sandbox.session)
    sandbox.cli("sync")
    for name, arguments in (("status", {}), ("why", {"task": "1#1"}), ("trace", {"id": "1#1"})):
        printed = sandbox.cli(name, *arguments.values(), "--json").data
        told = asyncio.run(server.call_tool(name, arguments)).content[0].text
        assert json.loads(told)["data"] == printed
        assert page.get(f"/api/{name}", params=arguments).json()["data"] == printed
        with codex.open(sandbox.root, project=sandbox.project) as ws:
            assert vars(getattr(ws, name)(*arguments.values()).data).keys() == printed.keys()


def test_a_route_takes_repeated_values_and_names_what_is_wrong(page):
    found = page.get("/api/impact?targets=a.py&targets=1%230&depth=1").json()
    assert found["data"]["targets"] == ["agent:0001#000", "file:a.py"]
    asked = {"cypher": "RETURN $n + 1 AS n", "parameters": '{"n": 1}'}
    assert page.get("/api/query", params=asked).json()["data"]["rows"] == [{"n": 2}]
    for address, cause in (
        ("/api/query?cypher=RETURN 1&parameters={", "`parameters` in the address"),
        ("/api/query?cypher=RETURN 1&parameters=[]", "`parameters` in the address"),
        ("/api/why", "lacks `task`"),
        ("/api/next?parallel=many", "`parallel` in the address"),
        ("/api/next?sync=false", "no parameter `sync`"),
    ):
        refused = page.get(address)
        assert (refused.status_code, cause in refused.json()["error"]) == (400, True)


def test_only_what_reads_is_a_route(page):
    for operation in operations():
        if operation.effect in ("records", "visits"):
            assert page.get(f"/api/{operation.tool}").status_code == 404


def test_declaring_the_operations_imports_none_of_their_work():
    program = (
        "import json, sys; from codex.operations import operations;"
        "[each.parameters for each in operations()]; print(json.dumps(list(sys.modules)))"
    )
    imported = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    parts = {name.split(".")[1] for name in imported if name.startswith("codex.")}
    assert parts <= {"operations", "errors", "support"}
    assert {"neo4j", "msgspec", "pydantic", "yaml"}.isdisjoint(imported)
