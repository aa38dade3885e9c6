"""Notices are said once and then counted; faults are said every time."""

from codex.sync.notices import worth_saying
from tests.helpers.plans import write_agent, write_plan

COUNT = "{} notices about what codex skipped or ignored: `codex status` lists them"


def skip(sandbox, *numbers):
    for number in numbers:
        sandbox.write(f"src/bad{number}.py", b"import os\n\0")


def warnings(sandbox, *arguments):
    return sandbox.cli(*arguments, "--json").json["warnings"]


def test_a_notice_is_said_when_new_or_when_the_answer_names_its_file(sandbox):
    skip(sandbox, *range(30))
    first = warnings(sandbox, "check")
    assert len(first) == 30
    for command in (["check"], ["sync"], ["next", "--no-sync"]):
        assert warnings(sandbox, *command) == [COUNT.format(30)]
    assert warnings(sandbox, "status") == first

    skip(sandbox, 30)
    new, count = warnings(sandbox, "sync")
    assert new.startswith("src/bad30.py")
    assert count == COUNT.format(31)

    about_files = [each for each in warnings(sandbox, "impact", "src/bad7.py") if each in first]
    assert [each.partition(":")[0] for each in about_files] == ["src/bad7.py"]


def test_status_lists_more_notices_than_any_other_answer(sandbox):
    skip(sandbox, *range(250))
    assert warnings(sandbox, "sync")[200:] == [COUNT.format(250)]
    assert len(warnings(sandbox, "status")) == 250


def test_a_fault_is_said_every_time_and_json_calls_the_answer_incomplete(sandbox):
    write_plan(sandbox, 1, "Keys")
    write_agent(sandbox, 1, 0, status="WIP")
    assert sandbox.cli("check", "--json").json["complete"] is True
    sandbox.write("data/graphs/broken.json", "{")
    for command in ("check", "check", "sync", "next", "status"):
        answer = sandbox.cli(command, "--json").json
        assert answer["complete"] is False
        assert "broken.json" in answer["warnings"][0]
    outcome = sandbox.cli("impact", "agent:0001#000")
    assert outcome.code == 2
    assert "not everything could be checked" in outcome.out


def test_a_folder_or_the_whole_workspace_bears_on_an_answer_and_unlisted_notices_count():
    standing = ["a.py:3: odd", "hosts were not sent", "vendor/: skipped", "and 1,200 more notices"]
    said = worth_saying(standing, (), (), {"targets": ["symbol:vendor/x/y.py::f"]})
    assert said == ["hosts were not sent", "vendor/: skipped", COUNT.format("1,203")]
