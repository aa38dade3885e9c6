"""Findings point at what is worth acting on."""

from tests.analysis.checks.helpers import conflicts
from tests.helpers.plans import write_agent


def test_a_drifted_document_is_one_entry_in_text(sandbox):
    sandbox.write("guide.md", "".join(f"[code](m{number}.py)\n" for number in range(38)))
    sandbox.commit()
    for number in range(38):
        sandbox.write(f"m{number}.py", "x = 1\n")
    sandbox.commit()
    out = sandbox.cli("check", "doc_drift").out
    assert "38 files changed after guide.md last did: m0.py, m1.py, m2.py and 35 more" in out
    assert len(out.splitlines()) < 8
    assert sandbox.cli("check", "doc_drift", "--all").out.count("after guide.md last did") == 38
    sandbox.cli("ack", "guide.md", "-m", "still right")
    assert conflicts(sandbox, "doc_drift") == ()


def test_a_rebase_does_not_make_stale_work_fresh(sandbox):
    sandbox.commit("2020-01-01T00:00:00Z")
    sandbox.git("checkout", "-q", "-b", "side")
    write_agent(sandbox, 1, 0, status="WIP")
    sandbox.commit("2020-01-02T00:00:00Z")
    sandbox.git("rebase", "-q", "--force-rebase", "main")
    [found] = conflicts(sandbox, "stale_wip")
    assert "since 2020-01-02" in found.message


def test_a_cycle_cites_the_import_that_runs(sandbox):
    sandbox.write("a.ts", 'import type { B } from "./b";\nimport { b } from "./b";\n')
    sandbox.write("b.ts", 'import { a } from "./a";\n')
    [found] = conflicts(sandbox, "code_cycle")
    assert sorted(found.evidence) == ["a.ts:2", "b.ts:1"]
