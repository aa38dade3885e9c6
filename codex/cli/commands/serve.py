import click

from codex.cli.invocation import Invocation, json_option
from codex.cli.output import print_answer


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port on 127.0.0.1. By default 8474, or a free one if that is taken.",
)
@click.option("--open", "launch", is_flag=True, help="Open the page in your browser.")
@json_option
@click.pass_obj
def command(invocation: Invocation, port: int | None, launch: bool, as_json: bool) -> None:
    """Serve the web page: search, the graph, conflicts, impact, facilities and chat."""
    from contextlib import closing

    from codex.answer import Answer
    from codex.session import Session
    from codex.web.server import Server

    # Without the terminal's progress display, which concurrent requests would garble.
    with closing(Session(invocation.settings)) as session:
        server = Server(session, port)
        print_answer(Answer({"url": server.url, "token": server.token}), as_json, _render)
        if launch:
            click.launch(server.url)
        server.run()


def _render(address: dict[str, str]) -> list[str]:
    return [f"Open {address['url']}", "The address holds a secret token. Ctrl+C stops the server."]
