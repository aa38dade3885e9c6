"""`merge_breaks` and `same_symbol`."""

import pytest

from tests.helpers.branches import findings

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
