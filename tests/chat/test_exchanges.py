import json

import pytest

from codex.chat import conversations
from codex.chat.engine import Chat
from codex.chat.events import Failed, GraphMerged, Text, ToolCalled, ToolReturned
from codex.chat.llm import Message
from codex.errors import CodexError
from codex.sources.graphs.named import show_graph
from codex.sources.graphs.pin import pin, unpin
from codex.sources.graphs.text import context
from tests.helpers.model_server import Failure, ModelServer, Turn

PARTNERS = Turn("Looking.", [("partners", {"gene": "MDM2"})])


def sent(model, request=-1):
    return "\n".join(model.texts(request))


def test_every_request_carries_the_pinned_graph_once_before_the_question(chat, model, pin_graph):
    pin_graph("genes", "BRCA1")
    model.script(PARTNERS, "First", "Second")
    conversation = chat.ask("One?").data.conversation
    chat.ask("Two?", conversation)
    assert model.texts(0) == [f"{context(chat.settings).data.text}\n\nOne?"]
    assert [json.dumps(request).count("BRCA1") for request in model.requests] == [1, 1, 1]
    assert model.texts()[-1] == "Two?"


def test_the_model_gets_only_what_is_pinned_now(chat, model, pin_graph):
    model.default = Turn("Yes", thinking="Hm.")
    pin_graph("first", "BRCA1")
    conversation = chat.ask("One?").data.conversation
    pin_graph("second", "EGFR")
    chat.ask("Two?", conversation)
    assert model.texts() == ["One?", "Yes", f"{context(chat.settings).data.text}\n\nTwo?"]
    unpin(chat.settings)
    chat.ask("Three?", conversation)
    assert model.texts() == ["One?", "Yes", "Two?", "Yes", "Three?"]
    pin(chat.settings, "first")
    chat.ask("Four?", conversation)
    chat.ask("Five?", conversation)
    assert (sent(model).count("BRCA1"), sent(model).count("EGFR")) == (1, 0)
    before, after = (request["messages"] for request in model.requests[-2:])
    assert after[: len(before)] == before


def test_the_notes_and_graphs_of_a_released_conversation_go_with_an_unpin(chat, model):
    graph = '<pinned_graph name="g" note="data">\n# nodes\nBRCA1\n</pinned_graph>'
    saved = conversations.Conversation.new("Q")
    saved.pins = ["1", "2", "", "1"]
    for carried in (
        graph,
        f"(The following replaces the graph that was pinned before.)\n{graph}",
        "(The user has unpinned the graph above. Do not rely on it.)",
        "(The user has again pinned this graph from above: g, number 1 in order of appearance.)",
    ):
        saved.messages += [Message("user", f"{carried}\n\nQ"), Message("assistant", "A")]
    conversations.save(chat.settings, saved)
    model.script("A")
    chat.ask("Q", saved.id)
    assert model.texts() == ["Q", "A"] * 4 + ["Q"]


def test_an_unpinned_graph_does_not_return_through_a_merge(chat, model, pin_graph):
    pin_graph("genes", "BRCA1")
    model.script(PARTNERS, "Done", Turn(calls=[("partners", {"gene": "ATM"})]), "Done")
    conversation = chat.ask("One?").data.conversation
    unpin(chat.settings)
    chat.ask("Two?", conversation)
    graph = conversations.conversation_graph(chat.settings, conversation, 2)
    assert [node["id"] for node in graph["nodes"]] == ["ATM", "MDM2", "TP53"]


def test_half_an_answer_is_not_kept_as_one_and_the_question_can_be_asked_again(chat, model):
    model.script(PARTNERS, Turn("It binds", broken_off=True), "Whole")
    started, *_, failed = chat.send("Go")
    assert "ended early" in failed.message
    chat.ask("Go", started.conversation)
    assert model.texts() == ["Go"]


def test_a_server_that_reads_only_part_of_the_request_is_found_out(sandbox, pin_graph):
    with ModelServer(like="ollama") as model:
        sandbox.write("codex.toml", model.config)
        model.default = "Yes"
        with Chat(sandbox.settings) as chat:
            assert chat.ask("Short?").warnings == ()
            pin_graph("genes", *(f"gene number {number}" for number in range(2000)))
            assert "read only 4,096 of" in chat.ask("Long?").warnings[-1]


def test_a_new_conversation_after_an_unpin_has_no_graph(chat, model, pin_graph):
    model.default = "Yes"
    pin_graph("genes", "BRCA1")
    unpin(chat.settings)
    chat.ask("One?")
    assert model.texts() == ["One?"]


def test_a_tools_graph_merges_with_the_pinned_one_and_can_be_pinned(chat, model, pin_graph):
    pin_graph("genes", "BRCA1")
    model.script(PARTNERS, Turn(calls=[("partners", {"gene": "ATM"})]), "Done", "Yes")
    answered = chat.ask("Partners?").data
    assert answered.text == "Looking.\n\nDone"
    assert [(graph.nodes, graph.links) for graph in answered.graphs] == [(3, 1), (4, 2)]
    assert show_graph(chat.settings, "genes").data.nodes == 1

    done = conversations.pin_conversation_graph(chat.settings, answered.conversation)
    assert done.data.pinned == answered.graphs[-1].name
    chat.ask("And now?")
    assert "ATM\tbinds\tTP53" in sent(model)
    assert "BRCA1" in sent(model)


def test_a_call_that_cannot_be_made_is_explained_to_the_model(chat, model):
    model.script(Turn(calls=[("nothing", {}), ("partners", "{"), ("partners", {})]), "Sorry")
    returned = [event for event in chat.send("Go") if isinstance(event, ToolReturned)]
    assert [event.is_error for event in returned] == [True] * 3
    for text, cause in zip(model.texts()[1:], ("no tool", "not a JSON", "gene"), strict=True):
        assert cause in text


@pytest.mark.parametrize("moment", [Text, ToolCalled, ToolReturned, GraphMerged])
def test_a_conversation_goes_on_after_being_stopped_at_any_moment(chat, model, moment):
    model.script(Turn("Looking it up.", PARTNERS.calls * 2), "Back")
    exchange = chat.send("Go")
    conversation = next(exchange).conversation
    next(event for event in exchange if isinstance(event, moment))
    exchange.close()
    assert chat.ask("Again", conversation).data.text == "Back"
    assert model.texts()[0] == "Go"


def test_a_refused_question_does_not_spoil_the_next(chat, model, pin_graph):
    pin_graph("genes", "BRCA1")
    model.script(Failure(400, "prompt is too long"), "Fine")
    started, failed = chat.send("Huge")
    assert failed.code == "model_error"
    chat.ask("Small", started.conversation)
    assert "Huge" not in sent(model)
    assert sent(model).count("BRCA1") == 1


def test_a_call_in_a_reply_that_was_cut_off_is_not_made(chat, model):
    model.script(Turn("Let me", PARTNERS.calls, too_long=True), "Back")
    answer = chat.ask("Go")
    assert answer.data.tool_calls == []
    assert "max_tokens" in answer.warnings[0]
    assert chat.ask("Again", answer.data.conversation).data.text == "Back"


def test_a_model_that_never_stops_calling_tools_is_stopped(chat, model):
    model.default = Turn(calls=[("nothing", {})])
    with pytest.raises(CodexError, match="after 12 steps"):
        chat.ask("Go")
    assert len(model.requests) == 12


def test_a_conversation_is_saved_for_another_process_without_the_key(sandbox, model, monkeypatch):
    monkeypatch.setenv(f"{model.provider.upper()}_BASE_URL", model.url)
    monkeypatch.setenv(f"{model.provider.upper()}_API_KEY", "sk-secret")
    model.script("The first answer", "The second")
    with Chat(sandbox.settings) as chat:
        conversation = chat.ask("One?").data.conversation
    with Chat(sandbox.settings) as chat:
        chat.ask("Two?", conversation)
    assert model.texts() == ["One?", "The first answer", "Two?"]
    events = conversations.transcript(sandbox.settings, conversation).data.events
    assert events[1::2] == [Text("The first answer"), Text("The second")]
    assert "sk-secret" in str(model.headers)
    assert not any(b"sk-secret" in f.read_bytes() for f in sandbox.root.rglob("*") if f.is_file())


def test_a_conversation_answers_one_question_at_a_time(chat, model):
    first = chat.send("One?")
    conversation = next(first).conversation
    assert [event.code for event in chat.send("Two?", conversation)] == ["busy"]
    first.close()


def test_without_a_model_the_only_event_says_how_to_add_one(sandbox):
    with Chat(sandbox.settings) as chat:
        (event,) = chat.send("Hello")
    assert isinstance(event, Failed)
    assert "[model]" in event.message
    assert not (sandbox.root / "data").exists()
