"""The file and the webhook."""

import json

import pytest

from codex.analysis.watch import watch_settings
from codex.errors import InputError, UsageError


@pytest.fixture
def conflict(agent):
    agent(0), agent(1)


def test_the_file_gets_a_line_for_each_event(sandbox, conflict, agent, start):
    running = start(file="out/events.jsonl")
    agent(1, "PASS")
    running.events()
    lines = map(json.loads, (sandbox.root / "out/events.jsonl").read_text().splitlines())
    assert [(each["version"], each["event"]) for each in lines] == [(1, "appeared"), (1, "cleared")]


def test_the_webhook_is_retried_and_keeps_the_order(conflict, agent, start, receiver):
    receiver.replies = [503]
    start(webhook=receiver.url)
    agent(1, "PASS")
    events = [receiver.bodies.get(timeout=60)["events"][0]["event"] for _ in range(3)]
    assert events == ["appeared", "appeared", "cleared"]


@pytest.mark.parametrize(
    ("reply", "posts", "cause"),
    [(500, 2, "answered 500"), (404, 1, "answered 404"), (307, 1, "307"), (None, 2, "no reply")],
)
def test_retries_are_bounded(conflict, start, receiver, reply, posts, cause):
    receiver.replies = [reply] * 10
    running = start(webhook=receiver.url, webhook_retries=1, webhook_timeout=1)
    answer = running.first if "missed" in str(running.first.warnings) else running.warning("missed")
    assert cause in answer.warnings[-1]
    assert "secret" not in answer.warnings[-1]
    assert receiver.bodies.qsize() == posts


def test_a_hanging_webhook_stalls_nothing(conflict, agent, start, receiver):
    receiver.replies = [None]
    running = start(webhook=receiver.url, webhook_timeout=600)
    receiver.bodies.get(timeout=60)
    agent(1, "PASS")
    assert running.events() == [("cleared", "file_contention")]
    running.stop()
    assert running.warning("may have missed")


def test_a_distant_webhook_in_codex_toml_needs_approval_for_that_address(sandbox):
    sandbox.write("codex.toml", '[watch]\nwebhook = "https://hooks.example/a"')
    with pytest.raises(UsageError, match="--approve"):
        watch_settings(sandbox.settings)
    watch_settings(sandbox.settings, approve=True)
    assert watch_settings(sandbox.settings).webhook == "https://hooks.example/a"
    sandbox.write("codex.toml", '[watch]\nwebhook = "https://hooks.example/b"')
    with pytest.raises(UsageError, match="--approve"):
        watch_settings(sandbox.settings)


@pytest.mark.parametrize("setting", ['file = "../out.log"', 'file = "run.sh"', "settle = -1"])
def test_a_bad_setting_is_refused(sandbox, setting):
    sandbox.write("codex.toml", f"[watch]\n{setting}")
    with pytest.raises(InputError, match=r"codex\.toml"):
        watch_settings(sandbox.settings)


@pytest.mark.parametrize("given", [{"webhook": "hooks"}, {"settle": float("nan")}])
def test_a_bad_option_is_refused(sandbox, given):
    with pytest.raises(UsageError):
        watch_settings(sandbox.settings, **given)


def test_a_chat_service_gets_a_summary_that_pings_nobody(sandbox, start, receiver):
    sandbox.write("data/rules/loud.cypher", "RETURN '<!channel> `x` ' + 'a' AS message")
    start(webhook=receiver.url, checks=("loud",))
    body = receiver.bodies.get(timeout=60)
    assert "appeared: loud: &lt;!channel&gt; `x` a" in body["text"]
    assert body["content"].endswith("<!channel> 'x' a\n```")
    assert body["allowed_mentions"] == {"parse": []}
