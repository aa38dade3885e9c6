import json
import re
import sys

import pytest
from playwright.sync_api import expect

from codex.sources.graphs.named import add_graph, show_graph
from codex.sources.graphs.pin import pin, pinned
from tests.helpers.model_server import Failure, Turn

PIN = "Pin graph (send with messages)"
UNPIN = "Unpin graph (stop sending with messages)"
TUMOUR = {
    "nodes": [{"id": "GIST", "name": "Stromal tumour"}, {"id": "KIT"}],
    "links": [{"source": "KIT", "target": "GIST", "label": "drives", "evidence": ["PMID:1"]}],
}
TOOL_SERVER = '''
    import json
    from mcp.server import MCPServer
    from mcp.types import CallToolResult

    server = MCPServer("drugs")

    @server.tool()
    def inhibitors(gene: str) -> CallToolResult:
        """What inhibits a gene."""
        links = [{"source": "imatinib", "target": gene, "label": "inhibits"}]
        text = json.dumps({"nodes": [{"id": "imatinib"}, {"id": gene}], "links": links})
        resource = {"uri": "graph://1", "mimeType": "application/vnd.knowledge-graph", "text": text}
        return CallToolResult(content=[{"type": "resource", "resource": resource}])

    server.run()
'''


@pytest.fixture
def tumour(sandbox):
    add_graph(sandbox.settings, "tumour", TUMOUR)


def say(page, message):
    page.get_by_role("tab", name="Chat").click()
    page.get_by_role("textbox", name="Message").fill(message)
    page.keyboard.press("Enter")


def exchange(page, message, reply):
    say(page, message)
    expect(page.locator(".reply").last).to_have_text(reply)
    expect(page.get_by_role("button", name="Send", exact=True)).to_be_visible()


def sent(model):
    return "\n".join(model.texts())


def test_a_pinned_graph_goes_with_every_message_until_it_is_unpinned(page, visit, model, tumour):
    model.script("First", "Second", "Third")
    visit("view=graph&of=tumour")
    button = page.locator("main .pin-button")
    expect(button).to_have_attribute("title", PIN)
    button.click()
    expect(button).to_have_attribute("title", UNPIN)
    expect(button.locator(".icon.pin-off")).to_be_visible()

    exchange(page, "What drives it?", "First")
    assert "Stromal tumour" in sent(model)
    assert sent(model).endswith("What drives it?")

    page.reload()
    expect(button).to_have_attribute("title", UNPIN)
    expect(page.locator(".reply")).to_have_text("First")
    exchange(page, "And the evidence?", "Second")
    assert sent(model).count("Stromal tumour") == 1
    assert "What drives it?" in sent(model)

    button.click()
    expect(button).to_have_attribute("title", PIN)
    page.get_by_role("button", name="New", exact=True).click()
    exchange(page, "Anything?", "Third")
    assert sent(model) == "Anything?"


def test_a_tools_graph_is_merged_with_the_pinned_one_and_can_be_pinned_in_turn(
    sandbox, page, visit, model, tumour
):
    sandbox.write("drugs.py", TOOL_SERVER)
    drugs = f'[chat.servers.drugs]\ncommand = {json.dumps(sys.executable)}\nargs = ["drugs.py"]\n'
    sandbox.write("codex.toml", model.config + drugs)
    assert sandbox.cli("chat", "--approve", stdin="y\n").code == 0
    model.script(Turn(calls=[("drugs__inhibitors", {"gene": "KIT"})]), "Imatinib", "Both")
    visit("view=graph&of=tumour")
    page.locator("main .pin-button").click()
    expect(page.locator("#pinned")).to_have_text("tumour")

    exchange(page, "What inhibits KIT?", "Imatinib")
    page.reload()
    card = page.get_by_role("group", name="Graph 1")
    expect(card).to_contain_text("3 nodes · 2 links")
    card.get_by_title(PIN).click()
    expect(card.get_by_title(UNPIN)).to_be_visible()
    expect(page.locator("main .pin-button")).to_have_attribute("title", PIN)

    card.get_by_role("link", name="View").click()
    expect(page.locator("#list .name")).to_have_text(["Stromal tumour", "KIT", "imatinib"])
    expect(page.locator("main .pin-button")).to_have_attribute("title", UNPIN)

    page.get_by_role("button", name="New", exact=True).click()
    exchange(page, "What do we know?", "Both")
    assert "PMID:1" in sent(model)
    assert "imatinib\tinhibits\tKIT" in sent(model)


def test_the_model_can_use_codexs_own_tools(page, visit, model, project):
    model.script(Turn(calls=[("impact", {"targets": ["src/core.py"]})]), "Three agents")
    visit()
    exchange(page, "Who is affected?", "Three agents")
    assert "agent:0001#003" in sent(model)
    expect(page.locator(".tool summary")).to_have_text("Used impact")


def test_pinning_a_view_saves_what_the_filters_leave(sandbox, page, visit, project):
    visit("view=impact&of=src/core.py")
    page.get_by_role("button", name="Task 3", exact=True).click()
    page.get_by_title(PIN).click()
    expect(page.get_by_title(UNPIN)).to_be_visible()
    saved = show_graph(sandbox.settings, pinned(sandbox.settings)).data
    assert [node["id"] for node in saved.graph["nodes"]] == ["file:src/app.py", "file:src/core.py"]
    assert saved.title == "Impact of src/core.py"
    page.reload()
    expect(page.get_by_title(UNPIN)).to_be_visible()


def test_a_pin_made_elsewhere_appears(sandbox, page, visit, tumour):
    visit("view=graph")
    pin(sandbox.settings, "tumour")
    expect(page.locator("main .pin-button")).to_have_attribute("title", UNPIN)


def test_without_a_model_chat_says_how_to_add_one_and_then_finds_it(sandbox, page, visit, model):
    sandbox.write("codex.toml", "")
    visit("view=graph")
    page.get_by_role("tab", name="Chat").click()
    expect(page.get_by_role("log")).to_contain_text("[model]")
    expect(page.get_by_role("textbox", name="Message")).to_be_disabled()
    sandbox.write("codex.toml", model.config)
    model.script("Hello")
    page.get_by_role("button", name="Check again").click()
    exchange(page, "Hi", "Hello")


def test_a_failed_or_stopped_answer_leaves_the_conversation_usable(page, visit, model):
    model.script(Failure(401, "wrong key"), Turn(hangs=True), "R&amp;D, `&amp;`")
    visit("view=graph")
    say(page, "One")
    expect(page.get_by_role("log")).to_contain_text("wrong key")
    box = page.get_by_role("textbox", name="Message")
    expect(box).to_have_value("One")
    page.get_by_role("log").get_by_role("button", name="Try again").click()
    assert model.hanging.wait(30)
    page.get_by_role("button", name="Stop", exact=True).click()
    assert model.left.wait(10)
    box.fill("Two")
    page.get_by_role("button", name="Send", exact=True).dblclick()
    expect(page.locator(".reply")).to_have_text("R&D, &amp;")
    assert model.texts() == ["Two"]
    expect(page.locator("#conversations option").last).to_have_text(re.compile(r"\d{4} · One"))


def test_a_file_is_added_pinned_once_and_removed_beside_a_damaged_one(sandbox, page, visit):
    sandbox.write("data/graphs/damaged.json", "{")
    visit("view=graph&of=damaged")
    expect(page.locator("#warnings")).to_contain_text("damaged.json")
    file = {"name": "a tumour.json", "mimeType": "", "buffer": json.dumps(TUMOUR).encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.locator("main .pin-button").dblclick(delay=200)
    expect(page.locator("#pinned")).to_have_text("a-tumour")
    page.get_by_role("button", name="Remove a-tumour").click()
    expect(page.locator("#alert")).to_contain_text("Removed a-tumour")
    expect(page.locator("#pinned")).to_be_hidden()


def test_graph_text_and_model_output_are_never_html(sandbox, page, visit, model):
    markup = '<img src="/icon.svg" onload="document.title=1"><b id="made">bold</b>'
    node = {"id": markup, "name": markup, "entityType": markup, markup: markup}
    link = {"source": markup, "target": "__proto__", "label": markup, "evidence": [markup]}
    add_graph(sandbox.settings, "odd", {"nodes": [node], "links": [link]}, title=markup)
    model.script(f"**Strong** {markup} [go](javascript:print()) ![](/icon.svg)\n\n- `a<b`")
    visit("view=graph&of=odd")
    page.locator("#list button.row").first.click()
    expect(page.locator("#details .head h2")).to_have_text(markup)
    expect(page.locator("#details .evidence")).to_have_text(markup)
    say(page, markup)
    expect(page.locator(".reply li code")).to_have_text("a<b")
    expect(page.locator(".reply strong")).to_have_text("Strong")
    expect(page.locator(".reply")).to_contain_text(markup)
    expect(page.locator("#made, .reply a, :not(.brand) > img")).to_have_count(0)
