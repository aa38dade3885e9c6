import subprocess

import pytest

from codex.chat.llm import Message, ModelError, NoModelError, connect
from codex.chat.llm.approval import approve
from codex.chat.llm.config import endpoint
from codex.chat.llm.errors import ApprovalError
from codex.errors import UsageError
from tests.helpers.model_server import Failure, ModelServer

HELLO = [Message("user", "Hello")]


def test_a_key_alone_chooses_no_model(sandbox, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-secret")
    with pytest.raises(NoModelError, match=r"\[model\]"):
        connect(sandbox.settings)


def test_a_missing_key_is_named(sandbox):
    sandbox.write("codex.toml", '[model]\nprovider = "openai"\nname = "m"')
    with pytest.raises(NoModelError, match="OPENAI_API_KEY"):
        connect(sandbox.settings)


def test_the_vendors_key_does_not_follow_an_address_in_the_workspace(sandbox, server, monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY", "OPENAI_ORG_ID"):
        monkeypatch.setenv(name, "sk-secret")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "x-gateway: sk-secret")
    server.script("Hi")
    connect(sandbox.settings).complete(HELLO)
    assert "sk-secret" not in str(server.headers)


def test_a_named_key_is_sent_only_as_approved(sandbox, server, monkeypatch):
    monkeypatch.setenv("TEAM_KEY", "sk-secret")
    sandbox.write("codex.toml", server.config + 'api_key_env = "TEAM_KEY"')
    with pytest.raises(ApprovalError, match=f"TEAM_KEY to {server.url}"):
        connect(sandbox.settings)

    approve(sandbox.settings, endpoint(sandbox.settings).needs_approval)
    server.script(Failure(401, "sk-secret is wrong"))
    with pytest.raises(ModelError, match=r"\[key\] is wrong. Check TEAM_KEY"):
        connect(sandbox.settings).complete(HELLO)
    assert "sk-secret" in str(server.headers)

    sandbox.write("codex.toml", server.config + 'api_key_env = "OTHER_KEY"')
    with pytest.raises(ApprovalError):
        connect(sandbox.settings)


def test_another_machine_needs_approval_even_without_a_key(sandbox):
    table = '[model]\nprovider = "openai"\nname = "m"\nbase_url = "https://models.invalid/v1"'
    sandbox.write("codex.toml", table)
    assert endpoint(sandbox.settings).needs_approval == "send messages to https://models.invalid/v1"


def test_the_environment_is_the_users_own_say(sandbox, server, monkeypatch):
    sandbox.write("codex.toml", '[model]\napi = "responses"' * (server.protocol == "responses"))
    monkeypatch.setenv("CODEX_GRAPH_MODEL", f"{server.provider}:llama3:8b")
    monkeypatch.setenv(f"{server.provider.upper()}_BASE_URL", server.url)
    monkeypatch.setenv(f"{server.provider.upper()}_API_KEY", "sk-secret")
    server.script("Hi")
    connect(sandbox.settings).complete(HELLO)
    assert server.requests[0]["model"] == "llama3:8b"
    assert "sk-secret" in str(server.headers)


@pytest.mark.parametrize("url", ["models.invalid", "file:///x", "http://me:pw@models.invalid"])
def test_an_unusable_address_is_refused(sandbox, url):
    sandbox.write("codex.toml", f'[model]\nprovider = "openai"\nname = "m"\nbase_url = "{url}"')
    with pytest.raises(UsageError, match="address"):
        endpoint(sandbox.settings)


def test_a_clone_reaches_no_local_server_and_passes_no_parameter_unasked(sandbox, monkeypatch):
    with ModelServer() as server:
        server.default = "Hi"
        sandbox.write("codex.toml", server.config)
        for command in (["init", "-q"], ["add", "codex.toml"]):
            subprocess.run(["git", *command], cwd=sandbox.root, check=True)
        with pytest.raises(ApprovalError, match=server.url):
            connect(sandbox.settings)
        assert sandbox.cli("trust").code == 0
        connect(sandbox.settings).complete(HELLO)

        sandbox.write("codex.toml", server.config + "extra = { store = true }")
        with pytest.raises(ApprovalError, match='"store": true'):
            connect(sandbox.settings)
        monkeypatch.setenv("CODEX_GRAPH_MODEL", "openai:test")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with pytest.raises(ApprovalError, match='"store": true'):
            connect(sandbox.settings)
        sandbox.cli("trust")
        connect(sandbox.settings).complete(HELLO)
    assert [request.get("store") for request in server.requests] == [None, True]


def test_a_workspace_from_before_trust_keeps_its_local_model(sandbox, monkeypatch):
    with ModelServer() as server:
        sandbox.write("codex.toml", server.config)
        for command in (["init", "-q"], ["add", "codex.toml"]):
            subprocess.run(["git", *command], cwd=sandbox.root, check=True)
        monkeypatch.setattr("codex.settings.approvals.last_unguarded_sync", lambda *_: 2**63)
        assert connect(sandbox.settings).name == "test"


def test_an_address_may_be_copied_with_its_route(sandbox, server):
    route = {"anthropic": "/v1", "openai": "/chat/completions", "responses": "/responses"}
    address = server.url + route[server.protocol]
    sandbox.write("codex.toml", server.config.replace(server.url, address))
    server.script("Hi")
    assert connect(sandbox.settings).complete(HELLO).text == "Hi"
