import pytest


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("m.md", "!!! note\n\n    Text.\n\n\n    LINK"),
        ("m.md", '???+ tip "Title"\n    === "Tab"\n\n        LINK'),
        ("m.md", "Term\n\n:   Text.\n\n    LINK"),
        ("m.md", "[^1]: Word\n\n    LINK"),
        ("m.md", '<div class="cards" markdown>\nLINK\n</div>'),
        ("m.md", "````{note}\n```{tip}\nLINK\n```\n````"),
        ("m.md", "It costs $5, LINK, or $6."),
        ("m.md", '---\nup:\n  - "[[a]]"\n---'),
        ("m.md", "+++\n[[menu.main]]\n+++\nLINK"),
        ("m.mdx", "<Tabs>\n  <Tab n={1}>\n\n    LINK\n  </Tab>\n</Tabs>"),
        ("m.mdx", "{/*\n\n[x](gone.md)\n\n*/}\n\nLINK {/* [x](gone.md) */}"),
        ("m.md", "$f[x](y)$ \\(f[x](y)\\)\n\n$$\nf[x](y)\n$$\n\nLINK"),
    ],
)
def test_links_are_read_in_prose_wherever_it_stands(infer, name, text):
    found = infer({name: text.replace("LINK", "[a](a.md)")}, "a.md")
    line = text[: max(text.find("LINK"), text.find("[[a"))].count("\n") + 1
    assert (found.links(name)["a.md"]["evidence"], found.broken(name)) == ([f"{name}:{line}"], [])


def test_code_in_an_admonition_is_still_code(infer):
    found = infer({"m.md": "!!! note\n\n    ```\n\n\n    [a](a.md)\n    ```\n\n        [a](a.md)"})
    assert found.broken("m.md") == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("m.mdx", "# T\n\nimport {\n  A } from './a'\n\n```\nimport './b'\n```"),
        ("m.md", "# T\n\n<script setup>\nimport A from './a'\n</script>"),
    ],
)
def test_a_page_depends_on_what_it_imports(infer, name, text):
    links = infer({name: text}, "a.tsx", "b.tsx").links(name)
    assert {path: each["evidence"] for path, each in links.items()} == {"a.tsx": [f"{name}:4"]}


@pytest.mark.parametrize(
    ("config", "link", "target", "content"),
    [
        ("mkdocs.yml", "[a](a.md#cafe-tea)", "docs/g/a.md", "# :icon-x: Café & tea"),
        ("mkdocs.yml", "[a](a.md#use_1)", "docs/g/a.md", "# Use\n# Use"),
        ("mkdocs.yml", "[a](a.md#b)", "docs/g/a.md", "# A { id=b }"),
        ("mkdocs.yml", "[a](a.md#b)", "docs/g/a.md", "``` { .sh #b }\n```"),
        ("mkdocs.yml", "[a](a.md#+b.c)", "docs/g/a.md", "<!-- my:option b.c -->"),
        ("mkdocs.yml", "[a](a.md#a-tab)", "docs/g/a.md", '# A\n=== "Tab"'),
        ("mkdocs.yml", "<img src='../i.png'>", "docs/g/i.png", ""),
        ("docs/_sidebar.md", "[a](/h/a.md#_1-go)", "docs/h/a.md", "# 1. Go"),
        ("docs/_sidebar.md", "![a](/i.png)", "docs/public/i.png", ""),
        ("docs/_sidebar.md", "[a](/h/)", "docs/h/index.md", ""),
        ("docusaurus.config.ts", "[a](../h/a)", "docs/01-h/02_a.mdx", ""),
        (
            "docusaurus.config.ts",
            "[a](./own#b)",
            "docs/g/a.mdx",
            "---\nid: own\n---\n# A {/* #b */}",
        ),
        ("docusaurus.config.ts", "[a](h/a.md)", "docs/h/a.md", ""),
        ("website/docusaurus.config.js", "[a](h/a.md)", "docs/h/a.md", ""),
        ("docs/conf.py", "[a](#far)", "docs/a.md", "(far)=\n# A"),
        ("docs/conf.py", "[a](far)", "docs/a.rst", ".. _far:\n"),
        ("docs/conf.py", "{doc}`A <../a>`", "docs/a.rst", ""),
    ],
)
def test_a_site_is_read_as_its_generator_reads_it(infer, config, link, target, content):
    text = f"{link} [route](made/up) [x](gone.md) [x](#gone)"
    found = infer({"docs/g/m.md": text, target: content}, config)
    assert list(found.links("docs/g/m.md")) == [target]
    broken = [each["target"] for each in found.broken("docs/g/m.md")]
    assert broken == ["docs/g/gone.md", "docs/g/m.md#gone"]


def test_an_included_document_links_as_the_page_that_includes_it(infer):
    files = {"NEWS.md": "[a](a.md) [b](label)", "docs/news.md": "```{include} ../NEWS.md\n```"}
    found = infer(files, "docs/conf.py", "docs/a.md")
    assert (list(found.links("NEWS.md")), found.broken("NEWS.md")) == (["docs/a.md"], [])


def test_the_links_in_a_tests_input_are_not_judged(infer):
    paths = ("src/__fixtures__/a.md", "tests/html/a.md", "tests/html/README.md", "tests/a.md")
    found = infer(dict.fromkeys(paths, "[a](gone.md) [b](#gone) [[gone]]"))
    assert [len(found.broken(path)) for path in paths] == [0, 0, 3, 3]


def test_a_hugo_reference_is_a_link(infer):
    found = infer({"content/g/m.md": '[a]({{< ref "h/a.md" >}})'}, "hugo.toml", "content/h/a.md")
    assert list(found.links("content/g/m.md")) == ["content/h/a.md"]


def test_a_document_outside_the_site_is_read_as_github_reads_it(infer):
    found = infer({"notes/m.md": "# A & b\n[a](#a-b) [b](/m.md)"}, "mkdocs.yml", "docs/index.md")
    assert len(found.broken("notes/m.md")) == 2
