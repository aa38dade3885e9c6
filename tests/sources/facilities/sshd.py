"""An OpenSSH server on loopback with throwaway keys, and a relay that can cut its connections."""

import getpass
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

LOOPBACK = "127.0.0.1"


@dataclass
class Server:
    home: Path
    port: int

    def client_config(self, alias, port):
        return f"""
            Host {alias}
              HostName {LOOPBACK}
              Port {port}
              User {getpass.getuser()}
              IdentityFile {self.home}/user
              IdentitiesOnly yes
              IdentityAgent none
              HostKeyAlias lab
              UserKnownHostsFile {self.home}/known_hosts
              GlobalKnownHostsFile /dev/null
              StrictHostKeyChecking yes
              KexAlgorithms curve25519-sha256
            """


@contextmanager
def running_sshd(program, home):
    for key in ("host", "user"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / key], check=True
        )
    (home / "known_hosts").write_text(f"lab {(home / 'host.pub').read_text()}")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    # Only bash reads .bashrc by itself, and the account's shell may be another.
    login = '[ -n "$BASH" ] || . "$HOME/.bashrc"; eval "$SSH_ORIGINAL_COMMAND"'
    (home / "sshd_config").write_text(
        f"ListenAddress {LOOPBACK}:{port}\nHostKey {home}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {home}/user.pub\nAuthenticationMethods publickey\nUsePAM no\n"
        f"SetEnv HOME={home}\nPermitUserRC no\nForceCommand {login}\n"
    )
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # sshd will not start as root without it.
    log = home / "log"
    with subprocess.Popen([program, "-D", "-E", log, "-f", home / "sshd_config"]) as process:
        try:
            while not (log.exists() and "Server listening" in log.read_text()):
                assert process.poll() is None, log.read_text()
                time.sleep(0.02)
            yield Server(home, port)
        finally:
            process.terminate()


class Relay:
    def __init__(self, target):
        self.logins = 0
        self._target = target
        self._sockets = []
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        while self._sockets:
            with self._sockets.pop() as each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection((LOOPBACK, self._target))
                self.logins += 1
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    @staticmethod
    def _copy(source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
