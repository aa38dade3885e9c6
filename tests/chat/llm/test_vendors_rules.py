import socket

import pytest

from codex.chat.llm import Message, ModelError, Tool, ToolResult, connect
from codex.chat.llm.config import endpoint
from codex.errors import CodexError
from tests.helpers.model_server import Failure, ModelServer, Turn

HELLO = [Message("user", "Hello")]
SEARCH = Tool("search", "Finds things.", {"type": "object", "properties": {}})
LOOKING = Turn(calls=[("search", {}), ("search", {})], thinking="Let me look.")


def after_a_call(model):
    message = model.complete(HELLO, tools=[SEARCH]).message
    results = tuple(ToolResult(call.id, "found") for call in message.calls)
    return [*HELLO, message, Message("user", results=results)]


def test_openai_itself_is_asked_through_responses(sandbox):
    table = '[model]\nprovider = "openai"\nname = "m"\n'
    for more, expected in (
        ("", True),
        ('api = "chat"', False),
        ('base_url = "http://x.invalid"', False),
    ):
        sandbox.write("codex.toml", table + more)
        assert endpoint(sandbox.settings).uses_responses == expected


def test_extra_parameters_are_passed_but_never_replace_the_conversation(sandbox):
    with ModelServer(like="openai") as server:
        sandbox.write("codex.toml", server.config)
        with pytest.raises(ModelError, match='Set api = "responses"'):
            connect(sandbox.settings).complete(HELLO, tools=[SEARCH])
        server.violations.clear()
        server.script("Hi")
        sandbox.write("codex.toml", server.config + 'extra = { reasoning_effort = "none" }')
        assert connect(sandbox.settings).complete(HELLO, tools=[SEARCH]).text == "Hi"
        sandbox.write("codex.toml", server.config + "extra = { messages = [] }")
        with pytest.raises(CodexError, match="cannot hold `messages`"):
            connect(sandbox.settings)


@pytest.mark.parametrize("like", ["gemini", "deepseek"])
def test_signatures_and_reasoning_go_back_to_their_own_server_only(sandbox, like):
    with ModelServer(like=like) as server, ModelServer() as other:
        sandbox.write("codex.toml", server.config)
        server.script(LOOKING, "Done")
        model = connect(sandbox.settings)
        history = [*after_a_call(model), Message("assistant", "It is"), *HELLO]
        assert model.complete(history, tools=[SEARCH]).text == "Done"
        sandbox.write("codex.toml", other.config)
        other.script("Done")
        connect(sandbox.settings).complete(history, tools=[SEARCH])
        assert "Let me look." not in str(other.requests)


def test_thinking_is_left_out_once_the_tools_or_the_system_text_change(sandbox):
    with ModelServer("anthropic") as server:
        sandbox.write("codex.toml", server.config)
        server.script(LOOKING, Turn("Done", thinking="Later."), "Yes", "Yes")
        model = connect(sandbox.settings)
        history = after_a_call(model)
        history += [model.complete(history).message, *HELLO]
        model.complete(history)
        model.complete(history, system="Be brief.")
    kept = [("Let me look." in str(each), "Later." in str(each)) for each in server.requests[1:]]
    assert kept == [(False, False), (False, True), (False, False)]


def test_silence_and_a_long_wait_are_told_at_once_and_not_tried_again(sandbox, server):
    sandbox.write("codex.toml", server.config + "timeout = 0.5")
    server.script(Turn(hangs=True), Failure(429, headers={"retry-after": "40"}))
    with pytest.raises(ModelError, match=r"sent nothing for 0\.5 s"):
        connect(sandbox.settings).complete(HELLO)
    sandbox.write("codex.toml", server.config)
    with pytest.raises(ModelError, match=r"answered 429.* wait 40 s"):
        connect(sandbox.settings).complete(HELLO)


@pytest.mark.parametrize(
    ("scheme", "cause"), [("socks5", "no whole answer"), ("socks", "proxy in")]
)
def test_a_socks_proxy_that_fails_is_explained(sandbox, monkeypatch, scheme, cause):
    monkeypatch.setenv("CODEX_GRAPH_MODEL", "openai:m")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://models.invalid/v1")
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        for name in ("all_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{refusing.getsockname()[1]}")
        with pytest.raises(ModelError, match=cause):
            connect(sandbox.settings).complete(HELLO)
