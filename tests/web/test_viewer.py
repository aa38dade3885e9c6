import re

from playwright.sync_api import expect

from codex.sources.graphs.named import add_graph
from tests.helpers.plans import agent_path, write_agent
from tests.web.measure import large_graph


def drawing(page, expression):
    return page.evaluate(f"import('/js/viewer.js').then(({{ drawing }}) => {expression})")


def drawn(page, kind, condition="true"):
    """The ids of the canvas's nodes, or the labels of its links, where `it` meets a condition."""
    chosen = f"drawing.{kind}.filter((it) => {condition})"
    return sorted(drawing(page, f"{chosen}.map((it) => it.id ?? it.label)"))


def place(page, node):
    at = drawing(page, f"drawing.nodes.find((it) => it.id === {node!r}).at")
    box = page.locator("#canvas").bounding_box()
    return round(box["x"] + at["x"]), round(box["y"] + at["y"])


def test_the_mouse_chooses_moves_and_opens(page, visit, project):
    visit("view=impact&of=src/app.py")
    (x, y), (other_x, _) = place(page, "file:src/app.py"), place(page, "agent:0001#003")
    page.mouse.click((x + other_x) / 2, y)
    expect(page.locator("#details .head h2")).to_have_text("modifies")
    expect(page.locator("#details .evidence")).to_contain_text(agent_path(1, 3))
    page.mouse.click(x, y)
    expect(page.locator("#details .head code")).to_have_text("file:src/app.py")
    page.mouse.down()
    page.mouse.move(x, y + 100, steps=2)
    page.mouse.up()
    assert place(page, "file:src/app.py") == (x, y + 100)
    page.mouse.wheel(0, -200)
    page.mouse.dblclick(x, y + 100)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Neighbours of")
    expect(page.locator("#list")).to_contain_text("src/core.py")


def test_search_leads_to_details_and_impact_by_keyboard_alone(sandbox, page, visit, project):
    sandbox.write("codex.toml", "[search]\nembeddings = false\n")
    visit()
    page.keyboard.press("/")
    page.keyboard.type("src/core.py\n")
    expect(page.locator("#list h2")).to_contain_text("Results")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#details .head code")).to_have_text("file:src/core.py")
    expect(page.locator("#details")).to_contain_text("src/app.py:1")
    for key in ("g", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("Impact of src/core.py")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("src/core.py")


def test_an_impact_path_is_drawn_and_walked_with_the_arrows(page, visit, project):
    visit("view=impact&of=src/core.py")
    page.locator("#list").get_by_title("agent:0001#003").click()
    assert drawn(page, "nodes", "it.lit") == [
        "agent:0001#003",
        "file:src/app.py",
        "file:src/core.py",
    ]
    assert drawn(page, "links", "it.lit") == ["DEPENDS_ON", "MODIFIES"]
    expect(page.locator("#list [aria-current]")).to_contain_text("core.py → app.py → Task 3")
    page.keyboard.press("g")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#announcer")).to_contain_text("src/app.py, File")
    page.keyboard.press("Escape")
    assert drawn(page, "nodes", "it.lit || it.dim") == []


def test_views_follow_the_files_and_keep_selection_zoom_and_focus(sandbox, page, visit, project):
    visit("")
    expect(page.get_by_role("region", name="Running").locator(".card")).to_have_count(2)
    row = page.locator("#list .card").get_by_title("agent:0001#003")
    row.click()
    write_agent(sandbox, 1, 3, status="BLOCKED", files=["src/app.py"])
    expect(page.get_by_role("region", name="Stuck")).to_contain_text("is marked as blocked")
    expect(page.locator("#details .head")).to_contain_text("BLOCKED")
    expect(row).to_be_focused()
    expect(row).to_have_attribute("aria-current", "true")

    page.get_by_role("link", name="Overview").click()
    page.locator("#list").get_by_title("file:src/core.py").click()
    page.get_by_role("button", name="Zoom in").click()
    before = drawing(page, "drawing.view"), place(page, "file:src/core.py")
    sandbox.write("docs/app.py", "")
    write_agent(sandbox, 1, 4, status="GAP", files=["docs/app.py"])
    expect(page.locator("#list")).to_contain_text("Task 4")
    assert (drawing(page, "drawing.view"), place(page, "file:src/core.py")) == before
    assert "file:src/core.py" in drawn(page, "nodes", "it.lit")
    assert drawn(page, "nodes", "it.label === 'docs/app.py'") == ["file:docs/app.py"]


def test_a_conflict_is_drawn_with_its_evidence(page, visit, project):
    visit("view=conflicts")
    finding = page.locator(".finding", has_text="file contention")
    finding.locator("summary").click()
    expect(finding.get_by_text(agent_path(1, 2))).to_be_visible()
    members = ["agent:0001#001", "agent:0001#002", "file:src/core.py"]
    assert drawn(page, "nodes", "it.lit && it.mark === 'error'") == members
    assert drawn(page, "links", "it.lit && it.mark === 'error'") == ["MODIFIES", "MODIFIES"]


def test_filters_hide_types_labels_and_doubtful_links(page, visit, project):
    visit("view=impact&of=src/core.py")
    expect(page.locator("#counts")).to_have_text("5 nodes · 4 links")
    page.get_by_role("slider").fill("1")
    assert drawn(page, "links") == ["MODIFIES"] * 3
    page.get_by_role("button", name="modifies 3").click()
    expect(page.locator("#counts")).to_have_text("5 nodes · 0 links")
    page.get_by_role("button", name="Task 3").click()
    assert drawn(page, "nodes") == ["file:src/app.py", "file:src/core.py"]
    expect(page.locator("#list .row")).to_have_count(0)
    page.get_by_role("slider").fill("0")
    page.locator("#list .row").click()
    page.get_by_role("link", name="Conflicts").click()
    expect(page.locator(".finding").first).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#counts")).to_have_text("2 nodes · 1 link")
        expect(page.locator("#list .row[aria-current]")).to_contain_text("depends on core.py")
        expect(page.locator("#details .chain .name")).to_have_text(["src/core.py", "src/app.py"])


def test_facility_coverage_shows_what_is_known_and_who_is_exploring(sandbox, page, visit):
    known = "paths: {data: [/raw, /old]}\nknowledge: {tools: {rg: available, fd: unavailable}}"
    sandbox.write("facilities/lab.yaml", f"facility: lab\nssh_host: lab.invalid\n{known}\n")
    assert sandbox.cli("facility", "explore", "lab", "/raw", "--explorer", "scout").code == 0
    visit("view=facilities")
    expect(page.locator("#list")).to_contain_text("scout is exploring /raw")
    counts = ["1 exploring", "1 unknown", "1 available", "1 unavailable"]
    expect(page.locator(".key span")).to_have_text(counts)
    assert drawn(page, "nodes", "it.state === 'exploring'") == ["path:lab#/raw"]
    assert drawn(page, "nodes", "it.state === 'unavailable'") == ["tool:lab#fd"]


def test_empty_loading_warning_and_error_states(sandbox, page, visit):
    state = page.locator("#state")
    visit()
    expect(state).to_contain_text("The graph is empty")

    sandbox.write("data/knowledge-feeds/cut.json", '{"artifacts": [')
    held = []
    page.route("**/api/views/conflicts*", lambda route: held.append(route), times=1)
    page.get_by_role("link", name="Conflicts").click()
    expect(state).to_contain_text(re.compile("Loading|Still working"))
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#warnings")).to_contain_text("cut.json")
    expect(state).to_contain_text("The check is incomplete")

    visit("view=impact&of=late.py")
    expect(state).to_contain_text("nothing in the graph is called late.py")
    sandbox.write("late.py", "")
    expect(page.locator("#counts")).to_have_text("1 node · 0 links")


def test_the_token_leaves_the_address_and_is_asked_for_when_absent(page, server):
    page.goto(f"{server.origin}/#view=graph")
    expect(page.locator("#state")).to_contain_text("open the address that codex serve printed")
    page.goto(f"{server.url}&view=graph")
    expect(page.locator("#state")).to_contain_text("No named graphs yet")
    assert server.token not in page.url


def test_the_theme_follows_the_system_until_one_is_chosen(page, visit):
    page.emulate_media(color_scheme="dark")
    visit("view=graph")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name=re.compile("light and dark")).click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_a_thousand_nodes_are_all_drawn_and_can_be_chosen(sandbox, page, visit):
    add_graph(sandbox.settings, "large", large_graph(1000))
    visit("view=graph&of=large")
    assert len(drawn(page, "nodes")) == 1000
    page.keyboard.press("g")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#details .head h2")).to_have_text("Node 0")
    page.get_by_role("button", name="Show more").first.click()
    expect(page.locator("#list button.row")).to_have_count(600)
