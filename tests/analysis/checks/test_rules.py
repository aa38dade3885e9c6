import re
from pathlib import Path

import pytest

from codex.analysis.checks import check
from tests.analysis.checks.helpers import conflicts
from tests.helpers.plans import agent_path, write_agent

TOO_WIDE = """\
    // description: An agent changes too many files.
    // severity: error
    // thresholds: most = 1
    MATCH (agent:Agent {project: $project})
    WHERE COUNT { (agent)-[:MODIFIES]->() } > $most
    RETURN agent.id + ' is too wide' AS message, [agent.id] AS entities, agent.path AS file,
      agent.status AS status;
"""


@pytest.fixture(autouse=True)
def agent(sandbox):
    write_agent(sandbox, 1, 0, status="WIP", files=["a", "b"], updated="2026-03-01")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_file_is_a_check(sandbox, encoding):
    sandbox.write("data/rules/too_wide.cypher", TOO_WIDE.replace("\n", "\r\n").encode(encoding))
    [found] = conflicts(sandbox, now="2026-03-02")
    assert (found.type, found.severity, found.file) == ("too_wide", "error", agent_path(1, 0))
    assert found.details == {"status": "WIP"}


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("", ["error stale_wip", "error too_wide"]),
        ("too_wide.most = 2\nstale_wip.error_days = 30.5", ["warning stale_wip"]),
        ("too_wide.severity = 'off'\nstale_wip.severity = 'info'", ["info stale_wip"]),
    ],
)
def test_settings_tune_their_rules_and_ours_alike(sandbox, config, expected):
    sandbox.write("data/rules/too_wide.cypher", TOO_WIDE)
    sandbox.write("codex.toml", f"[checks]\n{config}")
    assert [f"{c.severity} {c.type}" for c in conflicts(sandbox, now="2026-03-21")] == expected


def test_a_check_that_is_off_still_runs_by_name(sandbox):
    sandbox.write("codex.toml", "[checks.stale_wip]\nseverity = 'off'")
    assert conflicts(sandbox, "stale-wip", now="2026-03-21")


@pytest.mark.parametrize(
    "config",
    [
        "[checks]\nstale = {}",
        "[checks]\ntimeout = 0",
        "[checks.stale_wip]\nwarn_days = 3",
        "[checks.stale_wip]\nerror_days = 'many'",
        "[checks.stale_wip]\nseverity = 'fatal'",
    ],
)
def test_a_wrong_setting_is_refused_with_its_line(sandbox, config):
    sandbox.write("codex.toml", config)
    outcome = sandbox.cli("check")
    assert outcome.code == 2
    assert "codex.toml:2: in [checks]" in outcome.err


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bad", "MATCH (n:Agent {project: $project}) DETACH DELETE n", "only queries that read"),
        ("bad", "RETRUN 1", "Invalid input"),
        ("bad", "RETURN 1 AS count", "`message`"),
        ("bad", "RETURN 'x' AS message, 'fatal' AS severity", "fatal"),
        ("bad", "RETURN $unknown AS message", "unknown"),
        ("bad", "\n// severity: fatal\nRETURN 1", "bad.cypher:2: the severity"),
        ("bad", "// thresholds: project = 1\nRETURN 1", "cannot be called `project`"),
        ("bad", "// nothing yet", "holds no query"),
        ("stale_wip", "RETURN 'x' AS message", "is taken"),
        ("my rule", "RETURN 'x' AS message", "takes only letters"),
    ],
)
def test_a_faulty_rule_is_named_and_stops_no_other(sandbox, name, text, cause):
    sandbox.write(f"data/rules/{name}.cypher", text)
    outcome = sandbox.cli("check", "--now", "2026-03-21", "--json")
    assert outcome.code == 2
    assert [each["type"] for each in outcome.data["conflicts"]] == ["stale_wip"]
    [warning] = outcome.json["warnings"]
    assert warning.startswith(f"data/rules/{name}.cypher")
    assert cause in warning


def test_a_rule_has_a_time_limit(sandbox):
    endless = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b WITH a WHERE a + b < 0"
    sandbox.write("data/rules/slow.cypher", f"{endless} RETURN 'x' AS message")
    sandbox.write("codex.toml", "[checks]\ntimeout = 0.2")
    answer = check(sandbox.session, ["slow"])
    assert not answer.complete
    assert "time limit" in answer.warnings[0]


def test_the_manuals_rule_and_settings_work(sandbox):
    manual = (Path(__file__).parents[3] / "docs/checks.md").read_text()
    rule, config = (
        re.search(rf"```{kind}\n(.*?)```", manual, re.S)[1] for kind in ("cypher", "toml")
    )
    sandbox.write("data/rules/wide_agent.cypher", rule)
    sandbox.write("codex.toml", f"{config}[checks.wide_agent]\nmost_files = 1")
    assert [each.message for each in conflicts(sandbox, "wide_agent")] == [
        "agent:0001#000 changes 2 files"
    ]
