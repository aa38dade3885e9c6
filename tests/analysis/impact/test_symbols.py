"""`callers`, `impact --symbols` and `impact --tests`."""

import pytest

from codex.analysis.changed_definitions import Changes

SHOP = {
    "shop/__init__.py": "",
    "shop/prices.py": """\
        import math

        def net(price):
            return math.floor(price)  # rounds down

        def tax(price):
            return price * 0.2
        """,
    "shop/cart.py": """\
        from shop.prices import net

        def total(prices):
            first = net(prices[0])
            return first + sum(map(net, prices[1:]))

        def empty():
            return []
        """,
    "shop/shapes.py": """\
        class Shape:
            def area(self):
                return 0

        class Square(Shape):
            def __init__(self):
                self.side = 2

            def area(self):
                return 4

        def measure(shape: Shape):
            return shape.area()

        def untyped(thing):
            return thing.area()
        """,
    "tests/conftest.py": """\
        import pytest
        from shop.prices import tax

        @pytest.fixture
        def rate():
            return tax(1)

        @pytest.fixture(name="bill")
        def make_bill(rate):
            return rate
        """,
    "tests/test_total.py": "from shop.cart import total\ndef test_it():\n    total([1])\n",
    "tests/test_empty.py": "from shop.cart import empty\ndef test_it():\n    empty()\n",
    "tests/test_bill.py": "def test_it(bill):\n    assert bill\n",
    "tests/test_measure.py": "from shop.shapes import measure\ndef test_it(s):\n    measure(s)\n",
    "tests/test_untyped.py": "from shop.shapes import untyped\ndef test_it(s):\n    untyped(s)\n",
    "tests/test_square.py": "from shop.shapes import Square\ndef test_it():\n    Square()\n",
    "docs/prices.md": "See [the prices](../shop/prices.py).\n",
}
EVERY_TEST = sorted(path for path in SHOP if "/test_" in path)


def commit(sandbox, files):
    for path, text in files.items():
        sandbox.write(path, text)
    sandbox.commit()
    return sandbox


@pytest.fixture
def shop(sandbox):
    return commit(sandbox, SHOP)


def edit(sandbox, path, old, new):
    text = (sandbox.root / path).read_text()
    assert old in text
    (sandbox.root / path).write_text(text.replace(old, new))


def affected(sandbox, *arguments):
    return {each["id"] for each in sandbox.cli("impact", *arguments, "--json").data["affected"]}


def chosen(sandbox, *arguments):
    outcome = sandbox.cli("impact", "--tests", *arguments)
    assert outcome.code == 0, outcome.err
    return outcome.out.splitlines()


def test_callers_gives_each_place_and_keeps_guesses_apart(shop):
    def places(name, key="callers"):
        found = shop.cli("callers", name, "--json").data[key]
        return [(each["id"].partition("::")[2], each["line"], each["how"]) for each in found]

    assert places("net") == [("total", 4, "call"), ("total", 5, "reference")]
    assert places("shop/prices.py::net") == places("net")
    assert places("Square.__init__") == [("test_it", 3, "call")]
    assert places("Square.area") == []
    assert places("Square.area", "possible") == [("measure", 13, "base"), ("untyped", 15, "name")]
    assert "shop/cart.py:4  total" in shop.cli("callers", "net").out
    assert (
        "shop/shapes.py::Shape.area, shop/shapes.py::Square.area" in shop.cli("callers", "area").err
    )
    assert shop.cli("callers", "nowhere", "--json").json["code"] == "not_found"


def test_a_diff_starts_from_the_definitions_that_it_changed(shop):
    edit(shop, "shop/prices.py", "# rounds down", "# to the floor\n\n")
    assert affected(shop, "--diff", "HEAD", "--symbols") == {"file:docs/prices.md"}
    assert chosen(shop, "--diff", "HEAD") == []

    edit(shop, "shop/prices.py", "floor(", "ceil(")
    assert affected(shop, "--diff", "HEAD", "--symbols") == {
        *("file:docs/prices.md", "file:shop/cart.py", "file:tests/test_total.py"),
        *("symbol:shop/cart.py::total", "symbol:tests/test_total.py::test_it"),
    }
    shop.git("checkout", "-qb", "work")
    shop.commit()
    for start in (
        ["--since", "main"],
        ["--diff", "main..work"],
        ["--diff", "main...work"],
        ["net"],
    ):
        assert chosen(shop, *start) == ["tests/test_total.py"]

    edit(shop, "shop/cart.py", "import net", "import net\nprint()")
    assert chosen(shop, "--diff", "HEAD") == ["tests/test_empty.py", "tests/test_total.py"]


def test_a_renamed_or_deleted_definition_reaches_those_who_still_use_it(shop):
    edit(shop, "shop/cart.py", "def total", "def grand_total")
    assert chosen(shop, "--diff", "HEAD") == ["tests/test_total.py"]
    assert chosen(shop, "shop/cart.py::total") == ["tests/test_total.py"]
    assert "symbol:tests/test_total.py::test_it" in affected(shop, "--diff", "HEAD", "--symbols")

    shop.git("checkout", ".")
    (shop.root / "shop/cart.py").unlink()
    (shop.root / "tests/test_empty.py").unlink()
    assert chosen(shop, "--diff", "HEAD") == ["tests/test_total.py"]


def test_tests_are_found_through_overrides_fixtures_and_set_up(shop):
    assert chosen(shop, "Square.area") == ["tests/test_measure.py", "tests/test_untyped.py"]
    assert chosen(shop, "Square.__init__") == ["tests/test_square.py"]
    assert chosen(shop, "tax") == ["tests/test_bill.py"]
    assert chosen(shop, "tests/conftest.py") == EVERY_TEST

    edit(shop, "tests/conftest.py", '(name="bill")', "(autouse=True)")
    assert chosen(shop, "tax") == EVERY_TEST
    shop.commit()
    shop.write("docs/prices.md", "Other words.\n")
    assert chosen(shop, "--diff", "HEAD") == []
    for path in ("pyproject.toml", "tests/data/prices.csv"):
        file = shop.write(path, "\n")
        assert chosen(shop, "--diff", "HEAD") == EVERY_TEST
        file.unlink()


def test_code_that_runs_on_import_reaches_every_importer(shop):
    edit(shop, "shop/cart.py", "def empty", "ZERO = total([0])\n\ndef empty")
    assert chosen(shop, "net") == ["tests/test_empty.py", "tests/test_total.py"]

    maker = "class Maker:\n    def __init__(self): 1\n    def __call__(self): 1\nMAKER = Maker()\n"
    edit(shop, "shop/cart.py", "ZERO = total([0])", maker)
    assert chosen(shop, "Maker.__init__") == ["tests/test_empty.py", "tests/test_total.py"]
    assert chosen(shop, "Maker.__call__") == []


def test_a_packages_init_reaches_those_who_import_its_modules(shop):
    assert {"file:tests/test_total.py", "file:shop/cart.py"} < affected(shop, "shop/__init__.py")
    edit(shop, "shop/__init__.py", "", "from shop.cart import total\n")
    assert "file:tests/test_square.py" not in affected(shop, "shop/cart.py")


LANGUAGES = {
    "go": {
        "go.mod": "module example.com/m\n",
        "a/a.go": "package a\nfunc One() int { return 1 }\nfunc Two() int { return 2 }\n",
        "a/one_test.go": "package a\nfunc TestOne() { One() }\n",
        "a/two_test.go": "package a\nfunc TestTwo() { Two() }\n",
    },
    "typescript": {
        "t/a.ts": "export const One = () => { return 1 }\nexport function Two() { return 2 }\n",
        "t/one.test.ts": "import { One } from './a'\nit('is', () => One())\n",
        "t/__tests__/two.ts": "import { Two } from '../a'\nit('is', () => Two())\n",
    },
    "rust": {
        "r/Cargo.toml": '[package]\nname = "r"\n',
        "r/src/lib.rs": "pub fn One() -> i32 { 1 }\n#[inline]\npub fn Two() -> i32 { 2 }\n",
        "r/tests/one.rs": "#[test]\nfn is() { assert!(r::One() > 0); }\n",
        "r/tests/two.rs": "use r::Two;\n#[test]\nfn is() { Two(); }\n",
    },
    "c": {
        "c/a.h": "int c_One(void);\nint c_Two(void);\n",
        "c/a.c": '#include "a.h"\nint c_One(void) { return 1; }\nint c_Two(void) { return 2; }\n',
        "c/test_one.c": '#include "a.h"\nint main(void) { return c_One(); }\n',
        "c/tests/two.c": '#include "../a.h"\nint main(void) { return c_Two(); }\n',
    },
    "cpp": {
        "p/a.h": "namespace p { struct A { int One(); }; int Two(); }\n",
        "p/a.cc": '#include "a.h"\nint p::A::One() { return 1; }\nint p::Two() { return 2; }',
        "p/one_test.cc": '#include "a.h"\nTEST(A, Is) { p::A a; a.One(); }\n',
        "p/two_unittest.cc": '#include "a.h"\nTEST(A, Is) { p::Two(); }\n',
    },
    "java": {
        "j/A.java": "package j; class A {\n static int One() { return 1; }\n"
        " static int Two() { return 2; } }\n",
        "j/OneTest.java": "package j; class OneTest { void is() { A.One(); } }\n",
        "j/TestTwo.java": "package j; class TestTwo { void is() { A.Two(); } }\n",
    },
}


def test_each_languages_tests_are_chosen(sandbox):
    commit(sandbox, {path: text for each in LANGUAGES.values() for path, text in each.items()})
    sources, first, second = zip(*(list(each)[-3:] for each in LANGUAGES.values()), strict=True)
    renamed = (*second, "j/OneTest.java")  # Nothing calls the new method, so a library might.
    for old, new, expected in (("1", "3", first), ("Two", "Deux", renamed)):
        for path in sources:
            edit(sandbox, path, old, new)
        assert chosen(sandbox, "--diff", "HEAD") == sorted(expected)
        sandbox.git("checkout", ".")

    sandbox.write(
        "r/src/lib.rs", "fn f() {}\n#[cfg(test)]\nmod t { #[test] fn is() { super::f() } }"
    )
    assert chosen(sandbox, "r/src/lib.rs::f") == ["r/src/lib.rs"]


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        ("a.py", "def f():\n  g( 1 )\n", "# c\r\ndef f():\r\n    # c\r\n    g(1)\r\n", ""),
        ("a.py", '"""Old."""\nX = 1\n', '"""New."""\nX = 1\n', ""),
        ("a.py", "def f():\n if a:\n  b\n c\n", "def f():\n if a:\n  b\n  c\n", "f"),
        ("a.py", "def f(): '# a\\n b'", "def f(): '# a\\n  b'", "f"),
        ("a.py", "def f(): 1", "@cache\ndef f(): 1", "f"),
        ("a.py", "class A:\n x = 1\n def f(s): 1", "class A:\n x = 2\n def f(s): 1", "A"),
        ("a.py", "class A:\n def f(s): 1", "class A:\n def f(s): 1\n def g(s): 1", "A.g"),
        ("a.py", "def f(): 1\ndef g(): f()", "def g(): f()", "f g"),
        ("a.py", "def f(): 1", "def f(: 1", "* f"),
        ("a.py", "import a\ndef f(): 1", "import b\ndef f(): 1", "*"),
        ("a.ts", "f()", "f()\n/** c */\nexport const g = () => 1;", "g"),
        ("a.go", "package a\n", "package a\n// c\ntype T int\n", "T"),
        ("a.go", "package a\n", "//go:build linux\npackage a\n", "*"),
        (
            "a.go",
            "package a\nconst (\nA = iota\nB\nC\n)",
            "package a\nconst (\nA = iota\nC\nB\n)",
            "B C",
        ),
        ("a.rs", "fn f() {}", "/// c\nfn f() {}\n#[inline]\nfn g() {}", "g"),
        ("a.rs", "impl A { fn f() {} }", "impl A { fn f() { g() } }", "A.f"),
        ("a.c", "int f() {}", "int f() {} /* c */\nstatic int g() {}", "g"),
        ("a.c", "#define N 1\nint f() {}", "#define N 2\nint f() {}", "N"),
        ("a.cc", "void A::f() {}", "void A::f() { g(); }\ntemplate <class T> void g() {}", "A.f g"),
        ("A.java", "class A { void f() {} }", "/** c */ class A { void f() { /* c */ } }", ""),
    ],
)
def test_only_changes_to_code_count(path, before, after, expected):
    changes = Changes()
    changes.compare(path, before, after)
    names = sorted(each.partition("::")[2] for each in changes.edited | changes.removed)
    assert ["*"] * len(changes.whole) + names == expected.split()
