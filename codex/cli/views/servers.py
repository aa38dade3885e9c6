"""`serve` and `mcp`, which start the other interfaces."""

from __future__ import annotations

import os
from contextlib import closing
from typing import Annotated

import typer

from codex.cli.presenting import Invocation, presents
from codex.operations._declaration import About
from codex.support.answer import Answer


@presents("serve")
def serve(
    invocation: Invocation[None],
    *,
    port: Annotated[
        int | None,
        About(
            "The port on 127.0.0.1. By default 8474, or a free one if that is taken.",
            "N",
            least=0,
            most=65535,
        ),
    ] = None,
    launch: Annotated[bool, About("Open the page in your browser.", flags=("--open",))] = False,
) -> None:
    """Serve the web page: search, the graph, conflicts, impact, facilities and chat."""
    from codex.session import Session
    from codex.web.server import WebServer

    # Without the terminal's progress display, which concurrent requests would garble.
    with closing(Session(invocation.call.settings)) as session:
        server = WebServer(session, port)
        invocation.show(Answer({"url": server.url, "token": server.token}), _address_lines)
        if launch:
            typer.launch(server.url)
        server.run()


def _address_lines(address: dict[str, str]) -> list[str]:
    return [f"Open {address['url']}", "The address holds a secret token. Ctrl+C stops the server."]


@presents("mcp")
def mcp(
    invocation: Invocation[None],
    *,
    http: Annotated[bool, About("Serve streamable HTTP on loopback, not stdio.")] = False,
    port: Annotated[
        int | None,
        About(
            "The HTTP port, which implies --http. By default 8475, or any free one.",
            "N",
            least=0,
            most=65535,
        ),
    ] = None,
) -> None:
    """Serve codex's tools to an AI agent over MCP."""
    from codex.mcp.server import build_server

    server = build_server(invocation.call.session)
    if not http and port is None:
        server.run("stdio")
        return
    from codex.mcp.http import HttpServer

    listening = HttpServer(server, port)
    token = "$CODEX_GRAPH_MCP_TOKEN" if os.environ.get("CODEX_GRAPH_MCP_TOKEN") else listening.token
    typer.echo(f"{listening.url}\nAuthorization: Bearer {token}", err=True)
    listening.run()
