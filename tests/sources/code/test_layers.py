import pytest

RULES = "[inference.layers]\narchitecture = ['design/**', 'schema.py']"


@pytest.mark.parametrize(
    ("path", "text", "layer"),
    [
        ("design/a.md", "---\nLayer: Vision\n---\n", "vision"),
        ("design/vision/a.md", "", "architecture"),
        ("schema.py", "", "architecture"),
        ("docs/Vision/a.md", "", "vision"),
        ("docs/02-requirements/a.md", "", "requirements"),
        ("ARCHITECTURE.md", "", "architecture"),
        ("docs/provisioning/a.md", "", "implementation"),
        ("src/vision/model.py", "", "code"),
    ],
)
def test_front_matter_comes_before_globs_and_globs_before_segments(infer, path, text, layer):
    assert infer({"codex.toml": RULES, path: text}).file(path)["layer"] == layer


@pytest.mark.parametrize(
    ("source", "target", "relation"),
    [
        ("architecture/m.md", "x.py", "IMPLEMENTS"),
        ("m.py", "architecture/x.md", "IMPLEMENTS"),
        ("implementation/m.md", "architecture/x.md", "IMPLEMENTS"),
        ("vision/m.md", "architecture/x.md", "DOCUMENTS"),
        ("README.md", "x.py", "DOCUMENTS"),
        ("README.md", "architecture/x.md", "REFERENCES"),
        ("requirements/m.md", "vision/x.md", "REFERENCES"),
        ("m.py", "x.py", "REFERENCES"),
        ("README.md", "logo.png", "REFERENCES"),
    ],
)
def test_the_two_layers_decide_the_kind_of_link(infer, source, target, relation):
    links = infer({source: f"# @link /{target}"}, target).links(source)
    assert links[target]["relation"] == relation


def test_the_front_matter_of_the_target_counts_too(infer):
    found = infer({"m.py": "# @link a.md", "a.md": "---\nlayer: architecture\n---\n"})
    assert found.links("m.py")["a.md"]["relation"] == "IMPLEMENTS"


def test_an_unknown_layer_is_named_and_the_links_are_still_read(infer):
    found = infer({"m.md": "---\ntitle: a\nlayer: top\n---\n[x](x.py)"}, "x.py")
    assert found.notices[0].startswith("m.md:3: `top` is not a layer")
    assert list(found.links("m.md")) == ["x.py"]


def test_a_feed_outranks_what_is_guessed(infer):
    feed = {"artifacts": [{"path": "a.md", "layer": "vision"}], "links": []}
    file = infer({"data/knowledge-feeds/feed.json": feed}, "a.md").file("a.md")
    assert (file["layer"], file["language"]) == ("vision", "markdown")
