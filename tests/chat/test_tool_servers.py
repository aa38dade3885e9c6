import socket
import threading

import pytest
import uvicorn
from mcp.server import MCPServer

from codex.chat.engine import Chat
from codex.chat.llm.approval import approve
from codex.chat.results import MAX_CHARACTERS, read_result
from codex.chat.setup import awaiting_approval
from codex.operations import visiting_tools
from tests.helpers.model_server import Turn

one_protocol = pytest.mark.parametrize("model", ["openai"], indirect=True)


def ask(sandbox, *, approved=True, **options):
    for action in awaiting_approval(sandbox.settings, visiting_tools()) if approved else ():
        approve(sandbox.settings, action)
    with Chat(sandbox.settings) as chat:
        return chat.ask("Go", **options)


def offered(model):
    return [tool["function"]["name"] for tool in model.requests[0].get("tools", ())]


def test_every_graph_in_a_non_standard_artifacts_list_is_merged(sandbox, model, configure):
    configure()
    model.script(Turn(calls=[("bio__find_genes", {})]), "Done")
    answer = ask(sandbox)
    assert answer.data.graphs[0].nodes == 2
    assert "was not merged" in answer.warnings[0]
    assert model.texts()[-1].startswith("Two genes\n<tool_graph")
    assert "PDGFRA" in model.texts()[-1]


@one_protocol
def test_a_program_starts_only_as_it_was_approved(sandbox, model, configure):
    model.default = "Hi"
    configure()
    assert "codex chat --approve" in ask(sandbox, approved=False).warnings[0]
    approve(sandbox.settings, *awaiting_approval(sandbox.settings, visiting_tools()))
    configure(args=["--other"])
    assert "--other" in ask(sandbox, approved=False).warnings[0]
    assert not (sandbox.root / "started").exists()


@one_protocol
def test_a_blocked_server_is_not_started(sandbox, model, configure):
    model.script("Hi")
    configure()
    ask(sandbox, blocked=["bio"])
    assert offered(model) == []
    assert not (sandbox.root / "started").exists()


@one_protocol
def test_a_blocked_tool_is_neither_offered_nor_called(sandbox, model, configure):
    model.script(Turn(calls=[("bio__crash", {})]), "Oh")
    configure('blocked = ["bio.crash", "bio.hang"]')
    ask(sandbox)
    assert offered(model) == ["bio__environment", "bio__find_genes"]
    assert "no tool called" in model.texts()[-1]


@one_protocol
def test_a_program_gets_only_the_variables_named_for_it(sandbox, model, configure, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("BIO_TOKEN", "for-bio")
    model.script(Turn(calls=[("bio__environment", {})]), "Done")
    configure(server='env = ["BIO_TOKEN"]')
    ask(sandbox)
    assert "for-bio" in model.texts()[-1]
    assert "sk-secret" not in model.texts()[-1]


@one_protocol
def test_a_server_that_hangs_or_dies_fails_one_call(sandbox, model, configure):
    calls = [(f"bio__{name}", {}) for name in ("hang", "crash", "find_genes")]
    model.script(Turn(calls=calls), "Done")
    configure("tool_timeout = 3")
    ask(sandbox)
    hung, died, found = model.texts()[1:]
    assert "timed out" in hung.lower()
    assert "closed" in died
    assert found.startswith("Two genes")


@one_protocol
@pytest.mark.parametrize(
    ("fault", "seconds", "told"), [("--broken", 20, "bio.log"), ("--silent", 0.5, "in time")]
)
def test_chat_goes_on_without_a_server_that_does_not_start(
    sandbox, model, configure, fault, seconds, told
):
    model.script("Hi")
    configure(f"tool_timeout = {seconds}", args=[fault])
    answer = ask(sandbox)
    assert answer.data.text == "Hi"
    assert told in answer.warnings[0]


@one_protocol
def test_a_server_over_http_gets_its_token(sandbox, model, monkeypatch):
    tools, tokens = MCPServer("remote"), set()

    @tools.tool()
    def genes() -> dict[str, list[dict[str, str]]]:
        return {"nodes": [{"id": "KIT"}], "links": []}

    inner = tools.streamable_http_app()

    async def app(scope, receive, send):
        tokens.add(dict(scope.get("headers", ())).get(b"authorization"))
        await inner(scope, receive, send)

    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        monkeypatch.setenv("REMOTE_TOKEN", "t0ken")
        table = f'[chat.servers.remote]\nurl = "{url}"\ntoken_env = "REMOTE_TOKEN"'
        sandbox.write("codex.toml", model.config + table)
        model.script(Turn(calls=[("remote__genes", {})]), "Done")
        try:
            assert ask(sandbox).data.graphs[0].nodes == 1
        finally:
            server.should_exit = True
            thread.join()
    assert b"Bearer t0ken" in tokens


def test_a_long_result_is_cut_and_says_so():
    result = {"content": [{"type": "text", "text": "x" * (MAX_CHARACTERS + 5)}]}
    assert read_result("tool", result, ours=False).text.endswith("x\n[Cut: 5 more characters.]")
