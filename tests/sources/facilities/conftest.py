import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.sources.facilities.sshd import Relay, running_sshd
from tests.sources.facilities.support import Lab


@pytest.fixture
def lab(tmp_path):
    """The facility `lab`, which is this machine. It needs no database."""
    return Lab(tmp_path)


@pytest.fixture(scope="session")
def sshd(tmp_path_factory):
    program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        if os.environ.get("CI"):
            pytest.fail("sshd is absent: install openssh-server")
        pytest.skip("sshd is absent: install openssh-server to test exploration over SSH")
    with running_sshd(program, tmp_path_factory.mktemp("sshd")) as server:
        yield server


@pytest.fixture
def remote(tmp_path, sshd, monkeypatch):
    """The facility `lab`, behind a real sshd with a talkative .bashrc."""
    with tempfile.TemporaryDirectory(dir="/tmp") as sockets, Relay(sshd.port) as relay:
        monkeypatch.setenv("XDG_RUNTIME_DIR", sockets)
        lab = Lab(tmp_path, "ssh_host: codex-test-lab\n")
        lab.write("ssh_config", sshd.client_config("codex-test-lab", relay.port))
        lab.write("codex.toml", '[facility]\nssh_config = "ssh_config"\n')
        lab.relay, lab.bashrc = relay, Path(sshd.home, ".bashrc")
        lab.bashrc.write_text("echo Welcome; printf 'no newline'; echo 'quota: 99%' >&2\n")
        yield lab
