"""A first `check` keeps many symbols out of the graph, and a later sync makes it whole."""

import shutil

import pytest

from tests.helpers.branches import add_worktree


@pytest.fixture
def trees(new_sandbox, monkeypatch):
    monkeypatch.setattr("codex.sources.code.symbols.loader.MOST_READ_AT_ONCE", 0)
    main = new_sandbox()
    main.write("lib.py", "def pay(a): ...\n")
    main.write("shop.py", "import lib\ndef buy(): lib.pay(1)\n")
    main.write("old.py", "import shop\ndef go(): shop.buy()\n")
    main.commit()
    changer, caller = (add_worktree(new_sandbox, main, name) for name in ("changer", "caller"))
    changer.write("lib.py", "def charge(a): ...\n")
    caller.write("till.py", "import lib\ndef ring(): lib.pay(2)\n")
    return main, caller


def symbols(sandbox):
    return {entity for entity in sandbox.graph()[0] if entity.startswith("symbol:")}


@pytest.mark.parametrize("borrows", [True, False])
def test_edits_made_meanwhile_end_in_the_graph_of_a_fresh_sync(trees, borrows):
    main, caller = trees
    if borrows:
        main.session.sync()
    assert "till.py:2" in caller.cli("check", "merge_breaks").out
    assert symbols(caller) == set()

    caller.write("shop.py", "import lib\ndef sell(): lib.pay(1)\n")
    (caller.root / "old.py").unlink()
    assert "till.py:2" in caller.cli("check", "merge_breaks").out
    assert symbols(caller) == set()

    caller.session.sync()
    whole = caller.graph()
    assert symbols(caller) == {
        f"symbol:{name}" for name in ("lib.py::pay", "shop.py::sell", "till.py::ring")
    }
    for each in trees:
        shutil.rmtree(each.root / ".codex-graph", ignore_errors=True)
    caller.session.sync(rebuild=True)
    assert caller.graph() == whole
