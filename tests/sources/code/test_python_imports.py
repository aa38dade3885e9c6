import pytest

PACKAGE = [f"src/app/{name}.py" for name in ("__init__", "a", "b", "sub/__init__", "loose/c")]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("import app.a", ["a"]),
        ("import os, app.a as x, app.b", ["a", "b"]),
        ("from app import a, VERSION", ["__init__", "a"]),
        ("from app.a import *", ["a"]),
        ("from app.loose import c", ["loose/c"]),
        ("from . import thing", ["sub/__init__"]),
        ("from .. import b", ["b"]),
        ("from ..loose.c import thing", ["loose/c"]),
        ("def f():\n try: pass\n except E: import app.a", ["a"]),
        ("from ....... import a", []),
        ("from app.gone import thing", []),
        ("'import app.a'  # import app.b", []),
    ],
)
def test_an_import_leads_to_the_module_that_it_names(infer, statement, expected):
    links = infer({"src/app/sub/m.py": statement}, *PACKAGE).links("src/app/sub/m.py")
    assert sorted(links) == [f"src/app/{name}.py" for name in expected]


def test_an_edge_carries_its_trace(infer):
    found = infer({"tests/test_a.py": "import os\nfrom app import a\n\nimport app.a\n"}, *PACKAGE)
    assert found.links("tests/test_a.py")["src/app/a.py"] == {
        "type": "Relationship",
        "source": "file:tests/test_a.py",
        "relation": "DEPENDS_ON",
        "target": "file:src/app/a.py",
        "confidence": 0.8,
        "created_by": "inference",
        "evidence": ["tests/test_a.py:2", "tests/test_a.py:4"],
        "rationale": "`from app import a`, found from src/",
    }


def test_a_namesake_of_another_library_is_not_taken_for_it(infer):
    files = {"x/m.py": "import json", "pkg/m.py": "import redis, json", "main.py": "import redis"}
    found = infer(files, "x/json.py", "pkg/__init__.py", "pkg/redis.py", "redis/Dockerfile")
    assert [found.links(path) for path in files] == [{}, {}, {}]


def test_a_package_with_a_standard_name_is_ours_when_the_module_is(infer):
    files = {"m.py": "from platform import system\nfrom platform import auth"}
    assert list(infer(files, "platform/__init__.py", "platform/auth.py").links("m.py")) == [
        "platform/auth.py"
    ]


def test_less_certain_roots_give_less_confidence(infer):
    found = infer(
        {
            "codex.toml": "[inference]\npython_roots = ['odd/place/']",
            "scripts/run.py": "import helper, shared.util, placed, twice",
        },
        *("scripts/helper.py", "libs/shared/src/shared/util.py", "odd/place/placed.py"),
        *("one/src/twice.py", "other/src/twice.py"),
    )
    assert {path: each["confidence"] for path, each in found.links("scripts/run.py").items()} == {
        "odd/place/placed.py": 0.8,
        "scripts/helper.py": 0.7,
        "libs/shared/src/shared/util.py": 0.6,
    }


@pytest.mark.parametrize(
    "ending", ["", "type Pair[T] = tuple[T, T]", "class Box[T = int]: ...", "print 'old'"]
)
def test_type_only_imports_are_marked_in_any_version_of_python(infer, ending):
    text = f"""\
        if typing.TYPE_CHECKING:
            import a, b
        else:
            import c
        if not TYPE_CHECKING:
            import d
        else:
            import e
        def f():
            import b
        {ending}
    """
    found = infer({"m.py": text}, *(f"{name}.py" for name in "abcde"))
    links = found.links("m.py")
    assert [path for path, each in links.items() if each.get("type_only")] == ["a.py", "e.py"]
    assert links["b.py"]["evidence"] == ["m.py:10"]
    assert (len(links), found.notices) == (5, ())


def test_directives_count_in_comments_and_docstrings_alone(infer):
    text = '"""See @link a.md."""\n# @link b.md\nexample = "@link c.md"\n# `@link d.md`'
    assert list(infer({"m.py": text}, "a.md", "b.md", "c.md", "d.md").links("m.py")) == [
        "a.md",
        "b.md",
    ]
