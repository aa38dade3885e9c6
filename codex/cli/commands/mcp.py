import os

import click

from codex.cli.invocation import Invocation


@click.command("mcp")
@click.option("--http", is_flag=True, help="Serve streamable HTTP on loopback, not stdio.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The HTTP port, which implies --http. By default 8475, or any free one.",
)
@click.pass_obj
def command(invocation: Invocation, http: bool, port: int | None) -> None:
    """Serve codex's tools to an AI agent over MCP."""
    from codex.mcp.server import build_server

    server = build_server(invocation.session)
    if not http and port is None:
        server.run("stdio")
        return
    from codex.mcp.http import HttpServer

    listening = HttpServer(server, port)
    token = "$CODEX_GRAPH_MCP_TOKEN" if os.environ.get("CODEX_GRAPH_MCP_TOKEN") else listening.token
    click.echo(f"{listening.url}\nAuthorization: Bearer {token}", err=True)
    listening.run()
