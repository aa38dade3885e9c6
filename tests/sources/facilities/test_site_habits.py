"""Login files, modules, jump hosts and users' environments, as real sites have them."""

import os

import pytest


@pytest.fixture
def home(lab, monkeypatch):
    monkeypatch.setenv("HOME", str(lab.disk))
    return lab.disk


def set_up(lab, *commands, more=""):
    lab.configure(f"data_systems: {{mdsplus: {{setup_commands: {list(commands)}, {more}}}}}")


def probed(lab):
    lab.do("explore")
    outcome = lab.attempt("probe")
    lab.do("finish")
    return outcome, {tool["name"]: tool for tool in lab.do("artifact", "tools")["tools"]}


def test_modules_come_from_the_login_files_and_a_failed_set_up_records_no_absence(lab, home):
    lab.program("mdstcl", "case $(cat) in *shot=85*) echo 'Total of 4 nodes.';; esac")
    lab.put(
        ".bash_profile",
        content=f"""
        module() {{ case $* in
          'load mds') PATH={home}/bin:$PATH;;
          *avail) printf '%s\\n' /m: 'MATLAB/R2023a(default)' MATLAB/R2019 apps/idl/8 >&2;;
          *) echo 'no such module' >&2; return 1;;
        esac; }}
        """,
    )
    set_up(lab, "module load mds", more="trees: demo, reference_shot: 85")
    outcome, tools = probed(lab)
    assert (tools["matlab"]["module"], tools["idl"]["available"]) == ("MATLAB/R2023a", True)
    assert outcome.data["trees"][0]["signal_count"] == 4
    lab.do("explore")
    assert lab.do("run", "command -v mdstcl")["stdout"] == f"{home}/bin/mdstcl\n"
    lab.do("abandon")

    set_up(lab, "module load typo")
    outcome, tools = probed(lab)
    assert "`module load typo`" in outcome.json["warnings"][0]
    assert "no such module" in outcome.json["warnings"][0]
    assert (outcome.code, outcome.json["complete"], tools["mdstcl"]["available"]) == (
        2,
        False,
        True,
    )


def test_login_files_that_end_the_shell_do_not_end_the_command(lab, home):
    lab.put(".profile", content="exec true")
    lab.do("explore")
    assert lab.do("run", "echo here")["stdout"] == "here\n"


def test_a_probe_does_not_reverse_an_explorers_correction(lab, home):
    probed(lab)
    lab.report("tools: {idl: available, grep: unavailable}")
    outcome, tools = probed(lab)
    assert (tools["idl"]["available"], tools["grep"]["available"]) == (True, False)
    assert sum("an explorer said otherwise" in each for each in outcome.json["warnings"]) == 2


def test_one_login_serves_every_command_through_a_jump_host(remote, sshd):
    behind = sshd.client_config("codex-test-lab", sshd.port) + "  ProxyJump codex-test-jump\n"
    remote.write("ssh_config", behind + sshd.client_config("codex-test-jump", remote.relay.port))
    remote.do("explore")
    assert [remote.do("run", "echo a")["stdout"] for _ in range(3)] == ["a\n"] * 3
    assert remote.relay.logins == 1


def test_environments_are_left_out_and_a_new_exclude_withdraws_what_it_covers(lab):
    lab.put("ann/miniconda3/a.py", "ann/env/conda-meta/x", "ann/env/lib/b.py", "ann/a.bak", "ann/a")
    lab.put("bob/fit.py", content="import private\nTree('far', 1).getNode(r'\\far::x')")
    lab.survey()
    assert lab.paths().keys() == {"ann", "ann/a", "ann/a.bak", "bob", "bob/fit.py"}
    lab.configure(f"excludes: {{directories: {lab.disk}/bob, patterns: '*.bak'}}")
    assert lab.paths().keys() == {"ann", "ann/a"}
    assert [key for key in lab.exported()[0] if "far" in key or "private" in key] == []
    lab.configure(f"excludes: [{lab.disk}]")
    assert lab.paths() == {}
    lab.configure("excludes: {environments: false}")
    lab.survey("--again")
    assert {"ann/env/lib/b.py", "bob/fit.py"} <= lab.paths().keys()


def test_giving_up_leaves_the_path_to_the_next_explorer(lab):
    lab.do("explore", lab.disk)
    assert lab.do("abandon", "--reason", "out of time")["state"] == "unknown"
    assert lab.do("explore", lab.disk, "--explorer", "next")["state"] == "exploring"


def test_keys_and_lists_are_read_as_people_write_them(lab):
    lab.configure(
        """
        SSH-Host: hill.example
        discovery-roots: /a, /b
        dataSystems: {mdsplus: {trees: weather, raw-trees: 'x, y', n_trees: 3}}
        """
    )
    entities = lab.exported()[0]
    assert entities.pop("facility:lab")["ssh_host"] == "hill.example"
    assert {key.partition("#")[2] for key in entities} == {"/a", "/b", "weather", "x", "y"}
    lab.configure("ssh_hots: hill.example")
    assert "is not `ssh_host`" in lab.attempt("status").json["warnings"][0]


def test_without_posix_calls_only_remote_commands_are_refused(lab, monkeypatch):
    monkeypatch.delattr(os, "killpg")
    lab.do("explore", lab.disk)
    for verb in (("run", "true"), ("probe",), ("scan",), ("signals", "demo")):
        assert "on Windows, use codex in WSL" in lab.refusal(*verb)
    assert lab.do("finish", "-", stdin="notes: [a]")["outcome"] == "finished"
