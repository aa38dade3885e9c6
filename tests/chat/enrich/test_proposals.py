import json
import shutil

import pytest

from tests.helpers.model_server import PROVIDERS, Failure, ModelServer, Turn, forget_real_models

FEED = "data/knowledge-feeds/model-proposals.json"
PROPOSED = """
    MATCH (a:File {project: $project})-[link]->(b) WHERE link.created_by STARTS WITH 'model:'
    RETURN a.path AS source, type(link) AS relation, b.path AS target,
           link.confidence AS confidence, link.created_by AS by, link.rationale AS rationale
    ORDER BY source, target
"""


def link(target, **changes):
    return {"target": target, "kind": "documents", "confidence": 0.9, "rationale": "why", **changes}


def reply(*links):
    return json.dumps({"links": links})


def targets(sandbox):
    return [row["target"] for row in sandbox.rows(PROPOSED)]


def asked(server, request=-1):
    return json.loads(server.texts(request)[0])


@pytest.fixture
def server(request, sandbox, monkeypatch, tmp_path):
    forget_real_models(monkeypatch, tmp_path)
    sandbox.write("docs/guide.md", "The cache evicts old entries. See [app](../src/app.py).\n")
    for name in ("app", "billing", "cache"):
        sandbox.write(f"src/{name}.py", "CODE_STAYS_HERE = 1\n")
    with ModelServer(getattr(request, "param", "openai")) as server:
        sandbox.write("codex.toml", server.config)
        yield server


@pytest.mark.parametrize("server", PROVIDERS, indirect=True)
def test_a_proposal_is_a_weak_link_that_a_copy_rebuilds_with_no_model(sandbox, new_sandbox, server):
    server.script(reply(link("src/cache.py")))
    assert "docs/guide.md documents src/cache.py" in sandbox.cli("enrich").out
    expected = {"source": "docs/guide.md", "relation": "DOCUMENTS", "target": "src/cache.py"}
    expected |= {"confidence": 0.55, "by": "model:test", "rationale": "why"}
    assert sandbox.rows(PROPOSED) == [expected]

    copy = new_sandbox()
    left_out = shutil.ignore_patterns(".codex-graph", "codex.toml")
    shutil.copytree(sandbox.root, copy.root, ignore=left_out, dirs_exist_ok=True)
    assert copy.rows(PROPOSED) == [expected]
    assert len(server.requests) == 1


def test_nothing_is_sent_unless_asked(sandbox, server):
    assert sandbox.cli("sync").code == 0
    assert sandbox.cli("enrich", "--dry-run", "--json").data["files"] == ["docs/guide.md"]
    assert sandbox.cli("enrich", "--list", "--json").data == {"proposals": []}
    assert server.requests == []
    assert not (sandbox.root / "data").exists()


def test_without_a_model_it_says_how_to_add_one(sandbox, server):
    sandbox.write("codex.toml", "")
    outcome = sandbox.cli("enrich", "--json")
    assert (outcome.code, outcome.json["code"]) == (2, "no_model")


def test_the_model_sees_the_document_and_the_likeliest_unlinked_paths_first(sandbox, server):
    server.script(reply())
    sandbox.cli("enrich")
    assert "evicts" in asked(server)["text"]
    assert [each["path"] for each in asked(server)["candidates"]] == [
        "src/cache.py",
        "src/billing.py",
    ]
    assert "CODE_STAYS_HERE" not in json.dumps(server.requests)


def test_code_is_sent_when_named_and_an_ignored_file_never(sandbox, server):
    sandbox.write(".gitignore", "private.md\n")
    sandbox.write("private.md", "secret")
    sandbox.commit()
    sandbox.cli("trust")
    assert sandbox.cli("enrich", "private.md", "--json").json["code"] == "not_found"
    files = sandbox.cli("enrich", "src", "--dry-run", "--limit", 2, "--json").data
    assert (files["files"], files["remaining"]) == (["src/app.py", "src/billing.py"], 1)


def test_each_unsound_proposal_is_rejected_with_its_reason(sandbox, server):
    unsound = [
        (link("src/cache.py", kind="likes"), "its kind is not"),
        (link("src/cache.py", confidence="high"), "its confidence"),
        (link("src/cache.py", rationale=" "), "it gives no rationale"),
        ("src/cache.py", "it names no target"),
        (link("src/invented.py"), "no such file"),
        (link("../outside.py"), "no such file"),
        (link("docs/guide.md"), "it links the file to itself"),
        (link("src/app.py"), "they are already linked"),
    ]
    sound = link("./src/billing.py", confidence=0.3, rationale="odd \ud800 text")
    server.script(reply(*(given for given, _ in unsound), sound))
    rejected = sandbox.cli("enrich", "--json").data["rejected"]
    for rejection, (_, reason) in zip(rejected, unsound, strict=True):
        assert rejection["reason"].startswith(reason)
    assert [(row["target"], row["confidence"]) for row in sandbox.rows(PROPOSED)] == [
        ("src/billing.py", 0.3)
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"Here you are:\n```json\n{reply(link('src/cache.py'))}\n```",
        f"<think>{reply(link('src/billing.py'))}</think>{json.dumps([link('src/cache.py')])}",
    ],
)
def test_a_reply_may_be_fenced_or_follow_reasoning(sandbox, server, text):
    server.script(text)
    sandbox.cli("enrich")
    assert targets(sandbox) == ["src/cache.py"]


def test_only_a_changed_file_is_asked_about_again_and_its_proposals_are_replaced(sandbox, server):
    server.script(reply(link("src/cache.py")), reply(link("src/billing.py")))
    sandbox.cli("enrich")
    assert "Nothing to ask" in sandbox.cli("enrich").out
    sandbox.write("docs/guide.md", "Invoices.")
    sandbox.cli("enrich")
    assert {"path": "src/cache.py", "layer": "code"} in asked(server)["candidates"]
    assert targets(sandbox) == ["src/billing.py"]


@pytest.mark.parametrize("unusable", ["No idea.", Turn(reply(), too_long=True)])
def test_an_unusable_reply_keeps_the_earlier_proposals(sandbox, server, unusable):
    server.script(reply(link("src/cache.py")), unusable)
    sandbox.cli("enrich")
    assert "nothing was changed" in sandbox.cli("enrich", "--again").err
    assert targets(sandbox) == ["src/cache.py"]


def test_a_failing_server_loses_no_answer_that_it_gave(sandbox, server):
    sandbox.write("docs/later.md", "More.")
    server.script(reply(link("src/cache.py")), Failure(400))
    outcome = sandbox.cli("enrich")
    assert outcome.code == 2
    assert "1 of 2 files are kept" in outcome.err
    assert targets(sandbox) == ["src/cache.py"]
    assert sandbox.cli("enrich", "--dry-run", "--json").data["files"] == ["docs/later.md"]


def test_a_withdrawn_proposal_leaves_the_graph_and_does_not_return(sandbox, server):
    server.default = reply(link("src/cache.py"), link("src/billing.py"))
    first = sandbox.cli("enrich", "--json").data["proposals"][0]["id"]
    assert sandbox.cli("enrich", "--withdraw", first, "--withdraw", "nonsense").code == 2
    assert len(targets(sandbox)) == 2
    assert sandbox.cli("enrich", "--withdraw", first).out == "Withdrew 1 proposal.\n"
    assert "it was withdrawn" in sandbox.cli("enrich", "--again").out
    assert targets(sandbox) == ["src/billing.py"]


def test_withdrawing_all_restores_the_graph_as_it_was(sandbox, server):
    sandbox.cli("sync")
    before = sandbox.graph()
    server.script(reply(link("src/cache.py")))
    sandbox.cli("enrich")
    assert sandbox.graph() != before
    assert sandbox.cli("enrich", "--withdraw-all").err == ""
    assert sandbox.graph() == before
    assert list((sandbox.root / "data").rglob("*.json")) == []


def test_proposals_about_a_deleted_file_are_dropped(sandbox, server):
    server.script(reply(link("src/cache.py")))
    sandbox.cli("enrich")
    (sandbox.root / "src/cache.py").unlink()
    assert "src/cache.py is gone" in sandbox.cli("enrich", "--list").err
    assert "dropped" in sandbox.cli("enrich").err
    assert "file:src/cache.py" not in sandbox.graph()[0]


@pytest.mark.parametrize(
    ("content", "cause"), [('{"version": 2}', "upgrade it"), ('{"version": 1, "li', "is damaged")]
)
def test_a_newer_or_damaged_feed_is_refused_and_left_alone(sandbox, server, content, cause):
    file = sandbox.write(FEED, content)
    for arguments in ([], ["--list"], ["--withdraw-all"]):
        outcome = sandbox.cli("enrich", *arguments)
        assert outcome.code == 2
        assert f"{FEED}: " in outcome.err
        assert cause in outcome.err
    assert file.read_text() == content
