import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from codex.sources.facilities.exploring.names import from_bytes, to_native
from tests.sources.facilities.support import wait_for


def test_output_is_free_of_the_logins_chatter_and_one_login_serves_all(remote):
    remote.do("explore")
    ran = remote.do("run", 'cat; printf %s "${SSH_CONNECTION%% *}"; echo oops >&2; exit 255')
    assert (ran["stdout"], ran["stderr"], ran["exit"]) == ("127.0.0.1", "oops\n", 255)
    assert remote.do("run", "echo 'unclosed")["exit"] != 0
    assert remote.do("run", "echo", "$(id)", "é")["stdout"] == "$(id) é\n"
    assert remote.relay.logins == 1


def test_long_output_is_cut_and_says_so(remote):
    remote.do("explore")
    ran = remote.do("run", "head -c 3000000 /dev/zero | tr '\\0' x")
    assert (len(ran["stdout"]), ran["truncated"], ran["exit"]) == (2**20, True, 0)


@pytest.mark.parametrize("has_timeout", [True, False])
def test_a_timeout_ends_the_remote_process(remote, has_timeout):
    if not has_timeout:
        remote.program("timeout", "exit 127")
        remote.bashrc.write_text(f"PATH={remote.disk}/bin:$PATH")
    remote.do("explore")
    outcome = remote.attempt("run", "sh -c 'echo $$; exec sleep 60'", "--timeout", 1)
    assert (outcome.code, outcome.data["timed_out"]) == (2, True)

    def has_ended():
        try:
            return psutil.Process(int(outcome.data["stdout"])).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(has_ended)


def cut_once_started(remote, *command):
    with ThreadPoolExecutor() as pool:
        cutting = pool.submit(
            lambda: wait_for((remote.disk / "started").exists) or remote.relay.cut()
        )
        outcome = remote.attempt(*command)
        cutting.result()
    return outcome


def test_a_dropped_connection_is_an_error_and_the_exploration_goes_on(remote):
    remote.do("explore")
    outcome = cut_once_started(remote, "run", f"touch {remote.disk}/started; sleep 3")
    assert (outcome.code, outcome.json["code"]) == (2, "remote_failure")
    assert remote.do("run", "echo back")["stdout"] == "back\n"
    remote.do("finish")
    commands = remote.do("history")["explorations"][0]["commands"]
    assert [command["ending"] for command in commands] == ["dropped", "exited"]


@pytest.mark.parametrize(("seconds", "reason"), [(60, "connection was lost"), (1, "time limit")])
def test_a_scan_that_is_cut_off_keeps_what_it_listed_as_partial(remote, seconds, reason):
    remote.put("top/a")
    stall = f"sleep 0.3; touch {remote.disk}/started; sleep 3"
    remote.program("find", f'{shutil.which("find")} "$@"; [ "$1" = / ] || {{ {stall}; }}')
    remote.bashrc.write_text(f"PATH={remote.disk}/bin:$PATH")
    remote.do("explore", remote.disk / "top")
    command = ("scan", "--timeout", seconds)
    outcome = remote.attempt(*command) if seconds == 1 else cut_once_started(remote, *command)
    assert reason in outcome.data["reason"]
    assert remote.do("finish")["state"] == "partial"
    assert "top/a" in remote.paths()


def test_a_host_that_cannot_be_reached_gives_sshs_own_reason(remote):
    remote.do("explore")
    config = remote.root / "ssh_config"
    config.write_text(config.read_text().replace("HostKeyAlias lab", "HostKeyAlias stranger"))
    assert "Host key verification failed" in remote.refusal("probe")


def test_a_login_that_hangs_has_its_own_limit(remote):
    remote.write("codex.toml", '[facility]\nssh_config = "ssh_config"\nlogin_seconds = 0.5')
    remote.bashrc.write_text("sleep 2")
    remote.do("explore")
    assert "login_seconds" in remote.refusal("run", "true")


def test_a_host_that_looks_like_an_option_is_refused(lab):
    lab.configure("ssh_host: -V")
    assert "is not a host's name" in lab.refusal("explore")


def test_odd_names_stay_text_and_a_symlink_loop_is_not_followed(remote):
    top = f'it\'s "$(touch {remote.disk.name})"\n`x` *'
    latin = os.fsdecode(b"caf\xe9\x81")
    remote.put(f"{top}/{latin}/-a b.py", f"{top}/caf\\xe9\\x81", content="import numpy")
    (remote.disk / top / "loop").symlink_to(".")
    (remote.disk / top / "self").symlink_to("self")
    assert remote.survey("--depth", 1, path=top)["state"] == "partial"
    assert remote.survey(path=f"{top}/caf\\xe9\\x81")["packages"] == ["numpy"]
    names = [
        "",
        "/loop",
        "/self",
        "/caf\\x5cxe9\\x5cx81",
        "/caf\\xe9\\x81",
        "/caf\\xe9\\x81/-a b.py",
    ]
    assert remote.paths().keys() == {top + name for name in names}
    assert remote.state(remote.disk / top) == "explored"


@given(st.binary())
@example(b"\\xe9\xe9\\\xe9\\x5c\\x41")
def test_every_name_comes_back_from_its_text(name):
    assert to_native(from_bytes(name)).encode(errors="surrogateescape") == name


def test_a_probe_finds_the_environment_tools_and_packages(remote):
    remote.put("site/numpy-1.26.4.dist-info/METADATA", "site/MDSplus/__init__.py")
    remote.program(
        "python3", f'[ "$1" = --version ] && echo Python 3.6.8 || echo {remote.disk}/site'
    )
    remote.program("gfortran", "echo 'GNU Fortran (Red Hat 8.5.0-4) 8.5.1 2021'")
    remote.program("matlab", f"touch {remote.disk}/ran")
    remote.configure(
        f"data_systems: {{mdsplus: {{setup_commands: ['PATH={remote.disk}/bin:$PATH']}}}}"
    )
    remote.do("explore")
    assert "3.6.8" in remote.cli("facility", "probe", "lab", "--tool", "no-such-tool").out
    remote.do("finish")
    environment = remote.do("artifact", "environment")
    assert environment["python"]["packages"] == ["MDSplus", "numpy==1.26.4"]
    assert environment["os"]["kernel"] == os.uname().release
    entities, _ = remote.exported()
    assert entities["tool:lab#gfortran"]["version"] == "8.5.1"
    assert entities["tool:lab#no-such-tool"]["available"] is False
    assert entities["tool:lab#matlab"]["available"]
    assert not (remote.disk / "ran").exists()
