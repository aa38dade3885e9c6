"""`merge_breaks` and `same_symbol`."""

import pytest

from tests.helpers.branches import findings
from tests.helpers.plans import write_agent

# The library, its user before and after a new call on the last line, and a parameter to add.
LANGUAGES = {
    "py": ("lib.py", "def pay(a): ...\n", "app.py", "import lib\n", "lib.pay(1)", "a, b"),
    "ts": (
        "lib.ts",
        "export function pay(a) {}\n",
        "app.ts",
        "import * as l from './lib'\n",
        "l.pay(1)",
        "a, b",
    ),
    "go": (
        "lib.go",
        "package p; func pay(a int) {}\n",
        "app.go",
        "package p\n",
        "func f() { pay(1) }",
        "a, b int",
    ),
    "java": (
        "Lib.java",
        "class Lib { static void pay(int a) {} }\n",
        "App.java",
        "// App\n",
        "class App { void f() { Lib.pay(1); } }",
        "int a, int b",
    ),
    "rust": (
        "src/lib.rs",
        "mod app; pub fn pay(a: u8) {}\n",
        "src/app.rs",
        "// App\n",
        "fn f() { crate::pay(1); }",
        "a: u8, b: u8",
    ),
    "c": (
        "c/lib.h",
        "static inline void pay(int a) {}\n",
        "c/app.c",
        '#include "lib.h"\n',
        "void f(void) { pay(1); }",
        "int a, int b",
    ),
    "cpp": (
        "cpp/till.hpp",
        "struct Till { void pay(int a) {} };\n",
        "cpp/app.cpp",
        '#include "till.hpp"\n',
        "void g(Till& till) { till.pay(1); }",
        "int a, int b",
    ),
}


def breaks(sandbox):
    return {
        (each["file"], each["line"], each["details"]["kind"], each["details"]["defined_at"])
        for each in findings(sandbox, "merge_breaks")
    }


def test_a_rename_or_a_new_parameter_breaks_a_new_call_in_each_language(main, worktree):
    for library, text, user, start, *_ in LANGUAGES.values():
        main.write(library, text)
        main.write(user, start)
    main.write("Cargo.toml", '[package]\nname = "shop"\n')
    main.commit()
    changer, caller = worktree("changer"), worktree("caller")
    for library, text, user, start, call, _ in LANGUAGES.values():
        changer.write(library, text.replace("pay", "charge"))
        caller.write(user, f"{start}{call}\n")
    caller.commit()

    def expected(kind):
        return {(user, 2, kind, f"{library}:1") for library, _, user, *_ in LANGUAGES.values()}

    assert breaks(main) == breaks(changer) == breaks(caller) == expected("renamed")
    [found] = [each for each in findings(main, "merge_breaks") if each["file"] == "app.py"]
    assert found["entities"] == ["branch:caller", "branch:changer", "file:app.py"]
    assert found["message"] == (
        "changer renames pay (lib.py:1) to charge, while caller starts to use it at app.py:2"
    )
    for library, text, *_, parameters in LANGUAGES.values():
        before, _, rest = text.partition("pay(")
        changer.write(library, f"{before}pay({parameters}){rest.partition(')')[2]}")
    assert breaks(main) == expected("signature")


LIBRARY = "class Cart:\n  def __init__(self): ...\n  def add(self, a): ...\n\n\ndef pay(a): ...\n"
USER = "from lib import pay\n\n\n\ndef old():\n  pay(1)\n"
NEW_USE = "from lib import Cart\nimport extra\nCart().add(a=1)\n"


def test_only_what_really_stops_working_is_reported(main, worktree):
    base = {"lib.py": LIBRARY, "app.py": USER, "extra.py": "print('some words')\n", "core.py": ""}
    for path, text in base.items():
        main.write(path, text)
    main.commit()
    changer, caller = worktree("changer"), worktree("caller")
    caller.write("app.py", USER + "def new():\n  pay(2)\n")
    caller.write("new.py", NEW_USE)

    def after(**files):
        for path, text in (base | {f"{name}.py": text for name, text in files.items()}).items():
            (changer.root / path).unlink() if text is None else changer.write(path, text)
        return {found[:3] for found in breaks(main)}

    without_pay = LIBRARY.replace("def pay(a): ...\n", "")
    moved = {"core": "def pay(a): ...\n", "lib": without_pay}
    assert after(lib=LIBRARY.replace("a)", "a, b=1)")) == set()
    assert after(core=moved["core"], lib=without_pay + "from core import pay\n") == set()
    assert after(**moved, app=USER.replace("lib", "core")) == set()
    assert after(**moved) == {("app.py", 8, "moved")}
    assert after(app="\n\n\ndef old():\n  pay(1)\n") == {("app.py", 8, "removed")}
    assert after(lib=LIBRARY.replace("(self):", "(self, owner):")) == {("new.py", 3, "signature")}
    assert after(lib=LIBRARY.replace("self, a", "self, b")) == {("new.py", 3, "signature")}
    assert after(lib=LIBRARY.replace("Cart", "Bag")) == {("new.py", 3, "renamed")}
    assert after(extra=None) == {("new.py", 2, "removed")}


def test_a_move_is_followed_to_a_mended_import_a_new_signature_or_a_namespace(main, worktree):
    java = "package a;\npublic class L { public static void pay(int a) {} }\n"
    user = "import a.L;\n\n\n\nclass U {\n}\n"
    cpp = "namespace n { inline void pay() {} }\n"
    base = {"a/L.java": java, "U.java": user, "l.hpp": cpp, "a.go": "package p\nfunc pay() {}\n"}
    for each in base.items():
        main.write(*each)
    main.commit()
    changer, caller = worktree("changer"), worktree("caller")
    (changer.root / "a/L.java").unlink()
    changer.write("b/L.java", java.replace("package a", "package b"))
    changer.write("U.java", user.replace("a.L", "b.L"))
    changer.write("a.go", "package p\n")
    changer.write("b.go", "package p\nfunc pay(a int) {}\n")
    changer.write("l.hpp", cpp.replace(" n ", " m "))
    caller.write("U.java", user.replace("{\n", "{\n  void f() { L.pay(1); }\n"))
    caller.write("u.go", "package p\nfunc f() { pay() }\n")
    caller.write("u.cpp", '#include "l.hpp"\nvoid f() { n::pay(); }\n')
    assert breaks(changer) == {("u.go", 2, "signature", "b.go:2"), ("u.cpp", 2, "moved", "l.hpp:1")}


def sides(sandbox):
    return {
        (x["details"]["changed_by"][7:], x["details"]["used_by"][7:], x["file"], x["line"])
        for x in findings(sandbox, "merge_breaks")
    }


def test_a_base_that_has_moved_on_is_a_side_too(main, worktree):
    main.write("lib.py", "def pay(a): ...\n\n\n\ndef refund(): ...\n")
    main.commit()
    caller, changer = worktree("caller"), worktree("changer")
    caller.write("new.py", "import lib\nlib.pay(1)\n")
    changer.write("lib.py", "def pay(a): ...\n")
    main.write("lib.py", "def charge(a): ...\n\n\n\ndef refund(): ...\n")
    main.write("till.py", "import lib\n\nlib.refund()\n")
    main.commit()
    expected = {("main", "caller", "new.py", 2), ("changer", "main", "till.py", 3)}
    assert sides(main) == sides(caller) == expected

    caller.git("merge", "-q", "main")
    caller.write("new.py", "import lib\nlib.charge(1)\n")
    assert sides(changer) == {("changer", "main", "till.py", 3)}


def test_a_lone_checkout_is_judged_though_symbols_could_wait(main, monkeypatch):
    monkeypatch.setattr("codex.sources.code.symbols.loader.MOST_READ_AT_ONCE", 0)
    main.write("shop/__init__.py", "from .lib import *\n")
    main.write("shop/lib.py", "def pay(a): ...\n")
    main.commit()
    main.git("branch", "caller")
    main.write("shop/lib.py", "def charge(a): ...\n")
    main.commit()
    main.git("checkout", "-q", "caller")
    main.write("new.py", "import shop\nshop.pay(1)\n")
    assert sides(main) == {("main", "caller", "new.py", 2)}


def test_stacked_branches_count_from_where_they_parted(main, worktree):
    text = "def pay(a):\n  a += 1\n\n\n\n  return a\n\n\ndef tip(): ...\n"
    main.write("lib.py", text)
    main.commit()
    lower = worktree("lower")
    lower.write("lib.py", text := text.replace("+= 1", "+= 2") + "\n\ndef fresh(): ...\n")
    lower.write("app.py", "import lib\nlib.fresh()\n")
    lower.commit()
    upper = worktree("upper", "lower")
    upper.write("lib.py", text.replace("fresh", "newer"))
    upper.write("app.py", "import lib\nlib.newer()\n")
    assert sides(main) == set()

    lower.write("later.py", "import lib\nlib.fresh()\n")
    lower.write("lib.py", text.replace("+= 2", "+= 3"))
    assert sides(main) == {("upper", "lower", "later.py", 2)}
    assert [x["details"]["kind"] for x in findings(main, "edit_collision")] == ["same_file"]


def test_a_name_counts_as_gone_only_when_nothing_brings_it(main, worktree):
    base = {
        "shop/__init__.py": "from .lib import *\n",
        "shop/lib.py": '__all__ = ["pay"]\n\n\ndef pay(a): ...\n',
        "other.py": "def pay(a): ...\n",
        "app.py": "import shop\n\nshop.pay(1)\n",
    }
    for path, text in base.items():
        main.write(path, text)
    main.commit()
    changer, caller = worktree("changer"), worktree("caller")
    caller.write("app.py", "import shop\n\nshop.pay(2)\n")  # This use is not new.
    caller.write("new.py", "import shop\nshop.pay(1)\n")

    def after(path, text):
        for each in (base | {path: text}).items():
            changer.write(*each)
        return {(found[0], found[3]) for found in breaks(main)}

    assert after("shop/__init__.py", "\n") == {("new.py", "shop/__init__.py:1")}
    assert after("shop/lib.py", "__all__ = []\n\n\ndef pay(a): ...\n") == {
        ("new.py", "shop/lib.py:4")
    }
    assert after("other.py", "def charge(a): ...\n") == set()
    assert after("shop/lib.py", "def charge(a): ...\n\n\npay = charge\n") == set()
    assert after("shop/lib.py", "from stripe import pay\n") == set()
    assert after("shop/__init__.py", "def __getattr__(name): ...\n") == set()
    assert after("shop/lib.py", 'x = f(["""\n\ndef pay(a): ...\n') == set()


def test_the_brief_and_the_guard_name_definitions(main, worktree):
    main.write("lib.py", "def pay(a): ...\n")
    main.write("app.py", "import lib\n")
    write_agent(main, "0001", "001", files=["app.py"])
    main.commit()
    changer, caller = worktree("changer"), worktree("caller")
    changer.write("lib.py", "def charge(a): ...\n")
    caller.write("app.py", "import lib\nlib.pay(1)\n")
    text = caller.cli("claim", "--json").data["brief"]
    assert "- changer renames pay (lib.py:1) to charge; caller starts to use it at app.py:2" in text
    assert "- changer in lib.py: charge, pay" in text
    assert caller.cli("guard", "lib.py", "--json").data["others"][0]["symbols"] == ["charge", "pay"]
    assert (
        "lib.py is edited on the branch changer, in charge, pay"
        in caller.cli("guard", "lib.py").out
    )


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("c = 3", "c = 30", "same_symbol"),
        ("c = 3", "c = 3  # Why.", "same_file"),
        ("d = 4", "d = 5", "same_file"),
    ],
)
def test_two_edits_of_one_definition_are_told_apart(main, worktree, old, new, kind):
    text = (
        "class A:\n  def f(self):\n    a = 1\n\n    b = 2\n\n    c = 3\n  def g(self):\n    d = 4\n"
    )
    main.write("m.py", text)
    main.commit()
    worktree("one").write("m.py", text.replace("a = 1", "a = 10"))
    worktree("two").write("m.py", text.replace(old, new))
    [found] = findings(main, "edit_collision")
    assert found["details"]["kind"] == kind
    assert ("both change A.f in m.py" in found["message"]) == (kind == "same_symbol")


def test_two_edits_of_one_definition_are_seen_in_each_language(main, worktree):
    body = "  first(1);\n\n\n  second(2);\n"
    files = {
        "m.py": f"def f():\n{body}",
        "m.ts": f"function f() {{\n{body}}}\n",
        "m.go": f"package p\nfunc f() {{\n{body}}}\n",
        "M.java": f"class M {{ void f() {{\n{body}}} }}\n",
        "m.rs": f"fn f() {{\n{body}}}\n",
        "m.c": f"void f(void) {{\n{body}}}\n",
        "m.cpp": f"struct M {{ void f() {{\n{body}}} }};\n",
    }
    for path, text in files.items():
        main.write(path, text)
    main.commit()
    for side, old in ((worktree("one"), "(1)"), (worktree("two"), "(2)")):
        for path, text in files.items():
            side.write(path, text.replace(old, "(3)"))
    kinds = {each["file"]: each["details"]["kind"] for each in findings(main, "edit_collision")}
    assert kinds == dict.fromkeys(files, "same_symbol")
