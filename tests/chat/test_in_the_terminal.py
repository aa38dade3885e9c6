import os

import pytest

from tests.helpers.model_server import Failure, Turn

pytestmark = pytest.mark.parametrize("model", ["openai"], indirect=True)


def chat(sandbox, *arguments, stdin=b""):
    return sandbox.cli("chat", "--block", "codex", *arguments, stdin=stdin)


def test_without_a_model_chat_says_how_to_add_one(sandbox, model):
    sandbox.write("codex.toml", "")
    outcome = sandbox.cli("chat", "Hello")
    assert outcome.code == 2
    assert "[model]" in outcome.err


def test_the_model_receives_what_context_prints(sandbox, model, pin_graph):
    pin_graph("genes", *(f"gene{number}" for number in range(200)))
    model.script("Yes")
    outcome = chat(sandbox, "Any?", "--budget", 150)
    assert model.texts() == [sandbox.cli("context", "--budget", 150).out + "\nAny?"]
    assert outcome.out == "Yes\n"
    assert "to fit 150 tokens" in outcome.err


def test_the_model_cannot_steer_the_terminal(sandbox, model):
    model.script("\x1b]0;title\x07")
    assert chat(sandbox, "Hello").out == "\\x1b]0;title\\x07\n"


def test_a_conversation_is_listed_resumed_shown_and_deleted(sandbox, model):
    model.script("First", "Second")
    conversation = chat(sandbox, "One?", "--json").data["conversation"]
    chat(sandbox, "-", "--resume", "last", stdin="Two,\non two lines?")
    (listed,) = chat(sandbox, "--list", "--json").data["conversations"]
    assert (listed["id"], listed["title"]) == (conversation, "One?")
    shown = chat(sandbox, "--show", conversation).out
    assert shown == "> One?\nFirst\n> Two,\non two lines?\nSecond\n"
    assert chat(sandbox, "--delete", conversation, "--json").data["conversations"] == []


@pytest.mark.parametrize(("content", "cause"), [('{"version": 2}', "upgrade it"), ("{", "damaged")])
def test_an_unreadable_conversation_is_named(sandbox, model, content, cause):
    sandbox.write("data/.personal/conversations/0123abcd/conversation.json", content)
    assert cause in chat(sandbox, "--list").err
    assert cause in chat(sandbox, "Hello", "--resume", "0123abcd").err


def test_a_failure_of_the_model_is_a_failure_of_the_command(sandbox, model):
    model.script(Failure(404, "no such model"))
    outcome = chat(sandbox, "Hello", "--json")
    assert (outcome.code, outcome.json["code"]) == (2, "model_error")


def test_a_program_is_approved_by_a_yes_and_its_graph_pinned_by_a_command(
    sandbox, model, configure
):
    configure()
    assert chat(sandbox, "--approve", "--json", stdin="\n").data["approved"] == []
    assert "artifact_server.py" in chat(sandbox, "--approve", stdin="y\n").err
    model.script(Turn(calls=[("bio__find_genes", {})]), "Found", "Yes")
    assert (
        chat(sandbox, stdin="Find genes\n/pin\n/new\nAny?\n/exit\nUnread\n").out == "Found\nYes\n"
    )
    assert model.texts()[0].startswith("<pinned_graph")
    assert "PDGFRA" in model.texts()[0]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_at_a_terminal_a_failure_does_not_end_the_chat(sandbox, model):
    model.script(Failure(400, "try again"), "Second time lucky")
    keyboard, terminal = os.openpty()
    try:
        process = sandbox.spawn("chat", "--block", "codex", stdin=terminal)
        os.write(keyboard, b"One\nTwo\n/exit\n")
        out, err = process.communicate(timeout=60)
    finally:
        os.close(keyboard), os.close(terminal)
    assert (process.returncode, "try again" in err, "Second time lucky" in out) == (0, True, True)


def test_codexs_own_tools_answer_from_the_graph_and_return_one_to_pin(sandbox, model):
    sandbox.write("base.py", "")
    sandbox.write("app.py", "import base")
    model.script(Turn(calls=[("impact", {"targets": ["base.py"]})]), "app.py")
    answered = sandbox.cli("chat", "What does base.py affect?", "--json").data
    assert "file:app.py" in model.texts()[-1]
    sandbox.cli("chat", "--pin", answered["conversation"])
    assert "file:app.py\tDEPENDS_ON\tfile:base.py" in sandbox.cli("context").out


def test_the_model_explores_a_facility_only_as_it_was_approved(sandbox, model):
    def attempt(*tools):
        arguments = {"facility": "lab", "explorer": "model"}
        model.script(Turn(calls=[(f"facility_{tool}", arguments) for tool in tools]), "Done")
        return sandbox.cli("chat", "Look around", "--json").json["warnings"]

    config = "data_systems: {{mdsplus: {{setup_commands: [touch {}]}}}}"
    sandbox.write("facilities/lab.yaml", config.format("first"))
    sandbox.cli("facility", "explore", "lab", "--explorer", "model")
    refused = attempt("explore", "probe", "scan", "signals")
    assert ["codex chat --approve" in warning for warning in refused] == [True] * 4
    assert not (sandbox.root / "first").exists()

    assert "touch first" in sandbox.cli("chat", "--approve", stdin="y\n").err
    assert attempt("probe") == []
    assert (sandbox.root / "first").exists()

    sandbox.write("facilities/lab.yaml", config.format("second"))
    assert "touch second" in attempt("probe")[0]
    assert not (sandbox.root / "second").exists()


def test_a_misspelt_block_is_a_warning(sandbox, model):
    model.script("Hi")
    blocks = [f"--block={name}" for name in ("codex.query", "codex.qurey", "search")]
    warnings = sandbox.cli("chat", "Hello", *blocks, "--json").json["warnings"]
    assert [warning.split("`")[1] for warning in warnings] == ["codex.qurey", "search"]
