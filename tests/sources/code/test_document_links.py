import pytest

FILES = ("docs/a.md", "docs/my file.md", "docs/a(1).md", "docs/café.md", "src/x.py", "docs/i.png")


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ('[a](a.md "title")', "docs/a.md"),
        ("[a][ref]\n\n[ref]: ./a.md", "docs/a.md"),
        ("[a](<my file.md>)", "docs/my file.md"),
        ("[a](my%20file.md)", "docs/my file.md"),
        ("[a](a(1).md)", "docs/a(1).md"),
        ("[a](cafe\u0301.md)", "docs/café.md"),
        ("[a](/src/x.py#L3-L9)", "src/x.py"),
        ("[a](../src/x.py:12)", "src/x.py"),
        ("[a](a.html)", "docs/a.md"),
        ("![a](i.png?raw=1)", "docs/i.png"),
        ('<p><a href="a.md">a</a></p>', "docs/a.md"),
        ("See <../src/x.py>.", "src/x.py"),
        ("Text[^1]\n\n[^1]: [a](a.md)", "docs/a.md"),
        ("[[A]]", "docs/a.md"),
        ("[[My File|alias]]", "docs/my file.md"),
        ("| h |\n|---|\n| [[docs/a\\|alias]] |", "docs/a.md"),
        ("[[x.py]]", "src/x.py"),
        ("@link src/x.py.", "src/x.py"),
        ("<!-- @link ../src/x.py -->", "src/x.py"),
        ('text {@link "my file.md"}', "docs/my file.md"),
    ],
)
def test_each_form_of_link_is_followed(infer, text, target):
    found = infer({"docs/m.md": text}, *FILES)
    assert (list(found.links("docs/m.md")), found.broken("docs/m.md")) == ([target], [])
    assert 0.6 <= found.links("docs/m.md")[target]["confidence"] <= 0.8


def test_nothing_in_code_is_a_link(infer):
    links = "[a](a.md) [[a]] @link a.md [b](gone.md)"
    text = f"`{links}`\n\n```\n{links}\n```\n\n    {links}\n\n<pre>\n{links}\n</pre>\n"
    found = infer({"docs/m.md": f"{text}\n<code>{links}</code>"}, *FILES)
    assert (found.links("docs/m.md"), found.broken("docs/m.md")) == ({}, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_evidence_has_the_line_of_each_link_however_the_file_was_saved(infer, encoding):
    lines = ["---", "title: é", "---", "`a", "b` [a](café.md)", "", "> - x", ">   [[café]]"]
    found = infer({"docs/m.md": "\r\n".join(lines).encode(encoding)}, *FILES)
    assert found.links("docs/m.md")["docs/café.md"]["evidence"] == ["docs/m.md:5", "docs/m.md:8"]


def test_a_broken_link_is_recorded_and_binds_to_no_namesake(infer):
    text = "[x](x.py)\n[a](A.md#b)\n[[nowhere]]\n[[other/a]]\n@link src/gone.py\n[s](#none)"
    found = infer({"docs/m.md": text}, *FILES)
    assert found.links("docs/m.md") == {}
    assert [tuple(each.values()) for each in found.broken("docs/m.md")] == [
        (1, "docs/x.py", "no such file"),
        (2, "docs/A.md#b", "no such file; the letter case differs from docs/a.md"),
        (3, "[[nowhere]]", "no page has this name"),
        (4, "[[other/a]]", "no page has this name"),
        (5, "src/gone.py", "no such file"),
        (6, "docs/m.md#none", "no such heading or anchor"),
    ]


def test_anchors_are_those_of_github(infer):
    page = """
        # The `sync` *command*: what's new?
        ## Again
        ## Again
        Größe & Maß
        ---
        ## Named {#custom}
        ## 🚀 Launch
        <a name="Old"></a>
        ```
        # Comment
        ```
    """
    sound = "the-sync-command-whats-new again-1 gr%C3%B6%C3%9Fe--maß custom -launch old top"
    text = " ".join(f"[x](a.md#{anchor})" for anchor in [*sound.split(), "again-2", "comment"])
    found = infer({"a.md": page, "m.md": f"{text} [[a#Größe & Maß|x]] [[a#Lost]]"})
    broken = [each["target"] for each in found.broken("m.md")]
    assert broken == ["a.md#again-2", "a.md#comment", "a.md#lost"]
    assert list(found.links("m.md")) == ["a.md"]


@pytest.mark.parametrize("in_git", [False, True])
def test_what_exists_or_cannot_be_judged_is_not_broken(infer, sandbox, in_git):
    targets = (
        "https://example.org/a.md mailto:a@example.org //example.org/a.md # ?tab=1 src/ . "
        "../outside.md /site/route {{page}}.md api/index.html .github/notes.md build/report.md "
        "node_modules/a/README.md plans/0001-a/PLAN.md#goal data/notes.md#unread"
    )
    text = " ".join(f"[x]({target})" for target in targets.split())
    files = {"m.md": f"{text} [[TOC]] [[ -f x ]] [[1, 2]] [[1]](src/) <gone.md>"}
    files |= {".gitignore": "build/\nnode_modules\n", "plans/0001-a/PLAN.md": "# A"}
    infer(files, "src/x.py", ".github/notes.md", "build/report.md", "data/notes.md")
    if in_git:
        sandbox.commit()
    assert infer({}).broken("m.md") == []


def test_a_bad_line_of_gitignore_leaves_the_others_in_force(infer, sandbox):
    sandbox.commit()
    found = infer({".gitignore": "[z-a]\nout/\n", "m.md": "[a](out/a.md) [b](b.md)"})
    assert [each["target"] for each in found.broken("m.md")] == ["b.md"]


def test_a_link_into_a_submodule_is_not_judged(infer, sandbox):
    sandbox.commit()
    modules = '[submodule "lib"]\n\tpath = third/lib\n'
    found = infer({".gitmodules": modules, "m.md": "[a](third/lib/a.md) [b](third/b.md)"})
    assert [each["target"] for each in found.broken("m.md")] == ["third/b.md"]


def test_a_wiki_link_takes_the_nearest_page_and_none_in_a_tie(infer):
    found = infer({"a/m.md": "[[page]]", "m.md": "[[page]]"}, "a/page.md", "b/page.md", "page.py")
    assert found.links("a/m.md")["a/page.md"]["confidence"] == 0.6
    assert (found.links("m.md"), found.broken("m.md")) == ({}, [])


@pytest.mark.parametrize("path", ["main.go", "Makefile", "deploy.yaml", "notes.unheard-of"])
def test_a_directive_works_in_any_text_file(infer, path):
    assert list(infer({path: "// @link docs/a.md"}, *FILES).links(path)) == ["docs/a.md"]
