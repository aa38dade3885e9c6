import os

from codex.analysis.impact import impact
from codex.analysis.trace import trace
from tests.analysis.checks.helpers import set_time
from tests.sources.feeds.builders import FEEDS
from tests.sources.feeds.test_scip import DEFINITION, READ, as_binary, symbol

INDEX = f"{FEEDS}/index.scip"
PAY = symbol("pay/Pay().")
DOCUMENTS = {"pay.rb": [(PAY, DEFINITION, 0)], "old.rb": [(PAY, READ, 0)]}


def write_code(sandbox):
    for path in ("pay.rb", "old.rb", "tool.py"):
        set_time(sandbox.write(path, "\n"), "2026-01-01T00:00Z")


def doubt(sandbox, target):
    answer = impact(sandbox.session, target)
    assert answer.complete == (not answer.warnings)
    return " ".join(answer.warnings)


def test_code_whose_imports_are_not_read_needs_an_index(sandbox):
    write_code(sandbox)
    sandbox.write("main.unheard", "use pay")
    assert "does not read ruby imports" in doubt(sandbox, "pay.rb")
    assert "old.rb and 1 more" in doubt(sandbox, ".")
    assert "codex load" in doubt(sandbox, "main.unheard")
    assert not trace(sandbox.session, "pay.rb").complete
    assert not doubt(sandbox, "tool.py")
    sandbox.write(INDEX, as_binary(DOCUMENTS))
    assert not doubt(sandbox, "pay.rb")
    sandbox.write("codex.toml", "[inference]\nenabled = false")
    assert "enable [inference]" in doubt(sandbox, "tool.py")


def test_a_committed_index_goes_by_the_order_of_commits(sandbox):
    write_code(sandbox)
    set_time(sandbox.write(INDEX, as_binary(DOCUMENTS)), "2025-01-01T00:00Z")
    sandbox.commit()
    assert not doubt(sandbox, "pay.rb")
    sandbox.write("new.rb", "Pay()")
    assert "older than the code" in doubt(sandbox, "pay.rb::Pay")
    sandbox.commit()
    os.utime(sandbox.root / INDEX)
    assert "new.rb changed" in doubt(sandbox, "pay.rb")
    assert not doubt(sandbox, "tool.py")
    sandbox.write(INDEX, as_binary(DOCUMENTS | {"new.rb": [(PAY, READ, 0)]}))
    sandbox.commit()
    assert not doubt(sandbox, "pay.rb")
    (sandbox.root / "old.rb").unlink()
    assert "old.rb changed or went" in doubt(sandbox, "pay.rb")


def test_a_loaded_index_is_as_old_as_its_original(sandbox, tmp_path_factory):
    write_code(sandbox)
    original = tmp_path_factory.mktemp("built") / "index.scip"
    original.write_bytes(as_binary(DOCUMENTS))
    set_time(original, "2025-01-01T00:00Z")
    assert sandbox.cli("load", original).code == 0
    assert "older than the code" in doubt(sandbox, "pay.rb")
    os.utime(original)  # Indexed again, with the same result.
    assert sandbox.cli("load", original).code == 0
    assert not doubt(sandbox, "pay.rb")
