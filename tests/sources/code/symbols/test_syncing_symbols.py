import random
import shutil

import pytest

from codex.sources.code.symbols.loader import SymbolLoader
from tests.sources.feeds.builders import FEEDS
from tests.sources.feeds.test_scip import DEFINITION, READ, as_binary, symbol

PYTHON = [
    "class A:\n  def go(self): ...\ndef make() -> A: ...",
    "from a import *\nclass B(A):\n  def go(self): make().go()",
    "from b import *\nfrom pkg import make\ndef make(): return B()",
    "import a, b\nb.make().go(); a.A().go()",
]
SCRIPT = [
    "export class A { go() {} }",
    "export * from './a'; export * from './b'",
    "import { A } from './b'; export class B extends A { go() { new A().go() } }",
]
GO = [
    "package p\ntype T struct{}\nfunc New() *T { return nil }",
    "package p\nfunc (t *T) Go() {}\ntype I interface { Go() }",
    'package q\nimport "m/p"\nfunc f() { p.New().Go() }',
]
JAVA = ["package p; class A { void go() {} }", "package p; class B extends A { B() { go(); } }"]
CONTENTS = {
    **dict.fromkeys(["a.py", "b.py", "pkg/__init__.py"], PYTHON),
    **dict.fromkeys(["a.ts", "b.ts", "m.ts"], SCRIPT),
    **dict.fromkeys(["p/a.go", "p/b.go", "q/c.go"], GO),
    **dict.fromkeys(["A.java", "B.java"], JAVA),
    "go.mod": ["module m", "module other"],
}
CALLS = "MATCH (:Symbol {project: $project})-[:CALLS]->(b) RETURN b.id AS id ORDER BY id"


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_the_symbols_are_those_of_a_fresh_copy(new_sandbox, seed):
    chance, sandbox, fresh = random.Random(seed), new_sandbox(), new_sandbox()
    for path, choices in CONTENTS.items():
        sandbox.write(path, chance.choice(choices))
    for _ in range(8):
        for path in chance.sample(sorted(CONTENTS), 3):
            if (sandbox.root / path).exists() and chance.random() < 0.3:
                (sandbox.root / path).unlink()
            else:
                sandbox.write(path, chance.choice(CONTENTS[path]))
        assert sandbox.session.sync().warnings == ()
        rebuilt = sandbox.session.sync(rebuild=True).data
        assert not rebuilt.entities
        assert not rebuilt.relationships
    ledger = shutil.ignore_patterns(".codex-graph")
    shutil.copytree(sandbox.root, fresh.root, ignore=ledger, dirs_exist_ok=True)
    fresh.session.sync()
    assert sandbox.graph() == fresh.graph()
    assert "CALLS" in str(sandbox.graph())


def test_only_a_change_to_a_name_that_a_file_used_relinks_it(sandbox, monkeypatch):
    sandbox.write("a.py", "class A:\n  def go(self):\n    pass\ndef make() -> A:\n  pass")
    sandbox.write("m.py", "from a import make\ndef f(): make().go()")
    sandbox.session.sync()
    linked, link = [], SymbolLoader.link

    def counting(loader, source, *rest):
        linked.append(source.name)
        return link(loader, source, *rest)

    monkeypatch.setattr(SymbolLoader, "link", counting)
    edited = "\nclass A:\n  def go(self):\n    self.x = A()\n\ndef make() -> A:\n  return A()"
    sandbox.write("a.py", edited + "\ndef new(): ...")
    sandbox.session.sync()
    assert linked == ["a.py"]
    sandbox.write("a.py", edited.replace("go", "run"))
    assert "symbol:a.py::A.go" not in str(sandbox.rows(CALLS))
    assert "m.py" in linked


def test_an_index_refines_the_same_nodes(sandbox):
    sandbox.write("a.py", "class A:\n  def go(self): ...")
    sandbox.write("m.py", "def f(thing): thing.go()")
    go = symbol("a/A#go().")
    sandbox.write(
        f"{FEEDS}/index.scip", as_binary({"a.py": [(go, DEFINITION, 1)], "m.py": [(go, READ, 0)]})
    )
    used = "MATCH (:File {project: $project})-[:USES]->(s) RETURN s.id AS id, s.end_line AS end"
    assert sandbox.rows(used) == [{"id": "symbol:a.py::A.go", "end": 2}]


def test_a_first_check_leaves_many_symbols_to_the_question_that_needs_them(sandbox, monkeypatch):
    monkeypatch.setattr("codex.sources.code.symbols.loader.MOST_READ_AT_ONCE", 1)
    sandbox.write("a.py", "import m\ndef f(): ...")
    sandbox.write("m.py", "import a\ndef g(): a.f()")
    for _ in range(2):
        assert "code_cycle" in sandbox.cli("check").out
    early = sandbox.session.answer(lambda reader: None, sync=False)
    assert not early.complete
    assert ["symbols of 2 files have not been read" in each for each in early.warnings] == [True]
    assert sandbox.rows(CALLS) == [{"id": "symbol:a.py::f"}]
    assert sandbox.session.answer(lambda reader: None, sync=False).warnings == ()


def test_symbols_survive_an_export(new_sandbox):
    sandbox, copy = new_sandbox(), new_sandbox()
    sandbox.write("a.py", PYTHON[0])
    sandbox.write("b.py", f"{PYTHON[1]}\ndef loose(thing): thing.go()")
    exported = copy.root / FEEDS / "graph.jsonld"
    exported.parent.mkdir(parents=True)
    assert sandbox.cli("export-graph", "-o", exported).code == 0
    copy.session.sync()
    assert copy.graph() == sandbox.graph()
    assert len(copy.rows(CALLS)) == 2
