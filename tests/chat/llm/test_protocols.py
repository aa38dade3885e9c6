import pytest

from codex.chat.llm import Message, ModelError, Tool, ToolCall, ToolResult, connect
from tests.helpers.model_server import Failure, ModelServer, Turn

HELLO = [Message("user", "Hello")]
SEARCH = Tool("search", "Finds things.", {"type": "object", "properties": {}})


def test_text_arrives_in_pieces_and_then_whole(sandbox, server):
    server.script("Grüße from a model that streams.")
    *pieces, reply = connect(sandbox.settings).stream(HELLO, system="Be brief.")
    assert len(pieces) > 1
    assert "".join(pieces) == reply.text == "Grüße from a model that streams."
    assert reply.stop == "end"
    assert server.texts() == ["Hello"]
    assert "Be brief." in str(server.requests[0])


def test_tool_calls_go_back_with_their_results_even_when_arguments_are_broken(sandbox, server):
    calls = [("search", {"text": "a long enough text"}), ("search", '{"text": ')]
    server.script(Turn(calls=calls, thinking="Let me look."), "Done")
    model = connect(sandbox.settings)
    reply = model.complete(HELLO, tools=[SEARCH])
    assert reply.stop == "tools"
    assert [call.parsed() for call in reply.message.calls] == [{"text": "a long enough text"}, None]

    results = tuple(ToolResult(call.id, "found") for call in reply.message.calls)
    history = [*HELLO, reply.message, Message("user", results=results), Message("user", "And?")]
    assert model.complete(history, tools=[SEARCH]).text == "Done"
    assert server.texts() == ["Hello", "found", "found", "And?"]
    assert "Let me look." in str(server.requests[1])


def test_an_empty_reply_in_the_history_is_left_out(sandbox, server):
    server.script("Yes")
    history = [*HELLO, Message("assistant", ""), Message("user", "Still there?")]
    assert connect(sandbox.settings).complete(history).text == "Yes"


def test_a_reply_cut_at_the_token_limit_says_so(sandbox, server):
    server.script(Turn("Once upon", too_long=True))
    assert connect(sandbox.settings).complete(HELLO).stop == "length"


def test_a_stream_that_breaks_off_is_not_taken_for_an_answer(sandbox, server):
    server.script(Turn("Once upon", broken_off=True))
    with pytest.raises(ModelError, match="ended early"):
        connect(sandbox.settings).complete(HELLO)


def test_a_passing_overload_is_retried_and_a_refusal_is_explained(sandbox, server):
    server.script(Failure(503), "Back", Failure(400, "prompt is too long"))
    model = connect(sandbox.settings)
    assert model.complete(HELLO).text == "Back"
    with pytest.raises(ModelError, match="answered 400: prompt is too long"):
        model.complete(HELLO)


def test_a_redirect_is_not_followed(sandbox, server):
    with ModelServer(server.protocol) as other:
        server.script(Failure(307, headers={"location": other.url}))
        with pytest.raises(ModelError, match="307"):
            connect(sandbox.settings).complete(HELLO)
    assert other.requests == []


def test_the_scripted_server_refuses_a_call_without_a_result(sandbox, server):
    unanswered = Message("assistant", calls=(ToolCall("call_1", "search", "{}"),))
    with pytest.raises(ModelError, match="each tool"):
        connect(sandbox.settings).complete([*HELLO, unanswered, *HELLO])
    server.violations.clear()
